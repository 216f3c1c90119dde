#include "explore/search/frontier.h"

#include "base/heap.h"
#include "base/os/parallel.h"
#include "base/tunables.h"

#include <assert.h>
#include <pthread.h>

typedef struct queue {
  pw_tasks heap;
  double seconds;
} queue;

typedef struct entry_queues {
  queue queues[PW_QUEUE_COUNT];
  uint64_t stale_paths, picks; /* both since the last new code */
  unsigned working;
  bool has_shed;
} entry_queues;

struct pw_frontier {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  pw_coverage_map *coverage_map;
  entry_queues *entries;
  size_t entry_count;
  unsigned working;
  bool is_closed;
  atomic_size_t task_count;
  atomic_uint waiting;
};

pw_frontier *pw_frontier_new(size_t entry_count, pw_coverage_map *coverage_map) {
  pw_frontier *frontier = pw_memory_new(1, sizeof *frontier);
  pthread_mutex_init(&frontier->lock, NULL);
  pthread_cond_init(&frontier->changed, NULL);
  frontier->coverage_map = coverage_map;
  frontier->entries = pw_memory_new(entry_count, sizeof *frontier->entries);
  frontier->entry_count = entry_count;
  return frontier;
}

void pw_frontier_free(pw_frontier *frontier) {
  for (size_t i = 0; i < frontier->entry_count; i++)
    for (unsigned k = 0; k < PW_QUEUE_COUNT; k++) {
      pw_tasks *heap = &frontier->entries[i].queues[k].heap;
      while (heap->count) pw_prefix_free(&PW_POP(*heap).prefix);
      PW_RELEASE(*heap);
    }
  pthread_mutex_destroy(&frontier->lock);
  pthread_cond_destroy(&frontier->changed);
  free(frontier->entries);
  free(frontier);
}

/* Lower is sooner: seeds, then fewer retries, then uncovered edges, then nearness. */
static uint64_t rank(const pw_task *task) {
  if (task->seed) return 0;
  return 1 + ((uint64_t)task->retries << 48 | (uint64_t)!task->is_sought << 40 |
              (task->forks + (uint64_t)PW_TUNED(frontier_distance_weight) * task->distance));
}

static bool ranks_before(void *context, const void *left, const void *right) {
  (void)context;
  return rank(left) < rank(right);
}

static const pw_heap_order by_rank = {sizeof(pw_task), ranks_before, NULL};

static void push(pw_tasks *heap, pw_task task) { PW_HEAP_PUSH(*heap, &by_rank, NULL, task); }

/* A task's edge may have been covered while it waited, and it then goes back with its new rank. */
static pw_task pop_best(pw_frontier *frontier, pw_tasks *heap) {
  for (;;) {
    pw_task task = PW_HEAP_POP(*heap, &by_rank, NULL);
    if (!task.is_sought || pw_coverage_map_is_sought(frontier->coverage_map, task.edge))
      return task;
    task.is_sought = false;
    push(heap, task);
  }
}

static double weight(pw_queue_kind kind) {
  switch (kind) {
  case PW_QUEUE_REPEATED: return PW_TUNED(frontier_repeated_weight);
  case PW_QUEUE_COSTLY: return PW_TUNED(frontier_costly_weight);
  case PW_QUEUE_STREAK: return PW_TUNED(frontier_streak_weight);
  default: return 1;
  }
}

/* The weighted time that a queue has had. A retry is charged beforehand, as it cannot be
 * interrupted. */
static double time_charged(const queue *candidate, pw_queue_kind kind) {
  double expected = 0;
  for (unsigned i = 0; kind == PW_QUEUE_COSTLY && i < candidate->heap.items[0].retries; i++)
    expected = i ? expected * PW_TUNED(frontier_retry_growth) : PW_TUNED(frontier_retry_seconds);
  return (candidate->seconds + expected) * weight(kind);
}

static pw_tasks *least_served(pw_frontier *frontier) {
  pw_tasks *best = NULL;
  double least = 0;
  for (size_t i = 0; i < frontier->entry_count; i++)
    for (pw_queue_kind kind = 0; kind < PW_QUEUE_COUNT; kind++) {
      queue *candidate = &frontier->entries[i].queues[kind];
      if (!candidate->heap.count || (best && time_charged(candidate, kind) >= least)) continue;
      best = &candidate->heap;
      least = time_charged(candidate, kind);
    }
  assert(best);
  return best;
}

static void add_and_unlock(pw_frontier *frontier, pw_tasks *tasks) {
  for (size_t i = 0; i < tasks->count; i++) {
    const pw_task *task = &tasks->items[i];
    assert(task->entry < frontier->entry_count && task->queue < PW_QUEUE_COUNT);
    push(&frontier->entries[task->entry].queues[task->queue].heap, *task);
  }
  frontier->task_count += tasks->count;
  if (frontier->waiting && (tasks->count || !frontier->working))
    pthread_cond_broadcast(&frontier->changed);
  tasks->count = 0;
  pthread_mutex_unlock(&frontier->lock);
}

void pw_frontier_add(pw_frontier *frontier, pw_tasks *tasks) {
  pthread_mutex_lock(&frontier->lock);
  add_and_unlock(frontier, tasks);
}

static uint64_t next_quota(entry_queues *entry) {
  uint64_t allowed = PW_MIN(entry->stale_paths, PW_TUNED(frontier_long_stale)) /
                         PW_TUNED(frontier_paths_per_pick) +
                     entry->stale_paths / PW_TUNED(frontier_late_paths_per_pick);
  if (entry->picks >= allowed)
    return 1 + entry->stale_paths / PW_TUNED(frontier_stale_paths_per_quota);
  entry->picks++;
  return 1;
}

static bool must_wait(const pw_frontier *frontier) {
  return !frontier->is_closed && !frontier->task_count && frontier->working;
}

bool pw_frontier_await(pw_frontier *frontier, long milliseconds) {
  pthread_mutex_lock(&frontier->lock);
  if (milliseconds && must_wait(frontier)) {
    frontier->waiting++;
    pw_parallel_wait(&frontier->changed, &frontier->lock, milliseconds);
    frontier->waiting--;
  }
  bool has_none = must_wait(frontier);
  pthread_mutex_unlock(&frontier->lock);
  return has_none;
}

bool pw_frontier_is_done(pw_frontier *frontier, size_t entry) {
  pthread_mutex_lock(&frontier->lock);
  bool is_done = !frontier->entries[entry].working && !frontier->entries[entry].has_shed &&
                 pw_frontier_is_exhausted(frontier, entry);
  pthread_mutex_unlock(&frontier->lock);
  return is_done;
}

bool pw_frontier_begin(pw_frontier *frontier, pw_time_slice *slice) {
  pthread_mutex_lock(&frontier->lock);
  while (must_wait(frontier)) {
    frontier->waiting++;
    pthread_cond_wait(&frontier->changed, &frontier->lock);
    frontier->waiting--;
  }
  bool has_task = !frontier->is_closed && frontier->task_count;
  if (has_task) {
    *slice = (pw_time_slice){.task = pop_best(frontier, least_served(frontier))};
    bool is_single = slice->task.seed || slice->task.queue == PW_QUEUE_STREAK;
    slice->quota = is_single ? 1 : next_quota(&frontier->entries[slice->task.entry]);
    frontier->task_count--;
    frontier->working++;
    frontier->entries[slice->task.entry].working++;
  }
  pthread_mutex_unlock(&frontier->lock);
  return has_task;
}

/* What lies beyond new code often depends on an earlier answer, such as the length of a text that
 * was split before it was parsed. So the last forks on the way to it are near to it too. */
static void favour_approach(pw_tasks *heap, const pw_time_slice *slice) {
  for (size_t i = 0; i < PW_MIN(heap->count, PW_TUNED(frontier_most_favoured)); i++) {
    pw_task *task = &heap->items[i];
    uint32_t distance = 1 + slice->task.forks - PW_MIN(task->forks, slice->task.forks);
    if (distance >= task->distance || !pw_map_find(&slice->approach, task->origin)) continue;
    task->distance = distance;
    pw_heap_sift_up(&by_rank, NULL, heap->items, i);
  }
}

void pw_frontier_end(pw_frontier *frontier, pw_time_slice *slice, pw_tasks *tasks) {
  pthread_mutex_lock(&frontier->lock);
  entry_queues *entry = &frontier->entries[slice->task.entry];
  entry->queues[slice->task.queue].seconds += slice->seconds;
  entry->stale_paths = slice->has_new_coverage ? 0 : entry->stale_paths + slice->paths;
  if (slice->has_new_coverage) entry->picks = 0;
  if (slice->approach.count) favour_approach(&entry->queues[PW_QUEUE_ORDINARY].heap, slice);
  pw_map_free(&slice->approach);
  assert(frontier->working);
  frontier->working--;
  entry->working--;
  add_and_unlock(frontier, tasks);
}

static int by_rank_alone(const void *left, const void *right) {
  return (rank(left) > rank(right)) - (rank(left) < rank(right));
}

/* A sorted list is a heap.  */
static size_t shed_half(pw_tasks *heap) {
  size_t dropped = heap->count / 2;
  if (!dropped) return 0;
  qsort(heap->items, heap->count, sizeof *heap->items, by_rank_alone);
  for (size_t i = 0; i < dropped; i++) pw_prefix_free(&PW_POP(*heap).prefix);
  heap->items = pw_memory_resize(heap->items, heap->capacity = heap->count, sizeof *heap->items);
  return dropped;
}

bool pw_frontier_shed(pw_frontier *frontier) {
  pthread_mutex_lock(&frontier->lock);
  size_t before = frontier->task_count;
  for (entry_queues *entry = frontier->entries; entry < frontier->entries + frontier->entry_count;
       entry++)
    for (unsigned k = 0; k < PW_QUEUE_COUNT; k++) {
      size_t dropped = shed_half(&entry->queues[k].heap);
      frontier->task_count -= dropped;
      entry->has_shed |= dropped != 0;
    }
  bool has_shed = frontier->task_count < before;
  pthread_mutex_unlock(&frontier->lock);
  return has_shed;
}

bool pw_frontier_has_shed(const pw_frontier *frontier, size_t entry) {
  return frontier->entries[entry].has_shed;
}

void pw_frontier_close(pw_frontier *frontier) {
  pthread_mutex_lock(&frontier->lock);
  frontier->is_closed = true;
  pthread_cond_broadcast(&frontier->changed);
  pthread_mutex_unlock(&frontier->lock);
}

bool pw_frontier_has_tasks(pw_frontier *frontier) {
  return atomic_load_explicit(&frontier->task_count, memory_order_relaxed) != 0;
}

bool pw_frontier_is_starving(pw_frontier *frontier) {
  return atomic_load_explicit(&frontier->waiting, memory_order_relaxed) &&
         !pw_frontier_has_tasks(frontier);
}

bool pw_frontier_is_exhausted(const pw_frontier *frontier, size_t entry) {
  for (unsigned k = 0; k < PW_QUEUE_COUNT; k++)
    if (frontier->entries[entry].queues[k].heap.count) return false;
  return true;
}

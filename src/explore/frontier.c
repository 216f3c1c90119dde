#include "explore/frontier.h"

#include "base/tunables/explore.h"

#include <pthread.h>

/* A search that keeps covering new code picks each path with care. The longer it has not, the more
 * it runs depth first, which is faster and leaves nothing to store. */
enum { STALE_PATHS_PER_QUOTA = 2 };
/* Even then one path in so many is picked with care, or the order would cease to matter. Such a
 * path costs dozens of the others, so after a long while they are rarer. */
enum { PATHS_PER_CAREFUL_PATH = 32, LONG_WHILE = 1 << 14, LATE_PATHS_PER_CAREFUL_PATH = 512 };
/* How many tasks new code may bring forward: it must cost little, however many there are. */
enum { MOST_FAVOURED = 1 << 16 };

/* What a second in each lane counts as, when time is shared out. */
static const double LANE_WEIGHTS[PW_LANE_COUNT] = {1, 8, 3, 2};
/* About what a first retry takes; each further one may take RETRY_GROWTH times as long. */
static const double RETRY_SECONDS = 0.05, RETRY_GROWTH = 8;

typedef struct lane {
  pw_tasks heap;
  double seconds;
} lane;

typedef struct entry_lanes {
  lane lanes[PW_LANE_COUNT];
  uint64_t stale_paths, careful_paths; /* both since the last new code */
} entry_lanes;

struct pw_frontier {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  pw_novelty *novelty;
  entry_lanes *entries;
  size_t entry_count;
  unsigned working;
  bool is_closed;
  atomic_size_t task_count;
  atomic_uint waiting;
};

pw_frontier *pw_frontier_new(size_t entry_count, pw_novelty *novelty) {
  pw_frontier *frontier = pw_memory_new(1, sizeof *frontier);
  pthread_mutex_init(&frontier->lock, NULL);
  pthread_cond_init(&frontier->changed, NULL);
  frontier->novelty = novelty;
  frontier->entries = pw_memory_new(entry_count, sizeof *frontier->entries);
  frontier->entry_count = entry_count;
  return frontier;
}

void pw_frontier_free(pw_frontier *frontier) {
  for (size_t i = 0; i < frontier->entry_count; i++)
    for (unsigned k = 0; k < PW_LANE_COUNT; k++) {
      pw_tasks *heap = &frontier->entries[i].lanes[k].heap;
      while (heap->count) pw_route_free(&PW_POP(*heap).route);
      PW_RELEASE(*heap);
    }
  pthread_mutex_destroy(&frontier->lock);
  pthread_cond_destroy(&frontier->changed);
  free(frontier->entries);
  free(frontier);
}

static uint64_t rank(const pw_task *task) {
  if (task->seed) return 0;
  return 1 + ((uint64_t)task->retries << 48 | (uint64_t)!task->is_sought << 40 |
              (task->forks + (uint64_t)PW_TUNED(frontier_distance_weight) * task->distance));
}

static void lift(pw_tasks *heap, size_t at) {
  pw_task task = heap->items[at];
  for (; at && rank(&heap->items[(at - 1) / 2]) > rank(&task); at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = task;
}

static void push(pw_tasks *heap, pw_task task) {
  PW_PUSH(*heap, task);
  lift(heap, heap->count - 1);
}

static pw_task pop(pw_tasks *heap) {
  pw_task *items = heap->items;
  pw_task top = items[0], last = PW_POP(*heap);
  size_t at = 0;
  for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
    if (child + 1 < heap->count && rank(&items[child + 1]) < rank(&items[child])) child++;
    if (rank(&items[child]) >= rank(&last)) break;
    items[at] = items[child];
  }
  items[at] = last;
  return top;
}

static pw_task pop_best(pw_frontier *frontier, pw_tasks *heap) {
  for (;;) {
    pw_task task = pop(heap);
    if (!task.is_sought || pw_novelty_is_sought(frontier->novelty, task.side)) return task;
    task.is_sought = false;
    push(heap, task);
  }
}

/* A retry is charged beforehand, as it cannot be interrupted. */
static double claim(const lane *candidate, pw_lane kind) {
  double expected = 0;
  for (unsigned i = 0; kind == PW_LANE_COSTLY && i < candidate->heap.items[0].retries; i++)
    expected = i ? expected * RETRY_GROWTH : RETRY_SECONDS;
  return (candidate->seconds + expected) * LANE_WEIGHTS[kind];
}

static pw_tasks *neediest(pw_frontier *frontier) {
  pw_tasks *best = NULL;
  double least = 0;
  for (size_t i = 0; i < frontier->entry_count; i++)
    for (pw_lane kind = 0; kind < PW_LANE_COUNT; kind++) {
      lane *candidate = &frontier->entries[i].lanes[kind];
      if (!candidate->heap.count || (best && claim(candidate, kind) >= least)) continue;
      best = &candidate->heap;
      least = claim(candidate, kind);
    }
  return best;
}

static void add_and_unlock(pw_frontier *frontier, pw_tasks *tasks) {
  for (size_t i = 0; i < tasks->count; i++) {
    const pw_task *task = &tasks->items[i];
    push(&frontier->entries[task->entry].lanes[task->lane].heap, *task);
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

static uint64_t next_quota(entry_lanes *entry) {
  uint64_t allowed = PW_MIN(entry->stale_paths, LONG_WHILE) / PATHS_PER_CAREFUL_PATH +
                     entry->stale_paths / LATE_PATHS_PER_CAREFUL_PATH;
  if (entry->careful_paths >= allowed) return 1 + entry->stale_paths / STALE_PATHS_PER_QUOTA;
  entry->careful_paths++;
  return 1;
}

bool pw_frontier_begin(pw_frontier *frontier, pw_shift *shift) {
  pthread_mutex_lock(&frontier->lock);
  while (!frontier->is_closed && !frontier->task_count && frontier->working) {
    frontier->waiting++;
    pthread_cond_wait(&frontier->changed, &frontier->lock);
    frontier->waiting--;
  }
  bool has_task = !frontier->is_closed && frontier->task_count;
  if (has_task) {
    *shift = (pw_shift){.task = pop_best(frontier, neediest(frontier))};
    bool is_single = shift->task.seed || shift->task.lane == PW_LANE_STREAK;
    shift->quota = is_single ? 1 : next_quota(&frontier->entries[shift->task.entry]);
    frontier->task_count--;
    frontier->working++;
  }
  pthread_mutex_unlock(&frontier->lock);
  return has_task;
}

/* What lies beyond new code often depends on an earlier answer, such as the length of a text that
 * was split before it was parsed. So the last forks on the way to it are near to it too. */
static void favour_approach(pw_tasks *heap, const pw_shift *shift) {
  for (size_t i = 0; i < PW_MIN(heap->count, MOST_FAVOURED); i++) {
    pw_task *task = &heap->items[i];
    uint32_t distance = 1 + shift->task.forks - PW_MIN(task->forks, shift->task.forks);
    if (distance >= task->distance || !pw_map_find(&shift->approach, task->origin)) continue;
    task->distance = distance;
    lift(heap, i);
  }
}

void pw_frontier_end(pw_frontier *frontier, pw_shift *shift, pw_tasks *tasks) {
  pthread_mutex_lock(&frontier->lock);
  entry_lanes *entry = &frontier->entries[shift->task.entry];
  entry->lanes[shift->task.lane].seconds += shift->seconds;
  entry->stale_paths = shift->found_novelty ? 0 : entry->stale_paths + shift->paths;
  if (shift->found_novelty) entry->careful_paths = 0;
  if (shift->approach.count) favour_approach(&entry->lanes[PW_LANE_ORDINARY].heap, shift);
  pw_map_free(&shift->approach);
  frontier->working--;
  add_and_unlock(frontier, tasks);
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
  for (unsigned k = 0; k < PW_LANE_COUNT; k++)
    if (frontier->entries[entry].lanes[k].heap.count) return false;
  return true;
}

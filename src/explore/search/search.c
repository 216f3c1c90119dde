#include "explore/search/worker.h"

/* Z3 recurses deeply, and some systems give a thread only half a megabyte. */
enum { THREAD_STACK = 64 << 20 };

size_t pw_search_entry_count(const pw_target *target) { return PW_MAX(target->entry_count, 1); }

bool pw_search_includes(const pw_search *search, size_t entry) {
  const pw_search_options *options = &search->options;
  return !options->shard_count || !search->target->entry_count ||
         entry % options->shard_count == options->shard;
}

pw_search *pw_search_new(const pw_target *target, const pw_inputs *inputs,
                         const pw_search_options *options) {
  pw_search *search = pw_memory_new(1, sizeof *search);
  size_t entry_count = pw_search_entry_count(target);
  search->target = target;
  search->options = *options;
  search->options.jobs = PW_MAX(options->jobs, 1);
  search->tallies = pw_memory_new(entry_count, sizeof *search->tallies);
  search->workers = pw_memory_new(search->options.jobs, sizeof(pw_worker *));
  for (unsigned i = 0; i < search->options.jobs; i++) {
    search->workers[i] = pw_memory_new(1, sizeof(pw_worker));
    search->workers[i]->search = search;
    search->workers[i]->number = i;
  }
  pw_shared_state *shared = &search->shared;
  shared->inputs = *inputs;
  shared->long_deadline = options->budget.deadline - options->seconds_after_fault;
  shared->depth_limit = options->depth;
  if (!target->entry_count)
    shared->shard_filter = pw_shard_filter_start((uint32_t)options->shard,
                                                 (uint32_t)options->shard_count, options->depth);
  shared->coverage_map = pw_memory_new(1, sizeof *shared->coverage_map);
  shared->frontier = pw_frontier_new(entry_count, shared->coverage_map);
  pw_constant_pool_init(&shared->constants);
  pw_schedules_init(&shared->schedules);
  pthread_mutex_init(&shared->lock, NULL);
  return search;
}

void pw_search_free(pw_search *search) {
  for (unsigned i = 0; i < search->options.jobs; i++) {
    pw_worker_unequip(search->workers[i]);
    PW_RELEASE(search->workers[i]->tasks);
    free(search->workers[i]);
  }
  pw_frontier_free(search->shared.frontier);
  pthread_mutex_destroy(&search->shared.lock);
  pw_constant_pool_free(&search->shared.constants);
  pw_schedules_free(&search->shared.schedules);
  pw_map_free(&search->shared.claims);
  free(search->shared.coverage_map);
  free(search->workers);
  free(search->tallies);
  free(search);
}

static void *start_worker(void *worker) {
  pw_worker_run(worker);
  return NULL;
}

/* Returns how many workers there are, the caller included. Fewer than asked for will do. */
static unsigned start_threads(pw_search *search) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, THREAD_STACK);
  unsigned count = 1;
  for (; count < search->options.jobs; count++) {
    pw_worker *worker = search->workers[count];
    if (pthread_create(&worker->thread, &attributes, start_worker, worker) != 0) break;
  }
  pthread_attr_destroy(&attributes);
  return count;
}

void pw_search_run(pw_search *search) {
  size_t entry_count = pw_search_entry_count(search->target);
  pw_tasks *roots = &search->workers[0]->tasks;
  for (uint32_t entry = 0; entry < entry_count; entry++) {
    if (!pw_search_includes(search, entry)) continue;
    uint32_t seed_count = entry ? 0 : (uint32_t)search->target->seed_count;
    for (uint32_t seed = seed_count != 0; seed <= seed_count; seed++)
      PW_PUSH(*roots, (pw_task){.entry = entry, .seed = seed});
  }
  pw_frontier_add(search->shared.frontier, roots);

  unsigned count = start_threads(search);
  pw_worker_run(search->workers[0]);
  for (unsigned i = 1; i < count; i++) pthread_join(search->workers[i]->thread, NULL);
  for (unsigned i = 0; i < count; i++) pw_worker_report(search->workers[i]);
  for (size_t entry = 0; entry < entry_count; entry++)
    if (!pw_frontier_is_exhausted(search->shared.frontier, entry))
      search->tallies[entry].cuts |= search->halted_by;
  /* Time would not have sufficed for the dropped tasks either, so memory is the cause only if it
   * did. */
  for (size_t entry = 0; entry < entry_count; entry++)
    if (pw_frontier_has_shed(search->shared.frontier, entry))
      search->tallies[entry].cuts |= search->halted_by ? search->halted_by : PW_CUT_MEMORY;
}

void pw_search_leave_time(pw_search *search, bool has_fault) { search->has_fault = has_fault; }

void pw_search_stop(pw_search *search) {
  atomic_fetch_or(&search->halted_by, PW_CUT_TIME);
  pw_frontier_close(search->shared.frontier);
}

void pw_search_cover(pw_search *search, uint32_t location, bool answer) {
  pw_coverage_map_take(search->shared.coverage_map, pw_edge_of(0, location, answer));
}

bool pw_search_is_settled(pw_search *search, size_t entry) {
  if (!pw_search_includes(search, entry)) return true;
  if (!pw_frontier_is_done(search->shared.frontier, entry)) return false;
  pthread_mutex_lock(&search->shared.lock);
  bool is_whole = !search->tallies[entry].cuts;
  pthread_mutex_unlock(&search->shared.lock);
  return is_whole;
}

pw_constant_pool *pw_search_constants(pw_search *search) { return &search->shared.constants; }

pw_executor *pw_search_replay(pw_search *search, size_t entry, const pw_prefix *prefix,
                              pw_budget budget) {
  pw_worker *worker = search->workers[0];
  for (unsigned i = 1; !worker->executor && i < search->options.jobs; i++)
    worker = search->workers[i];
  pw_worker_equip(worker);
  pw_executor_limit(worker->executor, budget, UINT64_MAX);
  pw_task task = {.prefix = *prefix, .entry = (uint32_t)entry, .queue = PW_QUEUE_COSTLY};
  if (!pw_explorer_begin(&worker->explorer, &task)) return NULL;
  return pw_end_is_fault(pw_explorer_run(&worker->explorer, UINT8_MAX)->end) ? worker->executor
                                                                             : NULL;
}

pw_tally pw_search_tally(const pw_search *search, size_t entry) { return search->tallies[entry]; }

const pw_solver_counts *pw_search_solver_counts(const pw_search *search) {
  return &search->solver_counts;
}

uint64_t pw_search_effort(const pw_search *search) { return search->effort; }

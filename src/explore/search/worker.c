#include "explore/search/worker.h"

#include "base/system.h"
#include "base/tunables.h"
#include "explore/replay/transfer.h"
#include "explore/search/depth.h"
#include "explore/search/forks.h"

#include <assert.h>
#include <time.h>

/* A task's retries fit in a byte. Freed memory is awaited for this many hundredths of a second. */
enum { MOST_RETRIES = 30, MEMORY_WAITS = 50 };
/* A worker that has had no task for this long looks for other work. */
enum { PATIENCE_MILLISECONDS = 20 };
static const double PROGRESS_SECONDS = 0.2;

static void show_progress(pw_worker *self) {
  pw_search *search = self->search;
  if (self != search->workers[0] || !search->options.progress) return;
  double now = pw_budget_now();
  if (now < self->next_progress) return;
  self->next_progress = now + PROGRESS_SECONDS;
  search->options.progress(search->options.context, search->paths);
}

static double deadline_of(const pw_search *search) {
  const pw_search_options *options = &search->options;
  return options->budget.deadline - (search->has_fault ? options->seconds_after_fault : 0);
}

/* Why a worker pauses. */
typedef enum occasion { BETWEEN_PATHS, WAITING, FINISHED } occasion;

/* Gives the seconds that it took. */
static double take_interlude(pw_worker *self, occasion why) {
  pw_search *search = self->search;
  double began = pw_budget_now(), searched = why == WAITING ? 0 : began - self->resumed_at;
  if (!search->options.interlude || (!why && searched < PW_TUNED(search_interlude_seconds)))
    return 0;
  pw_interlude interlude = {.worker = self->number,
                            .searched = searched,
                            .paths = search->paths,
                            .is_last = why == FINISHED,
                            .is_idle = why == WAITING,
                            .cuts = search->cuts,
                            .is_narrowed = search->shared.is_narrowed,
                            .is_slow = self->executor &&
                                       pw_solver_statistics(self->executor->solver)->unknown,
                            .budget = self->budget};
  while (why != WAITING || pw_frontier_await(search->shared.frontier, 0)) {
    interlude.budget.deadline = deadline_of(search);
    if (pw_budget_left(&interlude.budget) <= 0 ||
        !search->options.interlude(search->options.context, &interlude))
      break;
    interlude.searched = 0;
    show_progress(self);
  }
  self->resumed_at = pw_budget_now();
  self->paused += self->resumed_at - began;
  return self->resumed_at - began;
}

static double take_break(pw_explorer *explorer) {
  return take_interlude((pw_worker *)((char *)explorer - offsetof(pw_worker, explorer)),
                        BETWEEN_PATHS);
}

void pw_worker_equip(pw_worker *worker) {
  if (worker->executor) return;
  pw_search *search = worker->search;
  pw_solver_options options = {search->options.budget, PW_TUNED(search_query_seconds),
                               search->options.cross_check};
  worker->executor = pw_executor_new(search->target, &options);
  pw_explorer_init(&worker->explorer, worker->executor, &search->shared);
  worker->explorer.take_break = take_break;
}

void pw_worker_report(pw_worker *worker) {
  if (!worker->executor) return;
  pw_search *search = worker->search;
  const pw_solver_counts *counts = pw_solver_statistics(worker->executor->solver);
  pthread_mutex_lock(&search->shared.lock);
  pw_ledger_merge(search->options.ledger, &worker->executor->ledger);
  for (pw_layer layer = 0; layer < PW_LAYER_COUNT; layer++)
    search->solver_counts.answered[layer] += counts->answered[layer];
  search->effort += worker->executor->effort;
  search->solver_counts.unknown += counts->unknown;
  search->solver_counts.disagreements += counts->disagreements;
  if (search->options.retire)
    search->options.retire(search->options.context, worker->executor->machine);
  pthread_mutex_unlock(&search->shared.lock);
}

void pw_worker_unequip(pw_worker *worker) {
  pw_explorer_free(&worker->explorer);
  pw_executor_free(worker->executor);
  worker->executor = NULL;
}

static void halt(pw_search *search, pw_cut why) {
  atomic_fetch_or(&search->halted_by, why);
  pw_frontier_close(search->shared.frontier);
}

static void renew_budget(pw_worker *self) {
  self->budget.deadline = deadline_of(self->search);
  pw_executor_limit(self->executor, self->budget, UINT64_MAX);
}

static void allow_queries(pw_worker *self, unsigned retries) {
  double seconds = PW_TUNED(search_query_seconds);
  for (unsigned i = 0; i < PW_MIN(retries, PW_TUNED(search_solver_retries)); i++)
    seconds *= PW_TUNED(search_query_growth);
  pw_solver_settings(self->executor->solver)->query_seconds = seconds;
}

/* Queues the rest of a path that was interrupted, on its prefix or beyond it. */
static pw_task *postpone(pw_worker *self, pw_queue_kind queue, unsigned retries) {
  pw_explorer *explorer = &self->explorer;
  pw_task task = explorer->task;
  if (explorer->replayer.stack.count <= task.prefix.length)
    task.prefix = pw_prefix_copy(&task.prefix);
  else
    task = pw_forks_remainder(explorer);
  task.queue = queue;
  task.retries = (uint8_t)PW_MIN(retries, MOST_RETRIES);
  PW_PUSH(self->tasks, task);
  return &PW_LAST(self->tasks);
}

/* The solver also gives up when a budget is spent. */
static pw_end true_limit(pw_worker *self, pw_end end) {
  if (end != PW_END_SOLVER) return end;
  pw_limit limit = pw_budget_poll(&self->budget);
  return limit == PW_LIMIT_TIME ? PW_END_TIME : limit == PW_LIMIT_MEMORY ? PW_END_MEMORY : end;
}

/* Memory is the whole process's, so the path that noticed may not be the one that took it. */
static void handle_lack_of_memory(pw_worker *self, unsigned retries) {
  if (self->explorer.task.was_starved || pw_budget_poll(&self->budget) != PW_LIMIT_MEMORY) {
    self->explorer.cuts |= PW_CUT_MEMORY;
    pw_executor_record_end(self->executor, PW_GAP_MEMORY, "a path was left unfinished");
  } else {
    postpone(self, PW_QUEUE_COSTLY, retries + 1)->was_starved = true;
  }
}

static void settle_limit(pw_worker *self, pw_end end, unsigned retries) {
  pw_explorer *explorer = &self->explorer;
  if (end == PW_END_EFFORT && explorer->pause == PW_PAUSE_REPEATED) {
    postpone(self, PW_QUEUE_REPEATED, 0);
  } else if (end == PW_END_EFFORT ||
             (end == PW_END_SOLVER && retries < PW_TUNED(search_solver_retries))) {
    postpone(self, PW_QUEUE_COSTLY, retries + 1);
  } else if (end == PW_END_SOLVER) {
    explorer->cuts |= PW_CUT_SOLVER;
    pw_executor_record_end(self->executor, PW_GAP_SOLVER, "a path was left unfinished");
  } else if (end == PW_END_MEMORY) {
    handle_lack_of_memory(self, retries);
  } else if (end == PW_END_TIME) {
    explorer->cuts |= PW_CUT_TIME;
  } else {
    explorer->cuts |= PW_CUT_UNSUPPORTED;
    pw_executor_record_end(self->executor, PW_GAP_UNSUPPORTED, "not supported");
  }
}

/* Runs the explorer's next path. False if the time slice should end with it. */
static bool run_path(pw_worker *self, unsigned retries) {
  pw_search *search = self->search;
  pw_explorer *explorer = &self->explorer;
  pw_end end = true_limit(self, pw_explorer_run(explorer, retries)->end);
  bool is_fault = pw_end_is_fault(end), has_finished = pw_end_is_final(end);
  pw_search_visitor *visit = is_fault                ? search->options.fault
                             : explorer->is_overlong ? search->options.overlong
                                                     : NULL;
  if (visit) visit(search->options.context, explorer);
  if (end == PW_END_RETURNED && explorer->has_new_coverage && search->options.discovery)
    search->options.discovery(search->options.context, explorer);
  if (explorer->replayer.stack.count < explorer->task.prefix.length)
    pw_coverage_map_miss(search->shared.coverage_map, explorer->task.edge);
  bool has_depth = search->options.depth != 0;
  bool has_offers = explorer->offers.all.count && end != PW_END_TIME;
  if (has_depth || !has_finished || has_offers) pw_replayer_save_model(&explorer->replayer);
  pw_depth_result depth =
      has_depth && end != PW_END_TIME ? pw_depth_measure(explorer) : PW_DEPTH_WITHIN;
  if (has_offers)
    pw_schedules_publish(&search->shared.schedules, &explorer->offers, &explorer->replayer,
                         &self->tasks);
  if (depth == PW_DEPTH_STUCK)
    postpone(self, PW_QUEUE_COSTLY, retries);
  else if (has_finished || depth == PW_DEPTH_PAST) /* a limit beyond the depth is no gap */
    self->paths++;
  else if (end != PW_END_INFEASIBLE)
    settle_limit(self, end, retries);
  return end != PW_END_TIME && end != PW_END_MEMORY;
}

/* Tasks take memory, and depth-first search does not. */
static bool is_short_of_memory(const pw_worker *self) {
  return self->budget.memory &&
         pw_system_resident_memory() >
             (size_t)(PW_TUNED(search_task_memory_share) * (double)self->budget.memory);
}

static bool should_yield(pw_worker *self, const pw_time_slice *slice, double *deadline) {
  if (slice->paths >= slice->quota || self->explorer.has_new_coverage) return true;
  if (pw_frontier_is_starving(self->search->shared.frontier) &&
      pw_replayer_has_open(&self->explorer.replayer, 2))
    return true;
  if (pw_budget_now() < *deadline) return false;
  if (pw_budget_poll(&self->budget) != PW_LIMIT_NONE || !is_short_of_memory(self)) return true;
  *deadline += take_interlude(self, BETWEEN_PATHS) + PW_TUNED(search_slice_seconds);
  return false;
}

static void explore(pw_worker *self, pw_time_slice *slice, double deadline) {
  pw_explorer *explorer = &self->explorer;
  allow_queries(self, slice->task.retries);
  for (unsigned retries = slice->task.retries;; retries = 0) {
    bool may_go_on = run_path(self, retries);
    slice->paths++;
    if (retries) allow_queries(self, 0);
    if (!may_go_on || should_yield(self, slice, &deadline)) break;
    /* It was only the task's first path that ran out of memory before. */
    explorer->task.was_starved = false;
    pw_backtrack next = pw_explorer_backtrack(explorer, deadline);
    if (next == PW_BACKTRACK_EXHAUSTED) return;
    if (next == PW_BACKTRACK_SLOW) break;
  }
  if (slice->task.seed) pw_forks_claim_path(explorer);
  if (explorer->has_new_coverage) pw_forks_approach(explorer, &slice->approach);
  if (!self->search->options.depth) pw_replayer_save_model(&explorer->replayer);
  pw_forks_publish(explorer, &self->tasks);
}

/* Machines keep what their hungriest path took, so each worker lets go of its own. If that is not
 * enough the least promising tasks are dropped, and the search ends only when none is left to drop.
 */
static void relieve_memory(pw_worker *self) {
  pw_worker_report(self);
  pw_worker_unequip(self);
  for (unsigned i = 0; i < MEMORY_WAITS; i++) {
    pw_system_return_memory();
    double share = (double)pw_system_resident_memory() / (double)self->budget.memory;
    if (share > PW_TUNED(search_shed_share) && pw_frontier_shed(self->search->shared.frontier))
      continue;
    if (share <= 1) return;
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
  }
  halt(self->search, PW_CUT_MEMORY);
}

static void tally(pw_worker *self, size_t entry) {
  pw_search *search = self->search;
  pthread_mutex_lock(&search->shared.lock);
  search->tallies[entry].paths += self->paths;
  search->tallies[entry].cuts |= self->explorer.cuts;
  pthread_mutex_unlock(&search->shared.lock);
  search->paths += self->paths;
  if (self->explorer.cuts) search->cuts |= self->explorer.cuts;
  self->paths = self->explorer.cuts = 0;
}

static void work(pw_worker *self, pw_time_slice *slice) {
  assert(!self->tasks.count && !self->paths);
  pw_worker_equip(self);
  renew_budget(self);
  double started = pw_budget_now(), paused = self->paused;
  if (!pw_forks_claim_task(&self->search->shared, &slice->task)) {
    self->explorer.has_new_coverage = false;
    pw_prefix_free(&slice->task.prefix);
  } else if (pw_explorer_begin(&self->explorer, &slice->task)) {
    explore(self, slice, started + PW_TUNED(search_slice_seconds));
    pw_prefix_free(&slice->task.prefix);
  } else if (pw_budget_poll(&self->budget) != PW_LIMIT_MEMORY) {
    PW_PUSH(self->tasks, slice->task);
  } else if (!slice->task.was_starved) {
    slice->task.was_starved = true;
    PW_PUSH(self->tasks, slice->task);
  } else { /* the inputs' ranges alone do not fit */
    self->explorer.cuts |= PW_CUT_MEMORY;
    pw_prefix_free(&slice->task.prefix);
  }
  slice->seconds = pw_budget_now() - started - (self->paused - paused);
  slice->has_new_coverage = self->explorer.has_new_coverage;
  tally(self, slice->task.entry);
}

/* One slow query would otherwise leave the other cores unused. */
static void fill_wait(pw_worker *self) {
  while (self->search->options.fills_waits &&
         pw_frontier_await(self->search->shared.frontier, PATIENCE_MILLISECONDS))
    take_interlude(self, WAITING);
}

void pw_worker_run(pw_worker *worker) {
  pw_frontier *frontier = worker->search->shared.frontier;
  worker->budget = worker->search->options.budget;
  worker->resumed_at = pw_budget_now();
  fill_wait(worker);
  for (pw_time_slice slice; pw_frontier_begin(frontier, &slice);) {
    work(worker, &slice);
    pw_limit limit = pw_budget_poll(&worker->budget);
    if (limit == PW_LIMIT_TIME) halt(worker->search, PW_CUT_TIME);
    if (limit == PW_LIMIT_MEMORY) relieve_memory(worker);
    pw_frontier_end(frontier, &slice, &worker->tasks);
    show_progress(worker);
    if (pw_frontier_has_tasks(frontier)) take_interlude(worker, BETWEEN_PATHS);
    fill_wait(worker);
  }
  if (worker->search->cuts && worker->search->halted_by != PW_CUT_TIME)
    take_interlude(worker, FINISHED);
}

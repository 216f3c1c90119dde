#include "explore/worker.h"

#include "base/system.h"
#include "explore/forks.h"

#include <time.h>

enum { MOST_SOLVER_RETRIES = 3, MOST_RETRIES = 30, MEMORY_WAITS = 50 };

/* Z3's first limit for one query, and how much each retry multiplies it by. */
static const double QUERY_SECONDS = 0.25, QUERY_GROWTH = 4;
/* The longest that a shift goes on starting paths. */
static const double SHIFT_SECONDS = 0.1, PROGRESS_SECONDS = 0.2;

void pw_worker_equip(pw_worker *worker) {
  if (worker->walker) return;
  pw_search *search = worker->search;
  pw_solver_options options = {search->options.budget, QUERY_SECONDS, search->options.cross_check};
  worker->walker = pw_walk_new(search->target, &options);
  pw_trail_init(&worker->trail, worker->walker, &search->commons);
}

void pw_worker_report(pw_worker *worker) {
  if (!worker->walker) return;
  pw_search *search = worker->search;
  const pw_solver_counts *counts = pw_solver_statistics(worker->walker->solver);
  pthread_mutex_lock(&search->commons.lock);
  pw_ledger_merge(search->options.ledger, &worker->walker->ledger);
  for (pw_layer layer = 0; layer < PW_LAYER_COUNT; layer++)
    search->solver_counts.answered[layer] += counts->answered[layer];
  search->effort += worker->walker->effort;
  search->solver_counts.unknown += counts->unknown;
  search->solver_counts.disagreements += counts->disagreements;
  if (search->options.retire)
    search->options.retire(search->options.context, worker->walker->machine);
  pthread_mutex_unlock(&search->commons.lock);
}

void pw_worker_unequip(pw_worker *worker) {
  pw_trail_free(&worker->trail);
  pw_walk_free(worker->walker);
  worker->walker = NULL;
}

static void halt(pw_search *search, pw_cut why) {
  atomic_fetch_or(&search->halted_by, why);
  pw_frontier_close(search->commons.frontier);
}

static void renew_budget(pw_worker *self) {
  const pw_search_options *options = &self->search->options;
  self->budget.deadline =
      options->budget.deadline - (self->search->has_fault ? options->seconds_after_fault : 0);
  pw_walk_limit(self->walker, self->budget, UINT64_MAX);
}

static void allow_queries(pw_worker *self, unsigned retries) {
  double seconds = QUERY_SECONDS;
  for (unsigned i = 0; i < PW_MIN(retries, MOST_SOLVER_RETRIES); i++) seconds *= QUERY_GROWTH;
  pw_solver_settings(self->walker->solver)->query_seconds = seconds;
}

static void record_gap(pw_path *path, pw_gap gap, const char *what) {
  const pw_outcome *outcome = &path->outcome;
  if (outcome->place.file)
    pw_path_gap(path, gap, "%s:%u: %s: %s", outcome->place.file, outcome->place.line, what,
                outcome->message);
  else
    pw_path_gap(path, gap, "%s: %s", what, outcome->message);
}

/* Queues the rest of a path that was interrupted, on its route or beyond it. */
static pw_task *postpone(pw_worker *self, pw_lane lane, unsigned retries) {
  pw_trail *trail = &self->trail;
  pw_task task = trail->task;
  if (trail->questions.count <= task.route.length)
    task.route = pw_route_copy(&task.route);
  else
    task = pw_forks_remainder(trail);
  task.lane = lane;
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
static void starve(pw_worker *self, unsigned retries) {
  if (self->trail.task.was_starved || pw_budget_poll(&self->budget) != PW_LIMIT_MEMORY) {
    self->trail.cuts |= PW_CUT_MEMORY;
    record_gap(&self->walker->path, PW_GAP_MEMORY, "a path was left unfinished");
  } else {
    postpone(self, PW_LANE_COSTLY, retries + 1)->was_starved = true;
  }
}

static void settle_limit(pw_worker *self, pw_end end, unsigned retries) {
  pw_trail *trail = &self->trail;
  if (end == PW_END_EFFORT && trail->pause == PW_PAUSE_REPEATED) {
    postpone(self, PW_LANE_REPEATED, 0);
  } else if (end == PW_END_EFFORT || (end == PW_END_SOLVER && retries < MOST_SOLVER_RETRIES)) {
    postpone(self, PW_LANE_COSTLY, retries + 1);
  } else if (end == PW_END_SOLVER) {
    trail->cuts |= PW_CUT_SOLVER;
    record_gap(&self->walker->path, PW_GAP_SOLVER, "a path was left unfinished");
  } else if (end == PW_END_MEMORY) {
    starve(self, retries);
  } else if (end == PW_END_TIME) {
    trail->cuts |= PW_CUT_TIME;
  } else {
    trail->cuts |= PW_CUT_UNSUPPORTED;
    record_gap(&self->walker->path, PW_GAP_UNSUPPORTED, "not supported");
  }
}

/* Runs the path that the trail leads to. False if the shift should end with it. */
static bool run_path(pw_worker *self, unsigned retries) {
  pw_search *search = self->search;
  pw_trail *trail = &self->trail;
  pw_end end = true_limit(self, pw_trail_run(trail, retries)->end);
  bool is_fault = pw_end_is_fault(end), has_finished = is_fault || end == PW_END_RETURNED;
  pw_trail_visitor *visit = is_fault             ? search->options.fault
                            : trail->is_overlong ? search->options.overlong
                                                 : NULL;
  if (visit) visit(search->options.context, trail);
  if (visit && !search->has_fault) search->has_fault = true;
  if (end == PW_END_RETURNED && trail->found_novelty && search->options.discovery)
    search->options.discovery(search->options.context, trail);
  if (trail->questions.count < trail->task.route.length)
    pw_novelty_miss(search->commons.novelty, trail->task.side);
  bool has_depth = search->options.depth != 0;
  if (has_depth || !has_finished) pw_trail_save_model(trail);
  pw_survey survey = has_depth && end != PW_END_TIME ? pw_forks_survey(trail) : PW_SURVEY_WITHIN;
  if (survey == PW_SURVEY_STUCK)
    postpone(self, PW_LANE_COSTLY, retries);
  else if (has_finished || survey == PW_SURVEY_PAST) /* what stops it out there is no loss */
    self->paths++;
  else if (end != PW_END_INFEASIBLE)
    settle_limit(self, end, retries);
  return end != PW_END_TIME && end != PW_END_MEMORY;
}

/* Tasks take memory, and depth-first search does not. */
static bool is_short_of_memory(const pw_worker *self) {
  return self->budget.memory && pw_system_resident_memory() > self->budget.memory / 2;
}

static bool should_yield(pw_worker *self, const pw_shift *shift, double *deadline) {
  if (shift->paths >= shift->quota || self->trail.found_novelty) return true;
  if (pw_frontier_is_starving(self->search->commons.frontier) && pw_trail_has_open(&self->trail, 2))
    return true;
  if (pw_budget_now() < *deadline) return false;
  if (pw_budget_poll(&self->budget) != PW_LIMIT_NONE || !is_short_of_memory(self)) return true;
  *deadline += SHIFT_SECONDS;
  return false;
}

static void explore(pw_worker *self, pw_shift *shift, double deadline) {
  pw_trail *trail = &self->trail;
  allow_queries(self, shift->task.retries);
  for (unsigned retries = shift->task.retries;; retries = 0) {
    bool may_go_on = run_path(self, retries);
    shift->paths++;
    if (retries) allow_queries(self, 0);
    if (!may_go_on || should_yield(self, shift, &deadline)) break;
    /* Only the task's own path has been starved before. */
    trail->task.was_starved = false;
    pw_backtrack next = pw_forks_backtrack(trail, deadline);
    if (next == PW_BACKTRACK_EXHAUSTED) return;
    if (next == PW_BACKTRACK_SLOW) break;
  }
  if (shift->task.seed) pw_forks_claim_path(trail);
  if (trail->found_novelty) pw_forks_approach(trail, &shift->approach);
  if (!self->search->options.depth) pw_trail_save_model(trail);
  pw_forks_publish(trail, &self->tasks);
}

/* Machines keep what their hungriest path took. Each worker lets go of its own, and the search
 * ends only if that is not enough. */
static void relieve_memory(pw_worker *self) {
  pw_worker_report(self);
  pw_worker_unequip(self);
  for (unsigned i = 0; i < MEMORY_WAITS; i++) {
    pw_system_return_memory();
    if (pw_budget_poll(&self->budget) != PW_LIMIT_MEMORY) return;
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
  }
  halt(self->search, PW_CUT_MEMORY);
}

static void tally(pw_worker *self, size_t entry) {
  pw_search *search = self->search;
  pthread_mutex_lock(&search->commons.lock);
  search->tallies[entry].paths += self->paths;
  search->tallies[entry].cuts |= self->trail.cuts;
  pthread_mutex_unlock(&search->commons.lock);
  search->paths += self->paths;
  self->paths = self->trail.cuts = 0;
}

static void work(pw_worker *self, pw_shift *shift) {
  pw_worker_equip(self);
  renew_budget(self);
  double started = pw_budget_now();
  if (!pw_forks_claim_task(&self->search->commons, &shift->task)) {
    self->trail.found_novelty = false;
    pw_route_free(&shift->task.route);
  } else if (pw_trail_begin(&self->trail, &shift->task)) {
    explore(self, shift, started + SHIFT_SECONDS);
    pw_route_free(&shift->task.route);
  } else if (pw_budget_poll(&self->budget) != PW_LIMIT_MEMORY) {
    PW_PUSH(self->tasks, shift->task);
  } else if (!shift->task.was_starved) {
    shift->task.was_starved = true;
    PW_PUSH(self->tasks, shift->task);
  } else { /* the inputs' ranges alone do not fit */
    self->trail.cuts |= PW_CUT_MEMORY;
    pw_route_free(&shift->task.route);
  }
  shift->seconds = pw_budget_now() - started;
  shift->found_novelty = self->trail.found_novelty;
  tally(self, shift->task.entry);
}

static void show_progress(pw_worker *self) {
  pw_search *search = self->search;
  if (self != search->workers[0] || !search->options.progress) return;
  double now = pw_budget_now();
  if (now < self->next_progress) return;
  self->next_progress = now + PROGRESS_SECONDS;
  search->options.progress(search->options.context, search->paths);
}

void pw_worker_run(pw_worker *worker) {
  pw_frontier *frontier = worker->search->commons.frontier;
  worker->budget = worker->search->options.budget;
  for (pw_shift shift; pw_frontier_begin(frontier, &shift);) {
    work(worker, &shift);
    pw_limit limit = pw_budget_poll(&worker->budget);
    if (limit == PW_LIMIT_TIME) halt(worker->search, PW_CUT_TIME);
    if (limit == PW_LIMIT_MEMORY) relieve_memory(worker);
    pw_frontier_end(frontier, &shift, &worker->tasks);
    show_progress(worker);
  }
}

#include "explore/search/explorer.h"

#include "base/tunables.h"

#include <assert.h>
#include <string.h>

static pw_path *path_of(pw_explorer *self) { return &self->replayer.executor->path; }

static void pause_path(pw_explorer *self, pw_pause why) {
  if (pw_path_ended(path_of(self))) return;
  self->pause = why;
  pw_path_end(path_of(self), PW_END_EFFORT, "postponed");
}

/* An edge is new if it is so in its calling context. Tasks seek edges whatever their context. */
static void cover(pw_explorer *self, pw_question *question) {
  pw_coverage_map *map = self->shared->coverage_map;
  size_t entry = self->task.entry;
  question->has_new_coverage =
      pw_coverage_map_take(map, pw_edge_of(entry, question->site, question->answer));
  if (!question->has_new_coverage) return;
  pw_coverage_map_take(map, pw_edge_of(entry, (uint32_t)question->site, question->answer));
  self->has_new_coverage = true;
}

static void on_question(pw_replayer *replayer, pw_question *question) {
  pw_explorer *self = (pw_explorer *)replayer;
  if (pw_question_may_fork(question) && replayer->position >= replayer->prefix.length)
    cover(self, question);
  if (path_of(self)->has_discovered) {
    path_of(self)->has_discovered = false;
    question->has_new_coverage = self->has_new_coverage = true;
  }
  if (pw_question_is_open(question) && !--self->budget.forks_left)
    pause_path(self, PW_PAUSE_COSTLY);
}

void pw_explorer_report_narrowing(pw_explorer *explorer, const pw_question *question) {
  assert(question->cause);
  pw_map_at(&explorer->reported, (uint64_t)explorer->task.entry << 32 | question->cause);
  explorer->cuts |= PW_CUT_UNSUPPORTED;
  explorer->shared->is_narrowed = true;
  pw_path_gap(path_of(explorer), PW_GAP_UNSUPPORTED, PW_PATH_NARROWED "%s",
              pw_names_text(&explorer->causes, question->cause - 1, NULL));
}

/* A narrowing is a gap only if the question has another answer, and lies within the depth. */
static void on_narrowing(pw_replayer *replayer, pw_question *question, const char *cause) {
  pw_explorer *self = (pw_explorer *)replayer;
  uint32_t number = pw_names_intern(&self->causes, cause, strlen(cause)) + 1;
  if (pw_map_find(&self->reported, (uint64_t)self->task.entry << 32 | number)) return;
  if (question->kind != PW_QUESTION_CHOICE &&
      pw_replayer_probe(replayer, question) == PW_ALTERNATIVES_NONE)
    return;
  question->cause = number;
  if (!self->shared->depth_limit) pw_explorer_report_narrowing(self, question);
}

static void on_state(pw_strategy *strategy, uint64_t hash) {
  pw_explorer *self = (pw_explorer *)strategy;
  if (!pw_coverage_map_visit(self->shared->coverage_map, self->task.entry, hash) && !self->is_seed)
    pause_path(self, PW_PAUSE_REPEATED);
}

/* The model outlasts the constraint that moved it. */
static void on_lean(pw_strategy *strategy, pw_term condition) {
  pw_explorer *self = (pw_explorer *)strategy;
  pw_solver *solver = self->replayer.executor->solver;
  if (self->is_seed || self->leans >= PW_TUNED(search_leans) ||
      pw_replayer_is_replaying(&self->replayer) || pw_solver_bits(solver, condition))
    return;
  double query_seconds = pw_solver_settings(solver)->query_seconds;
  self->leans++;
  size_t mark = pw_solver_mark(solver);
  pw_solver_settings(solver)->query_seconds = 0;
  pw_solver_add(solver, condition);
  pw_solver_undo(solver, mark);
  pw_solver_settings(solver)->query_seconds = query_seconds;
}

/* The budget is for the new part of a path, and a path that keeps no other waiting may go on. */
static void on_overrun(pw_strategy *strategy) {
  pw_explorer *self = (pw_explorer *)strategy;
  pw_executor *executor = self->replayer.executor;
  if (self->take_break) self->budget.started += self->take_break(self);
  bool is_replaying = pw_replayer_is_replaying(&self->replayer);
  if (is_replaying || self->was_replaying ||
      !(pw_frontier_has_tasks(self->shared->frontier) || pw_replayer_has_open(&self->replayer, 1)))
    pw_path_budget_renew(&self->budget, executor);
  else
    pause_path(self, PW_PAUSE_COSTLY);
  self->was_replaying = is_replaying;
  if (!is_replaying)
    executor->budget.deadline = PW_MIN(executor->budget.deadline, self->shared->long_deadline);
}

/* A path that only guesses, and that other paths cover, has no other schedules. */
static pw_turn on_turn(pw_strategy *strategy, uint32_t first, pw_footprints *asleep) {
  pw_explorer *self = (pw_explorer *)strategy;
  pw_turn turn = pw_replayer_take_turn(&self->replayer, first);
  const char *narrowing = self->replayer.executor->narrowing;
  turn.is_searched = !narrowing || *narrowing;
  if (turn.is_reordered) pw_schedules_list_asleep(&self->shared->schedules, &turn, asleep);
  return turn;
}

static bool is_retracing(const pw_strategy *strategy) {
  return pw_replayer_is_replaying((const pw_replayer *)strategy);
}

static void on_footprint(pw_strategy *strategy, const pw_turn *turn,
                         const pw_footprint *footprint) {
  pw_schedules_tell_footprint(&((pw_explorer *)strategy)->shared->schedules, turn, footprint);
}

static void on_offer(pw_strategy *strategy, const pw_offer *offer) {
  pw_offers_add(&((pw_explorer *)strategy)->offers, offer);
}

void pw_explorer_init(pw_explorer *explorer, pw_executor *executor, pw_shared_state *shared) {
  *explorer = (pw_explorer){.shared = shared};
  pw_replayer *replayer = &explorer->replayer;
  pw_replayer_init(replayer, executor,
                   (pw_replay_settings){.most_values = PW_TUNED(search_most_values),
                                        .shard = shared->shard_filter,
                                        .on_question = on_question,
                                        .on_narrowing = on_narrowing});
  replayer->constants = &shared->constants;
  replayer->strategy.wants = PW_ALL_CAPABILITIES;
  replayer->strategy.reports_narrowing = true;
  replayer->strategy.resumable = replayer;
  replayer->strategy.state = on_state;
  replayer->strategy.lean = on_lean;
  replayer->strategy.overrun = on_overrun;
  replayer->strategy.take_turn = on_turn;
  replayer->strategy.is_retracing = is_retracing;
  replayer->strategy.tell_footprint = on_footprint;
  replayer->strategy.offer = on_offer;
}

void pw_explorer_free(pw_explorer *explorer) {
  pw_replayer_free(&explorer->replayer);
  pw_offers_free(&explorer->offers);
  pw_names_free(&explorer->causes);
  pw_map_free(&explorer->reported);
}

bool pw_explorer_begin(pw_explorer *explorer, const pw_task *task) {
  pw_replayer *replayer = &explorer->replayer;
  explorer->task = *task;
  explorer->measured = task->prefix.length;
  explorer->is_seed = !task->prefix.length;
  explorer->has_new_coverage = task->has_new_coverage;
  replayer->executor->entry = task->entry;
  replayer->executor->seed = task->seed;
  /* States are of no use below one that is a repeat already. */
  replayer->settings.wants_states =
      task->queue == PW_QUEUE_ORDINARY && PW_TUNED(search_postpones_repeats);
  return pw_replayer_begin(replayer, &explorer->shared->inputs, &task->prefix);
}

static bool pass_checksum(pw_replayer *replayer, const pw_question *question) {
  return pw_solver_mend_checksum(replayer->executor->solver, question->condition);
}

const pw_outcome *pw_explorer_run(pw_explorer *explorer, unsigned retries) {
  pw_replayer *replayer = &explorer->replayer;
  pw_executor *executor = replayer->executor;
  uint32_t depth_limit = explorer->shared->depth_limit;
  explorer->pause = PW_PAUSE_NONE;
  explorer->was_replaying = false;
  explorer->leans = 0;
  pw_offers_clear(&explorer->offers);
  replayer->settings.tries_simplest_value = !explorer->is_seed;
  replayer->settings.accelerates_loops =
      !explorer->is_seed && !depth_limit && PW_TUNED(loop_acceleration);
  bool passes_checksums = !explorer->is_seed && !depth_limit && PW_TUNED(search_passes_checksums);
  replayer->settings.steers = passes_checksums ? pass_checksum : NULL;
  pw_path_budget_begin(&explorer->budget, executor, retries + explorer->is_seed, depth_limit);

  const pw_outcome *outcome = pw_replayer_run(replayer);
  bool met_limit = outcome->end == PW_END_TIME || outcome->end == PW_END_MEMORY;
  explorer->is_overlong = explorer->pause == PW_PAUSE_COSTLY ||
                          (met_limit && pw_path_budget_was_long(&explorer->budget, executor));
  if (pw_end_is_final(outcome->end)) pw_path_budget_finish(&explorer->budget, executor);
  explorer->has_new_coverage |= executor->path.has_discovered;
  explorer->is_seed = false;
  return outcome;
}

pw_backtrack pw_explorer_backtrack(pw_explorer *explorer, double deadline) {
  pw_backtrack next = pw_replayer_backtrack(&explorer->replayer, deadline);
  if (next != PW_BACKTRACK_READY) return next;
  cover(explorer, &PW_LAST(explorer->replayer.stack));
  explorer->measured = explorer->replayer.stack.count;
  return next;
}

#include "explore/search/forks.h"

#include "base/tunables.h"
#include "explore/replay/transfer.h"
#include "explore/search/depth.h"

#include <assert.h>

/* Closes the questions that the solver's cheap layers show to have no other answer; the rest are
 * solved if and when their tasks are taken. It goes deepest first, so that the solver only ever
 * drops constraints. False if nothing is open. */
static bool prune(pw_explorer *explorer) {
  pw_solver *solver = explorer->replayer.executor->solver;
  double query_seconds = pw_solver_settings(solver)->query_seconds;
  double deadline = pw_budget_now() + PW_TUNED(publishing_seconds);
  pw_solver_settings(solver)->query_seconds = 0;
  bool has_open = false;
  for (size_t i = explorer->replayer.stack.count; i-- > explorer->task.prefix.length;) {
    pw_question *question = &explorer->replayer.stack.items[i];
    if (question->alternatives == PW_ALTERNATIVES_UNCHECKED && pw_budget_now() < deadline) {
      pw_solver_undo(solver, question->mark);
      pw_alternatives found = pw_replayer_probe(&explorer->replayer, question);
      if (found != PW_ALTERNATIVES_HARD) question->alternatives = found;
    }
    has_open |= pw_question_is_open(question);
    if (!has_open) explorer->replayer.stack.count = i;
  }
  pw_solver_settings(solver)->query_seconds = query_seconds;
  return has_open;
}

static pw_task first_child(const pw_explorer *explorer) {
  const pw_task *task = &explorer->task;
  bool has_new_coverage = task->prefix.length &&
                          explorer->replayer.stack.items[task->prefix.length - 1].has_new_coverage;
  return (pw_task){.entry = task->entry,
                   .forks = task->forks,
                   .distance = has_new_coverage ? 0 : task->distance,
                   .queue =
                       task->queue == PW_QUEUE_REPEATED ? PW_QUEUE_REPEATED : PW_QUEUE_ORDINARY};
}

/* The cases of one switch are as near as each other, so they count as one fork. */
static void step_over(pw_task *child, const pw_question *question) {
  bool forks = question->alternatives != PW_ALTERNATIVES_NONE &&
               question->kind != PW_QUESTION_KNOWN && question->kind != PW_QUESTION_TURN &&
               !question->is_joined;
  child->forks += forks;
  child->distance = question->has_new_coverage ? 0 : child->distance + forks;
}

/* `task` comes with the prefix of the whole stack, which has `unused` decisions from here on. */
static pw_task fork_task(pw_explorer *explorer, pw_task task, size_t unused, size_t position,
                         uint32_t answer) {
  const pw_question *question = &explorer->replayer.stack.items[position];
  task.prefix = pw_prefix_fork(&task.prefix, unused,
                               pw_replayer_decision(&explorer->replayer, position, answer));
  if (explorer->task.seed)
    task.claim = pw_replayer_hash(&explorer->replayer, task.origin, question, answer);
  task.forks += !question->is_joined;
  task.distance += !question->is_joined;
  task.depth = question->depth;
  task.is_charged = question->is_charged;
  task.edge = pw_edge_of(task.entry, (uint32_t)question->site, answer);
  task.is_sought = pw_coverage_map_is_sought(explorer->shared->coverage_map, task.edge);
  task.retries = question->alternatives == PW_ALTERNATIVES_HARD;
  task.queue = task.retries ? PW_QUEUE_COSTLY : task.is_sought ? PW_QUEUE_ORDINARY : task.queue;
  return task;
}

/* The hash of the stack's first answers. Unless `origins` is NULL, it gets that before each. */
static uint64_t origin_after(const pw_explorer *explorer, size_t count, pw_map *origins) {
  uint64_t origin = 0;
  for (size_t i = 0; i < count; i++) {
    const pw_question *question = &explorer->replayer.stack.items[i];
    if (origins) *pw_map_at(origins, origin) = true;
    origin = pw_replayer_hash(&explorer->replayer, origin, question, question->answer);
  }
  return origin;
}

void pw_forks_approach(const pw_explorer *explorer, pw_map *origins) {
  origin_after(explorer, PW_MIN(explorer->task.prefix.length, explorer->replayer.stack.count),
               origins);
}

/* How often a path has taken each edge. Stacks and counters overflow where one is taken again and
 * again, which covers nothing new. */
typedef struct streaks {
  pw_map counts;
  uint64_t choice; /* the path's first, plus 1: it is often a length, which limits every streak */
} streaks;

static void count_edge(streaks *so_far, const pw_explorer *explorer, const pw_question *question) {
  if (question->kind == PW_QUESTION_CHOICE && !so_far->choice)
    so_far->choice = question->answer + 1;
  if (question->kind == PW_QUESTION_BRANCH && question->alternatives != PW_ALTERNATIVES_NONE)
    ++*pw_map_at(&so_far->counts,
                 pw_edge_of(explorer->task.entry, (uint32_t)question->site, question->answer));
}

static void promote_streak(const streaks *so_far, const pw_explorer *explorer, pw_task *task) {
  const uint64_t *count = pw_map_find(&so_far->counts, task->edge);
  if (count && *count < PW_TUNED(search_longest_streak) && task->queue != PW_QUEUE_COSTLY &&
      pw_coverage_map_claim(explorer->shared->coverage_map,
                            pw_hash_mix(so_far->choice, *count << 32 | task->edge)))
    task->queue = PW_QUEUE_STREAK;
}

void pw_forks_publish(pw_explorer *explorer, pw_tasks *tasks) {
  if (!prune(explorer)) return;
  pw_task child = first_child(explorer);
  child.prefix = pw_replayer_prefix(&explorer->replayer);
  child.origin = origin_after(explorer, explorer->task.prefix.length, NULL);
  size_t unused = explorer->replayer.spare_decisions.count;
  streaks so_far = {0};
  for (size_t i = 0; i < explorer->task.prefix.length; i++)
    count_edge(&so_far, explorer, &explorer->replayer.stack.items[i]);
  for (size_t i = explorer->task.prefix.length; i < explorer->replayer.stack.count; i++) {
    const pw_question *question = &explorer->replayer.stack.items[i];
    bool is_open = pw_question_is_open(question);
    if (is_open && question->kind != PW_QUESTION_CHOICE) {
      PW_PUSH(*tasks, fork_task(explorer, child, unused, i, !question->answer));
      promote_streak(&so_far, explorer, &PW_LAST(*tasks));
    }
    count_edge(&so_far, explorer, question);
    for (uint32_t tried = question->tried; is_open && tried < question->count; tried++) {
      PW_PUSH(*tasks,
              fork_task(explorer, child, unused, i, pw_question_alternative(question, tried)));
      PW_LAST(*tasks).forks += tried - 1;
    }
    unused -= question->alternatives != PW_ALTERNATIVES_NONE;
    step_over(&child, question);
    child.origin = pw_replayer_hash(&explorer->replayer, child.origin, question, question->answer);
  }
  assert(!unused);
  pw_map_free(&so_far.counts);
  pw_prefix_free(&child.prefix);
}

void pw_forks_claim_path(pw_explorer *explorer) {
  pthread_mutex_lock(&explorer->shared->lock);
  uint64_t hash = 0;
  for (size_t i = 0; i < explorer->replayer.stack.count; i++) {
    const pw_question *question = &explorer->replayer.stack.items[i];
    hash = pw_replayer_hash(&explorer->replayer, hash, question, question->answer);
    *pw_map_at(&explorer->shared->claims, hash) = true;
  }
  pthread_mutex_unlock(&explorer->shared->lock);
}

bool pw_forks_claim_task(pw_shared_state *shared, pw_task *task) {
  if (!task->claim) return true;
  pthread_mutex_lock(&shared->lock);
  bool is_first = (*pw_map_at(&shared->claims, task->claim))++ == 0;
  pthread_mutex_unlock(&shared->lock);
  task->claim = 0;
  return is_first;
}

pw_task pw_forks_remainder(pw_explorer *explorer) {
  pw_task task = first_child(explorer);
  for (size_t i = explorer->task.prefix.length; i < explorer->replayer.stack.count; i++)
    step_over(&task, &explorer->replayer.stack.items[i]);
  task.prefix = pw_replayer_prefix(&explorer->replayer);
  task.has_new_coverage = explorer->has_new_coverage;
  pw_depth_before(explorer, explorer->replayer.stack.count, &task.depth, &task.is_charged);
  return task;
}

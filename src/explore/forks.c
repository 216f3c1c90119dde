#include "explore/forks.h"

/* Publishing asks only the cheap layers of the solver, and only for this long. What they leave
 * open is solved if and when its task is taken. */
static const double PUBLISHING_SECONDS = 0.02;
static const double HASTY_SECONDS = 0.02;

/* The solver must hold only what came before the question, and does so again afterwards. */
static pw_others probe(pw_trail *trail, const pw_question *question, pw_others if_unknown) {
  pw_answer answer = pw_trail_impose(trail, question, !question->answer);
  if (answer == PW_SAT) pw_solver_undo(trail->walker->solver, question->mark);
  return answer == PW_SAT ? PW_OTHERS_FEASIBLE : answer == PW_UNSAT ? PW_OTHERS_NONE : if_unknown;
}

static void depth_before(const pw_trail *trail, size_t position, uint32_t *depth,
                         bool *is_charged) {
  bool is_first = position <= trail->task.route.length;
  *depth = is_first ? trail->task.depth : trail->questions.items[position - 1].depth;
  *is_charged = is_first ? trail->task.is_charged : trail->questions.items[position - 1].is_charged;
}

static void measure_depth(pw_trail *trail, size_t position) {
  pw_question *question = &trail->questions.items[position];
  depth_before(trail, position, &question->depth, &question->is_charged);
  if (question->kind == PW_QUESTION_CHECK || question->kind >= PW_QUESTION_KNOWN) return;
  question->is_charged &= question->is_joined;
  if (question->others < PW_OTHERS_UNCHECKED || question->is_charged) return;
  question->depth++;
  question->is_charged = true;
}

static bool constrains(const pw_question *question) {
  if (question->kind == PW_QUESTION_ASSUMPTION) return true;
  return question->kind <= PW_QUESTION_VALUE && question->others != PW_OTHERS_NONE;
}

/* Once Z3 has given up on one branch of a path, it seldom does better on the later ones. */
static pw_others probe_in_survey(pw_trail *trail, const pw_question *question, bool *is_hard) {
  pw_solver_options *settings = pw_solver_settings(trail->walker->solver);
  double query_seconds = settings->query_seconds;
  if (*is_hard) settings->query_seconds = PW_MIN(query_seconds, HASTY_SECONDS);
  pw_others others = probe(trail, question, PW_OTHERS_HARD);
  settings->query_seconds = query_seconds;
  *is_hard |= others == PW_OTHERS_HARD;
  return others;
}

pw_survey pw_forks_survey(pw_trail *trail) {
  bool is_hard = false;
  pw_solver *solver = trail->walker->solver;
  size_t count = trail->questions.count;
  if (trail->surveyed < count) pw_solver_undo(solver, trail->questions.items[trail->surveyed].mark);
  for (; trail->surveyed < count; trail->surveyed++) {
    pw_question *question = &trail->questions.items[trail->surveyed];
    question->mark = pw_solver_mark(solver);
    if (question->others == PW_OTHERS_UNCHECKED)
      question->others = probe_in_survey(trail, question, &is_hard);
    measure_depth(trail, trail->surveyed);
    if (question->depth > trail->commons->depth_limit) {
      trail->cuts |= PW_CUT_DEPTH;
      trail->questions.count = trail->surveyed;
      return PW_SURVEY_PAST;
    }
    if (question->cause) pw_trail_report_narrowing(trail, question);
    if (constrains(question) && pw_trail_impose(trail, question, question->answer) != PW_SAT) {
      trail->questions.count = ++trail->surveyed;
      return PW_SURVEY_STUCK;
    }
  }
  return PW_SURVEY_WITHIN;
}

/* A choice's first alternative is followed by the others in rising order. */
static uint32_t alternative(const pw_question *choice, uint32_t turn) {
  return turn <= choice->first ? turn - 1 : turn;
}

static pw_answer take_other(pw_trail *trail, pw_question *question) {
  pw_solver_undo(trail->walker->solver, question->mark);
  if (question->kind == PW_QUESTION_CHOICE) {
    question->answer = alternative(question, question->tried++);
    if (question->tried == question->count) question->others = PW_OTHERS_DONE;
    return PW_SAT;
  }
  pw_answer answer = pw_trail_impose(trail, question, !question->answer);
  if (answer != PW_SAT) return answer;
  question->answer = !question->answer;
  question->others = PW_OTHERS_DONE;
  return PW_SAT;
}

static uint64_t count_slow_queries(const pw_trail *trail) {
  const uint64_t *answered = pw_solver_statistics(trail->walker->solver)->answered;
  return answered[PW_LAYER_BITS] + answered[PW_LAYER_Z3];
}

pw_backtrack pw_forks_backtrack(pw_trail *trail, double deadline) {
  uint64_t slow_before = count_slow_queries(trail);
  for (; trail->questions.count > trail->task.route.length; trail->questions.count--) {
    pw_question *last = &PW_LAST(trail->questions);
    if (last->others < PW_OTHERS_UNCHECKED) continue;
    if (last->others == PW_OTHERS_HARD) return PW_BACKTRACK_SLOW;
    if (count_slow_queries(trail) != slow_before && pw_budget_now() > deadline)
      return PW_BACKTRACK_SLOW;
    pw_answer answer = take_other(trail, last);
    if (answer == PW_UNSAT) continue;
    if (answer == PW_UNKNOWN) {
      last->others = PW_OTHERS_HARD;
      return PW_BACKTRACK_SLOW;
    }
    pw_trail_cover(trail, last);
    trail->surveyed = trail->questions.count;
    return PW_BACKTRACK_READY;
  }
  return PW_BACKTRACK_EXHAUSTED;
}

/* Deepest first, so that the solver only ever drops constraints. False if nothing is open. */
static bool weed(pw_trail *trail) {
  pw_solver *solver = trail->walker->solver;
  double query_seconds = pw_solver_settings(solver)->query_seconds;
  double deadline = pw_budget_now() + PUBLISHING_SECONDS;
  pw_solver_settings(solver)->query_seconds = 0;
  bool has_open = false;
  for (size_t i = trail->questions.count; i-- > trail->task.route.length;) {
    pw_question *question = &trail->questions.items[i];
    if (question->others == PW_OTHERS_UNCHECKED && pw_budget_now() < deadline) {
      pw_solver_undo(solver, question->mark);
      question->others = probe(trail, question, PW_OTHERS_UNCHECKED);
    }
    has_open |= question->others >= PW_OTHERS_UNCHECKED;
    if (!has_open) trail->questions.count = i;
  }
  pw_solver_settings(solver)->query_seconds = query_seconds;
  return has_open;
}

static pw_task first_heir(const pw_trail *trail) {
  const pw_task *task = &trail->task;
  bool is_novel = task->route.length && trail->questions.items[task->route.length - 1].is_novel;
  return (pw_task){.entry = task->entry,
                   .forks = task->forks,
                   .distance = is_novel ? 0 : task->distance,
                   .lane = task->lane == PW_LANE_REPEATED ? PW_LANE_REPEATED : PW_LANE_ORDINARY};
}

/* The cases of one switch are as near as each other, so they count as one fork. */
static void pass(pw_task *heir, const pw_question *question) {
  bool forks = question->others != PW_OTHERS_NONE && question->kind != PW_QUESTION_KNOWN &&
               !question->is_joined;
  heir->forks += forks;
  heir->distance = question->is_novel ? 0 : heir->distance + forks;
}

/* `task` comes with the route that the trail takes, which has `unused` turns from here on. */
static pw_task fork_task(pw_trail *trail, pw_task task, size_t unused, size_t position,
                         uint32_t answer) {
  const pw_question *question = &trail->questions.items[position];
  task.route = pw_route_fork(&task.route, unused, pw_trail_turn(trail, position, answer));
  if (trail->task.seed) task.claim = pw_trail_hash(trail, task.origin, question, answer);
  task.forks += !question->is_joined;
  task.distance += !question->is_joined;
  task.depth = question->depth;
  task.is_charged = question->is_charged;
  task.side = pw_novelty_side(task.entry, (uint32_t)question->site, answer);
  task.is_sought = pw_novelty_is_sought(trail->commons->novelty, task.side);
  task.retries = question->others == PW_OTHERS_HARD;
  task.lane = task.retries ? PW_LANE_COSTLY : task.is_sought ? PW_LANE_ORDINARY : task.lane;
  return task;
}

/* Follows the trail's first answers, and adds the origin before each to `origins` unless it is
 * NULL.
 */
static uint64_t origin_after(const pw_trail *trail, size_t count, pw_map *origins) {
  uint64_t origin = 0;
  for (size_t i = 0; i < count; i++) {
    const pw_question *question = &trail->questions.items[i];
    if (origins) *pw_map_at(origins, origin) = true;
    origin = pw_trail_hash(trail, origin, question, question->answer);
  }
  return origin;
}

void pw_forks_approach(const pw_trail *trail, pw_map *origins) {
  origin_after(trail, PW_MIN(trail->task.route.length, trail->questions.count), origins);
}

/* How often a path has taken each side. Stacks and counters overflow where one is taken again and
 * again, which covers nothing new. */
typedef struct streaks {
  pw_map counts;
  uint64_t choice; /* the path's first, plus 1: it is often a length, which limits every streak */
} streaks;

static void count_side(streaks *so_far, const pw_trail *trail, const pw_question *question) {
  if (question->kind == PW_QUESTION_CHOICE && !so_far->choice)
    so_far->choice = question->answer + 1;
  if (question->kind == PW_QUESTION_BRANCH && question->others != PW_OTHERS_NONE)
    ++*pw_map_at(&so_far->counts,
                 pw_novelty_side(trail->task.entry, (uint32_t)question->site, question->answer));
}

static void promote_streak(const streaks *so_far, const pw_trail *trail, pw_task *task) {
  enum { LONGEST_STREAK = 256 };
  const uint64_t *count = pw_map_find(&so_far->counts, task->side);
  if (count && *count < LONGEST_STREAK && task->lane != PW_LANE_COSTLY &&
      pw_novelty_claim(trail->commons->novelty,
                       pw_hash_mix(so_far->choice, *count << 32 | task->side)))
    task->lane = PW_LANE_STREAK;
}

void pw_forks_publish(pw_trail *trail, pw_tasks *tasks) {
  if (!weed(trail)) return;
  pw_task heir = first_heir(trail);
  heir.route = pw_trail_route(trail);
  heir.origin = origin_after(trail, trail->task.route.length, NULL);
  size_t unused = trail->spare_turns.count;
  streaks so_far = {0};
  for (size_t i = 0; i < trail->task.route.length; i++)
    count_side(&so_far, trail, &trail->questions.items[i]);
  for (size_t i = trail->task.route.length; i < trail->questions.count; i++) {
    const pw_question *question = &trail->questions.items[i];
    bool is_open = question->others >= PW_OTHERS_UNCHECKED;
    if (is_open && question->kind != PW_QUESTION_CHOICE) {
      PW_PUSH(*tasks, fork_task(trail, heir, unused, i, !question->answer));
      promote_streak(&so_far, trail, &PW_LAST(*tasks));
    }
    count_side(&so_far, trail, question);
    for (uint32_t turn = question->tried; is_open && turn < question->count; turn++) {
      PW_PUSH(*tasks, fork_task(trail, heir, unused, i, alternative(question, turn)));
      PW_LAST(*tasks).forks += turn - 1;
    }
    unused -= question->others != PW_OTHERS_NONE;
    pass(&heir, question);
    heir.origin = pw_trail_hash(trail, heir.origin, question, question->answer);
  }
  pw_map_free(&so_far.counts);
  pw_route_free(&heir.route);
}

void pw_forks_claim_path(pw_trail *trail) {
  pthread_mutex_lock(&trail->commons->lock);
  uint64_t hash = 0;
  for (size_t i = 0; i < trail->questions.count; i++) {
    const pw_question *question = &trail->questions.items[i];
    hash = pw_trail_hash(trail, hash, question, question->answer);
    *pw_map_at(&trail->commons->claims, hash) = true;
  }
  pthread_mutex_unlock(&trail->commons->lock);
}

bool pw_forks_claim_task(pw_commons *commons, pw_task *task) {
  if (!task->claim) return true;
  pthread_mutex_lock(&commons->lock);
  bool is_first = (*pw_map_at(&commons->claims, task->claim))++ == 0;
  pthread_mutex_unlock(&commons->lock);
  task->claim = 0;
  return is_first;
}

pw_task pw_forks_remainder(pw_trail *trail) {
  pw_task task = first_heir(trail);
  for (size_t i = trail->task.route.length; i < trail->questions.count; i++)
    pass(&task, &trail->questions.items[i]);
  task.route = pw_trail_route(trail);
  task.is_novel = trail->found_novelty;
  depth_before(trail, trail->questions.count, &task.depth, &task.is_charged);
  return task;
}

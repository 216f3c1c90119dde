#include "explore/search/depth.h"

#include "base/tunables.h"

void pw_depth_before(const pw_explorer *explorer, size_t position, uint32_t *depth,
                     bool *is_charged) {
  bool is_first = position <= explorer->task.prefix.length;
  *depth = is_first ? explorer->task.depth : explorer->replayer.stack.items[position - 1].depth;
  *is_charged = is_first ? explorer->task.is_charged
                         : explorer->replayer.stack.items[position - 1].is_charged;
}

static void count_decision(pw_explorer *explorer, size_t position) {
  pw_question *question = &explorer->replayer.stack.items[position];
  pw_depth_before(explorer, position, &question->depth, &question->is_charged);
  if (question->kind == PW_QUESTION_CHECK || !pw_question_may_fork(question)) return;
  question->is_charged &= question->is_joined;
  if (!pw_question_is_open(question) || question->is_charged) return;
  question->depth++;
  question->is_charged = true;
}

static bool constrains(const pw_question *question) {
  if (question->kind == PW_QUESTION_ASSUMPTION) return question->answer == PW_SAT;
  return question->kind <= PW_QUESTION_VALUE && question->alternatives != PW_ALTERNATIVES_NONE;
}

/* Once Z3 has given up on one branch of a path, it seldom does better on the later ones. */
static pw_alternatives probe(pw_explorer *explorer, const pw_question *question, bool *is_hard) {
  pw_solver_options *settings = pw_solver_settings(explorer->replayer.executor->solver);
  double query_seconds = settings->query_seconds;
  if (*is_hard)
    settings->query_seconds = PW_MIN(query_seconds, PW_TUNED(depth_hasty_query_seconds));
  pw_alternatives others = pw_replayer_probe(&explorer->replayer, question);
  settings->query_seconds = query_seconds;
  *is_hard |= others == PW_ALTERNATIVES_HARD;
  return others;
}

pw_depth_result pw_depth_measure(pw_explorer *explorer) {
  bool is_hard = false;
  pw_solver *solver = explorer->replayer.executor->solver;
  size_t count = explorer->replayer.stack.count;
  if (explorer->measured < count)
    pw_solver_undo(solver, explorer->replayer.stack.items[explorer->measured].mark);
  for (; explorer->measured < count; explorer->measured++) {
    pw_question *question = &explorer->replayer.stack.items[explorer->measured];
    question->mark = pw_solver_mark(solver);
    if (question->alternatives == PW_ALTERNATIVES_UNCHECKED)
      question->alternatives = probe(explorer, question, &is_hard);
    count_decision(explorer, explorer->measured);
    if (question->depth > explorer->shared->depth_limit) {
      explorer->cuts |= PW_CUT_DEPTH;
      explorer->replayer.stack.count = explorer->measured;
      return PW_DEPTH_PAST;
    }
    if (question->cause) pw_explorer_report_narrowing(explorer, question);
    if (constrains(question) &&
        pw_replayer_impose(&explorer->replayer, question, question->answer) != PW_SAT) {
      explorer->replayer.stack.count = ++explorer->measured;
      return PW_DEPTH_STUCK;
    }
  }
  return PW_DEPTH_WITHIN;
}

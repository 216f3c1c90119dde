#include "explore/replay/backtrack.h"

#include <assert.h>

pw_alternatives pw_replayer_probe(pw_replayer *replayer, const pw_question *question) {
  pw_answer answer = pw_replayer_impose(replayer, question, !question->answer);
  if (answer == PW_UNSAT) return PW_ALTERNATIVES_NONE;
  if (answer == PW_UNKNOWN) return PW_ALTERNATIVES_HARD;
  pw_solver_undo(replayer->executor->solver, question->mark);
  return PW_ALTERNATIVES_FEASIBLE;
}

static pw_answer take_other(pw_replayer *replayer, pw_question *question) {
  assert(question->mark <= pw_solver_mark(replayer->executor->solver));
  pw_solver_undo(replayer->executor->solver, question->mark);
  if (question->kind == PW_QUESTION_CHOICE) {
    question->answer = pw_question_alternative(question, question->tried++);
    if (question->tried == question->count) question->alternatives = PW_ALTERNATIVES_DONE;
    return PW_SAT;
  }
  pw_answer answer = pw_replayer_impose(replayer, question, !question->answer);
  if (answer != PW_SAT) return answer;
  question->answer = !question->answer;
  question->alternatives = PW_ALTERNATIVES_DONE;
  return PW_SAT;
}

static uint64_t count_slow_queries(const pw_replayer *replayer) {
  const uint64_t *answered = pw_solver_statistics(replayer->executor->solver)->answered;
  return answered[PW_LAYER_BITS] + answered[PW_LAYER_Z3];
}

pw_backtrack pw_replayer_backtrack(pw_replayer *replayer, double deadline) {
  uint64_t slow_before = count_slow_queries(replayer);
  for (; replayer->stack.count > replayer->prefix.length; replayer->stack.count--) {
    pw_question *last = &PW_LAST(replayer->stack);
    if (!pw_question_is_open(last)) continue;
    if (last->alternatives == PW_ALTERNATIVES_HARD) return PW_BACKTRACK_SLOW;
    if (count_slow_queries(replayer) != slow_before && pw_budget_now() > deadline)
      return PW_BACKTRACK_SLOW;
    pw_answer answer = take_other(replayer, last);
    if (answer == PW_UNSAT) continue;
    if (answer == PW_UNKNOWN) {
      last->alternatives = PW_ALTERNATIVES_HARD;
      return PW_BACKTRACK_SLOW;
    }
    return PW_BACKTRACK_READY;
  }
  return PW_BACKTRACK_EXHAUSTED;
}

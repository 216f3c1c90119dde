#include "explore/replay/acceleration.h"

#include "base/tunables.h"

/* A comparison of a term with the count so far. */
typedef struct bound {
  pw_term term;
  uint64_t count;
} bound;

static bool read_bound(const pw_terms *terms, pw_term condition, bound *read) {
  pw_node node = pw_term_node(terms, condition);
  if (node.op == PW_OP_NOT) node = pw_term_node(terms, node.words[0]);
  if (node.op < PW_OP_EQUAL || node.op > PW_OP_UNSIGNED_LESS || node.from <= 8 || node.from > 64)
    return false;
  bool side = pw_term_is_constant(terms, node.words[1]);
  if (!pw_term_is_constant(terms, node.words[side])) return false;
  *read = (bound){node.words[!side], pw_term_bits(terms, node.words[side])};
  return true;
}

/* Whether the last few iterations compared the term with lesser counts, and had the other answer.
 */
static bool leaves_loop(const pw_replayer *replayer, const pw_question *question, bound later) {
  unsigned iterations = 0, distance = 0;
  for (size_t i = replayer->position; iterations < PW_TUNED(loop_iterations_checked) && i-- &&
                                      distance++ < PW_TUNED(loop_longest_body);) {
    const pw_question *old = &replayer->stack.items[i];
    if (old->site != question->site) continue;
    bound earlier;
    if (old->answer == question->answer ||
        !read_bound(replayer->executor->terms, old->condition, &earlier) ||
        earlier.term != later.term || earlier.count >= later.count)
      return false;
    later = earlier;
    iterations++;
    distance = 0;
  }
  return iterations == PW_TUNED(loop_iterations_checked);
}

/* The model outlasts the constraint that moved it. */
static bool move_beyond(pw_executor *executor, pw_term term, uint64_t count) {
  pw_sort sort = pw_term_sort(executor->terms, term);
  if (count >> (sort - 1) >> 1) return false;
  size_t mark = pw_solver_mark(executor->solver);
  pw_term limit = pw_term_constant(executor->terms, sort, count);
  pw_answer answer = pw_solver_add(
      executor->solver, pw_term_binary(executor->terms, PW_OP_UNSIGNED_LESS, limit, term));
  pw_solver_undo(executor->solver, mark);
  return answer == PW_SAT;
}

void pw_accelerate_loop(pw_replayer *replayer, pw_question *question) {
  pw_executor *executor = replayer->executor;
  bound limit;
  if (!read_bound(executor->terms, question->condition, &limit) ||
      limit.count < PW_TUNED(loop_fewest_iterations) ||
      limit.count > PW_TUNED(loop_most_iterations) || !leaves_loop(replayer, question, limit))
    return;
  pw_solver_options *settings = pw_solver_settings(executor->solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = 0;
  for (uint64_t more = limit.count; !move_beyond(executor, limit.term, limit.count + more) && more;)
    more /= 2;
  settings->query_seconds = query_seconds;
  question->answer = pw_solver_bits(executor->solver, question->condition) != 0;
}

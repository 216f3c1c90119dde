#include "explore/stretch.h"

enum { FEWEST_TURNS = 32, MOST_TURNS = 1 << 17, LONGEST_BODY = 8, TURNS_CHECKED = 4 };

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

/* Whether the last few turns compared the term with lesser counts, and had the other answer. */
static bool leaves_loop(const pw_trail *trail, const pw_question *question, bound later) {
  unsigned turns = 0, distance = 0;
  for (size_t i = trail->position; turns < TURNS_CHECKED && i-- && distance++ < LONGEST_BODY;) {
    const pw_question *old = &trail->questions.items[i];
    if (old->site != question->site) continue;
    bound earlier;
    if (old->answer == question->answer ||
        !read_bound(trail->walker->terms, old->condition, &earlier) || earlier.term != later.term ||
        earlier.count >= later.count)
      return false;
    later = earlier;
    turns++;
    distance = 0;
  }
  return turns == TURNS_CHECKED;
}

/* The model outlasts the constraint that moved it. */
static bool move_beyond(pw_walker *walker, pw_term term, uint64_t count) {
  pw_sort sort = pw_term_sort(walker->terms, term);
  if (count >> (sort - 1) >> 1) return false;
  size_t mark = pw_solver_mark(walker->solver);
  pw_term limit = pw_term_constant(walker->terms, sort, count);
  pw_answer answer = pw_solver_add(walker->solver,
                                   pw_term_binary(walker->terms, PW_OP_UNSIGNED_LESS, limit, term));
  pw_solver_undo(walker->solver, mark);
  return answer == PW_SAT;
}

void pw_stretch_loop(pw_trail *trail, pw_question *question) {
  pw_walker *walker = trail->walker;
  bound limit;
  if (!read_bound(walker->terms, question->condition, &limit) || limit.count < FEWEST_TURNS ||
      limit.count > MOST_TURNS || !leaves_loop(trail, question, limit))
    return;
  pw_solver_options *settings = pw_solver_settings(walker->solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = 0;
  for (uint64_t more = limit.count; !move_beyond(walker, limit.term, limit.count + more) && more;)
    more /= 2;
  settings->query_seconds = query_seconds;
  question->answer = pw_solver_bits(walker->solver, question->condition) != 0;
}

#include "worst/generator/reduce.h"

#include "explore/variables.h"

/* Adding may fail for want of Z3. The solver then knows less, which drops less and is still sound.
 */
static void add_all(pw_solver *solver, const pw_term *constraints, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (constraints[i] != PW_TRUE) pw_solver_add(solver, constraints[i]);
}

/* Replaces with PW_TRUE each constraint that follows from the solver's and the others that are
 * left. Halving the list tests each against all the rest in m log m additions rather than m^2. */
static void drop_implied(pw_walker *walker, pw_term *constraints, size_t count) {
  pw_solver *solver = walker->solver;
  size_t mark = pw_solver_mark(solver);
  if (count == 1) {
    if (pw_solver_add(solver, pw_term_not(walker->terms, *constraints)) == PW_UNSAT)
      *constraints = PW_TRUE;
  } else if (count > 1 && pw_budget_left(&walker->budget) > 0) {
    size_t half = count / 2;
    add_all(solver, constraints + half, count - half);
    drop_implied(walker, constraints, half);
    pw_solver_undo(solver, mark);
    add_all(solver, constraints, half);
    drop_implied(walker, constraints + half, count - half);
  }
  pw_solver_undo(solver, mark);
}

/* Whether the constraint is x != y for two elements, which it gives in the order of the inputs. */
static bool is_distinction(const pw_terms *terms, pw_term constraint, pw_term pair[2]) {
  pw_term_view outer = pw_term_open(terms, constraint);
  if (outer.op != PW_OP_NOT || pw_term_op(terms, outer.operands[0]) != PW_OP_EQUAL) return false;
  pw_term_view equal = pw_term_open(terms, outer.operands[0]);
  pw_term_view left = pw_term_open(terms, equal.operands[0]);
  pw_term_view right = pw_term_open(terms, equal.operands[1]);
  if (left.op != PW_OP_VARIABLE || right.op != PW_OP_VARIABLE) return false;
  bool swapped = left.group != right.group ? left.group > right.group : left.index > right.index;
  pair[0] = equal.operands[swapped];
  pair[1] = equal.operands[!swapped];
  return true;
}

/* "All distinct" takes n^2/2 constraints, none of them implied. Putting the elements in an order
 * takes the same path, and reduces to a chain. */
static void order_distinct_elements(pw_walker *walker, pw_sample *sample) {
  pw_term_list *constraints = &sample->constraints;
  pw_term pair[2];
  size_t distinctions = 0;
  for (size_t i = 0; i < constraints->count; i++)
    distinctions += is_distinction(walker->terms, constraints->items[i], pair);
  if (distinctions <= pw_inputs_elements(&sample->inputs) * 3 / 2) return;

  size_t mark = pw_solver_mark(walker->solver);
  for (size_t i = 0; i < constraints->count; i++)
    if (!is_distinction(walker->terms, constraints->items[i], pair))
      pw_solver_add(walker->solver, constraints->items[i]);
  pw_term_list ordered = {0};
  for (size_t i = 0; i < constraints->count; i++) {
    pw_term constraint = constraints->items[i];
    if (is_distinction(walker->terms, constraint, pair)) {
      const pw_input *input = &sample->inputs.items[pw_term_open(walker->terms, pair[0]).group];
      constraint = pw_variables_less(walker->terms, input, pair[0], pair[1]);
      if (pw_solver_add(walker->solver, constraint) != PW_SAT) {
        constraint = pw_variables_less(walker->terms, input, pair[1], pair[0]);
        if (pw_solver_add(walker->solver, constraint) != PW_SAT) break;
      }
    }
    PW_PUSH(ordered, constraint);
  }
  pw_solver_undo(walker->solver, mark);
  if (ordered.count == constraints->count)
    for (size_t i = 0; i < ordered.count; i++) {
      constraints->items[i] = ordered.items[i];
      PW_PUSH(walker->held, ordered.items[i]);
    }
  PW_RELEASE(ordered);
}

bool pw_reduce_sample(pw_walker *walker, pw_sample *sample) {
  if (sample->reduced) return true;
  if (!pw_walk_start(walker, &sample->inputs)) return false;
  pw_solver_options *settings = pw_solver_settings(walker->solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = 0;
  order_distinct_elements(walker, sample);
  pw_term_list *constraints = &sample->constraints;
  drop_implied(walker, constraints->items, constraints->count);
  settings->query_seconds = query_seconds;

  size_t kept = 0;
  for (size_t i = 0; i < constraints->count; i++)
    if (constraints->items[i] != PW_TRUE) constraints->items[kept++] = constraints->items[i];
  constraints->count = kept;
  return sample->reduced = pw_budget_left(&walker->budget) > 0;
}

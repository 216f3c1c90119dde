#include "worst/generator/narrow.h"

#include "base/tunables.h"
#include "explore/target/variables.h"

static bool add(pw_executor *executor, pw_term constraint, pw_term_list *narrowed) {
  bool holds = pw_solver_add(executor->solver, constraint) == PW_SAT;
  if (holds) PW_PUSH(*narrowed, constraint);
  return holds;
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

/* Puts every element of an input within low..high, or changes nothing. */
static bool confine(pw_executor *executor, const pw_inputs *inputs, uint32_t group, int64_t low,
                    int64_t high, pw_term_list *narrowed) {
  pw_terms *terms = executor->terms;
  const pw_input *input = &inputs->items[group];
  pw_term least = pw_term_constant(terms, input->sort, pw_input_encode(input, low));
  pw_term most = pw_term_constant(terms, input->sort, pw_input_encode(input, high));
  size_t mark = pw_solver_mark(executor->solver), count = narrowed->count;
  bool holds = !pw_input_is_float(input);
  for (uint32_t i = 0; holds && i < input->count; i++) {
    pw_term element = pw_term_variable(terms, input->sort, group, i);
    if (low == high)
      holds = add(executor, pw_variables_same(terms, element, least), narrowed);
    else
      holds = add(executor, pw_term_not(terms, pw_variables_less(terms, input, element, least)),
                  narrowed) &&
              add(executor, pw_term_not(terms, pw_variables_less(terms, input, most, element)),
                  narrowed);
  }
  if (holds) return true;
  pw_solver_undo(executor->solver, mark);
  narrowed->count = count;
  return false;
}

static bool narrow_input(pw_executor *executor, const pw_inputs *inputs, uint32_t group,
                         pw_narrowing way, pw_term_list *narrowed) {
  const pw_input *input = &inputs->items[group];
  int64_t low, high;
  pw_input_range(input, &low, &high);
  if (way == PW_NARROW_TO_SMALL)
    return PW_TUNED(worst_narrow_small) && !input->bounded &&
           confine(executor, inputs, group, low / 2 + (low < 0), high / 2, narrowed);
  int64_t first = PW_MIN(PW_MAX(input->is_text ? 'a' : 0, low), high);
  for (int64_t step = 0; step < PW_TUNED(worst_narrow_constants) && step <= high - first; step++)
    if (confine(executor, inputs, group, first + step, first + step, narrowed)) return true;
  return false;
}

static bool order(pw_executor *executor, const pw_inputs *inputs, const pw_term pair[2],
                  pw_term_list *narrowed) {
  const pw_input *input = &inputs->items[pw_term_open(executor->terms, pair[0]).group];
  return add(executor, pw_variables_less(executor->terms, input, pair[0], pair[1]), narrowed) ||
         add(executor, pw_variables_less(executor->terms, input, pair[1], pair[0]), narrowed);
}

bool pw_narrow_sample(pw_executor *executor, const pw_worst_sample *sample, pw_narrowing way,
                      pw_term_list *narrowed) {
  if (way == PW_NARROW_TO_ORDERED && !PW_TUNED(worst_narrow_ordered)) return false;
  const pw_term_list *constraints = &sample->constraints;
  size_t mark = pw_solver_mark(executor->solver);
  bool holds = true, changed = false;
  pw_term pair[2];
  for (size_t i = 0; holds && i < constraints->count; i++)
    if (way != PW_NARROW_TO_ORDERED ||
        !is_distinction(executor->terms, constraints->items[i], pair))
      holds = add(executor, constraints->items[i], narrowed);
  if (way == PW_NARROW_TO_ORDERED) {
    for (size_t i = 0; holds && i < constraints->count; i++)
      if (is_distinction(executor->terms, constraints->items[i], pair))
        holds = changed = order(executor, &sample->inputs, pair, narrowed);
  } else {
    for (uint32_t group = 0; holds && group < sample->inputs.count; group++)
      changed |= narrow_input(executor, &sample->inputs, group, way, narrowed);
  }
  pw_solver_undo(executor->solver, mark);
  if (!holds || !changed) narrowed->count = 0;
  return holds && changed;
}

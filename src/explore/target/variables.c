#include "explore/target/variables.h"

#include "base/memory.h"

enum { ELEMENTS_PER_POLL = 1 << 16 };

pw_term pw_variables_less(pw_terms *terms, const pw_input *input, pw_term left, pw_term right) {
  pw_op op = input->is_signed ? PW_OP_SIGNED_LESS : PW_OP_UNSIGNED_LESS;
  return pw_term_binary(terms, pw_input_is_float(input) ? PW_OP_FLOAT_LESS : op, left, right);
}

static void forbid(pw_terms *terms, pw_solver *solver, pw_term condition) {
  if (condition != PW_FALSE) pw_solver_defer(solver, pw_term_not(terms, condition));
}

/* Constants beyond this are not bounds for the solver, if the sort is unbounded. */
static const int64_t LARGEST_INTEGER_BOUND = (int64_t)1 << 61;

bool pw_variables_has_plain_range(const pw_input *input) {
  if (!input->bounded || pw_input_is_float(input) || input->low > input->high) return false;
  if (input->sort == PW_SORT_INTEGER)
    return input->low >= -LARGEST_INTEGER_BOUND && input->high <= LARGEST_INTEGER_BOUND;
  return input->sort > 1 && (input->is_signed || input->low >= 0);
}

static pw_limit bound_input(pw_terms *terms, pw_solver *solver, const pw_input *input,
                            uint32_t group) {
  bool is_float = pw_input_is_float(input);
  if (!input->bounded && !is_float) return PW_LIMIT_NONE;
  pw_term low = pw_term_constant(terms, input->sort, pw_input_encode(input, input->low));
  pw_term high = pw_term_constant(terms, input->sort, pw_input_encode(input, input->high));
  /* The terms of a large input's ranges would take twice the memory of its vertices. */
  bool spares_terms = input->count > ELEMENTS_PER_POLL && pw_variables_has_plain_range(input);
  for (uint32_t i = 0; i < input->count; i++) {
    pw_limit limit = (i + 1) % ELEMENTS_PER_POLL
                         ? PW_LIMIT_NONE
                         : pw_budget_poll(&pw_solver_settings(solver)->budget);
    if (limit != PW_LIMIT_NONE) return limit;
    pw_term element = pw_term_variable(terms, input->sort, group, i);
    if (is_float) forbid(terms, solver, pw_term_unary(terms, PW_OP_FLOAT_IS_NAN, element));
    if (spares_terms)
      pw_solver_defer_range(solver, element, !input->is_signed, input->low, input->high);
    if (!input->bounded || spares_terms) continue;
    forbid(terms, solver, pw_variables_less(terms, input, element, low));
    forbid(terms, solver, pw_variables_less(terms, input, high, element));
  }
  return PW_LIMIT_NONE;
}

pw_limit pw_variables_bound_others(pw_terms *terms, pw_solver *solver, const pw_inputs *inputs) {
  pw_limit limit = PW_LIMIT_NONE;
  for (uint32_t group = 0; group < inputs->count && limit == PW_LIMIT_NONE; group++)
    if (!pw_variables_has_plain_range(&inputs->items[group]))
      limit = bound_input(terms, solver, &inputs->items[group], group);
  return limit;
}

pw_limit pw_variables_bound(pw_terms *terms, pw_solver *solver, const pw_inputs *inputs) {
  pw_limit limit = PW_LIMIT_NONE;
  for (uint32_t group = 0; group < inputs->count && limit == PW_LIMIT_NONE; group++)
    limit = bound_input(terms, solver, &inputs->items[group], group);
  return limit;
}

void pw_variables_read(pw_terms *terms, pw_solver *solver, pw_inputs *inputs) {
  pw_inputs_allocate(inputs);
  for (uint32_t group = 0; group < inputs->count; group++) {
    pw_input *input = &inputs->items[group];
    uint64_t for_zero = pw_variables_has_plain_range(input)
                            ? pw_input_encode(input, PW_MIN(PW_MAX(input->low, 0), input->high))
                            : 0;
    for (uint32_t i = 0; i < input->count; i++) {
      uint64_t bits = pw_solver_bits(solver, pw_term_variable(terms, input->sort, group, i));
      input->values[i] = bits ? bits : for_zero;
    }
  }
}

pw_term pw_variables_same(pw_terms *terms, pw_term left, pw_term right) {
  pw_sort sort = pw_term_sort(terms, left);
  if (sort == PW_SORT_FLOAT || sort == PW_SORT_DOUBLE) {
    pw_sort bits = sort == PW_SORT_FLOAT ? 32 : 64;
    left = pw_term_convert(terms, PW_OP_REINTERPRET, bits, left);
    right = pw_term_convert(terms, PW_OP_REINTERPRET, bits, right);
  }
  return pw_term_binary(terms, PW_OP_EQUAL, left, right);
}

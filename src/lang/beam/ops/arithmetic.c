#include "lang/beam/ops/arithmetic.h"

#include "base/tunables.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_overflow.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/integer_bounds.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/value/number.h"

#include <math.h>

bool pw_beam_number_pick(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high,
                         int64_t *number) {
  if (pw_beam_is_small(value)) {
    *number = pw_beam_small_number(value);
    return *number >= low && *number <= high;
  }
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!pw_beam_is(beam, value, PW_BEAM_KINDS(INTEGER))) return false;
  value = pw_beam_force(beam, value);
  if (!pw_beam_decision_branch(decision, pw_beam_number_within(beam, value, low, high)))
    return false;
  /* The solver cannot equate a rounded float with a number, but bounds on it are easy. */
  if (pw_beam_is_term(value) && pw_beam_integer_is_rounded(beam->terms, pw_beam_as_term(value))) {
    while (low < high && high - low < PW_TUNED(search_most_values)) {
      int64_t middle = low + (high - low) / 2;
      if (pw_beam_decision_branch(decision,
                                  pw_beam_number_less(beam, pw_beam_small(middle), value)))
        low = middle + 1;
      else
        high = middle;
    }
  }
  pw_beam_decision_continue(decision);
  *number = low == high ? low : pw_beam_small_number(pw_beam_number_concretize(beam, value));
  pw_beam_decision_close(decision);
  return true;
}

void pw_beam_number_operands(pw_beam *beam, pw_beam_kinds kinds, pw_beam_value *a,
                             pw_beam_value *b) {
  if (!pw_beam_is(beam, *a, kinds) || !pw_beam_is(beam, *b, kinds)) pw_beam_badarith(beam);
  *a = pw_beam_force(beam, *a);
  *b = pw_beam_force(beam, *b);
}

/* ---- Floats ---- */

pw_beam_value pw_beam_number_try_float(pw_beam *beam, pw_beam_value a) {
  return pw_beam_is(beam, a, PW_BEAM_KINDS_NUMBER)
             ? pw_beam_number_as_float(beam, pw_beam_force(beam, a))
             : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_number_to_float(pw_beam *beam, pw_beam_value a) {
  pw_beam_value converted = pw_beam_number_try_float(beam, a);
  if (!converted) pw_beam_badarith(beam);
  return converted;
}

pw_beam_value pw_beam_number_finite(pw_beam *beam, double number) {
  if (!isfinite(number)) pw_beam_badarith(beam);
  return pw_beam_new_float(beam->heap, number);
}

pw_beam_value pw_beam_number_float_step(pw_beam *beam, pw_op op, pw_beam_value number) {
  if (pw_beam_is_term(number))
    return pw_beam_number_from_term(beam, pw_term_unary(beam->terms, op, pw_beam_as_term(number)));
  return pw_beam_new_float(beam->heap, pw_beam_float_apply(op, pw_beam_number_double(number), 0));
}

static pw_beam_value on_floats(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  a = pw_beam_number_to_float(beam, a);
  b = pw_beam_number_to_float(beam, b);
  if (!pw_beam_is_term(a) && !pw_beam_is_term(b))
    return pw_beam_number_finite(
        beam, pw_beam_float_apply(op, pw_beam_number_double(a), pw_beam_number_double(b)));
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (op == PW_OP_FLOAT_DIVIDE &&
      pw_beam_decision_branch(decision, pw_beam_number_equal(beam, b, pw_beam_small(0))))
    pw_beam_badarith(beam);
  pw_term left = pw_beam_number_term(beam, a);
  pw_term result = pw_term_binary(beam->terms, op, left, pw_beam_number_term(beam, b));
  if (!pw_beam_decision_branch(
          decision, pw_beam_float_is_finite(beam->terms, result, !beam->seeks_float_overflow)))
    pw_beam_badarith(beam);
  return pw_beam_number_from_term(beam, result);
}

/* ---- Operators ---- */

static pw_beam_value on_numbers(pw_beam *beam, pw_op op, pw_op float_op, pw_beam_value a,
                                pw_beam_value b) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS_NUMBER, &a, &b);
  if (pw_beam_number_is_float(a) || pw_beam_number_is_float(b))
    return on_floats(beam, float_op, a, b);
  return pw_beam_integer_apply(beam, op, a, b);
}

pw_beam_value pw_beam_number_add(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return on_numbers(beam, PW_OP_ADD, PW_OP_FLOAT_ADD, a, b);
}

pw_beam_value pw_beam_number_subtract(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return on_numbers(beam, PW_OP_SUBTRACT, PW_OP_FLOAT_SUBTRACT, a, b);
}

pw_beam_value pw_beam_number_multiply(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return on_numbers(beam, PW_OP_MULTIPLY, PW_OP_FLOAT_MULTIPLY, a, b);
}

pw_beam_value pw_beam_number_divide(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS_NUMBER, &a, &b);
  if (!pw_beam_number_is_float(a) && pw_beam_tag_of(b) == PW_BEAM_TAG_INTEGER_TERM)
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_EXACT_QUOTIENTS);
  return on_floats(beam, PW_OP_FLOAT_DIVIDE, a, b);
}

static pw_beam_value divide_integers(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS(INTEGER), &a, &b);
  if (pw_beam_branch(beam, pw_beam_number_equal(beam, b, pw_beam_small(0)))) pw_beam_badarith(beam);
  return pw_beam_integer_apply(beam, op, a, b);
}

pw_beam_value pw_beam_number_div(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return divide_integers(beam, PW_OP_SIGNED_DIVIDE, a, b);
}

pw_beam_value pw_beam_number_rem(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return divide_integers(beam, PW_OP_SIGNED_REMAINDER, a, b);
}

pw_beam_value pw_beam_number_negate(pw_beam *beam, pw_beam_value a) {
  pw_beam_value zero = pw_beam_small(0);
  pw_beam_number_operands(beam, PW_BEAM_KINDS_NUMBER, &a, &zero);
  if (!pw_beam_number_is_float(a)) return pw_beam_integer_apply(beam, PW_OP_SUBTRACT, zero, a);
  return pw_beam_number_float_step(beam, PW_OP_FLOAT_NEGATE, a);
}

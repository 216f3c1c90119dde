#include "lang/beam/number/integer_bounds.h"

#include "base/tunables.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/number/interval.h"

#include <math.h>

typedef struct interval {
  double low, high;
} interval;

/* Doubles multiply and divide whole numbers below this without harm from rounding. */
#define MODEST 0x1p26

static bool is_modest(double bound) { return isinf(bound) || fabs(bound) < MODEST; }

/* The value of a small constant; else NaN. */
static double modest_constant(pw_terms *terms, pw_term integer) {
  if (!pw_term_is_constant(terms, integer)) return NAN;
  pw_beam_interval range = pw_beam_interval_of(terms, integer);
  return is_modest((double)range.low) ? (double)range.low : NAN;
}

/* The operands for which an integer operator with a constant gives the results; or NaN. */
static interval undo_integer(pw_op op, double constant, interval result) {
  double low = result.low, high = result.high;
  if (op == PW_OP_ADD) return (interval){low - constant, high - constant};
  if (op == PW_OP_SUBTRACT) return (interval){constant - high, constant - low};
  if (op == PW_OP_NEGATE) return (interval){-high, -low};
  if (op == PW_OP_MULTIPLY && constant > 0)
    return (interval){ceil(low / constant), floor(high / constant)};
  if (op != PW_OP_SIGNED_DIVIDE || !(constant > 0)) return (interval){NAN, NAN};
  return (interval){low > 0 ? low * constant : (low - 1) * constant + 1,
                    high < 0 ? high * constant : (high + 1) * constant - 1};
}

/* Moves the term to its innermost operand that the range can be worked back to. Says whether that
 * has passed a division. */
static bool work_back(pw_terms *terms, pw_term *integer, interval *range) {
  bool has_divided = false;
  for (unsigned i = 0; i < PW_TUNED(beam_integer_steps); i++) {
    pw_term_view view = pw_term_open(terms, *integer);
    /* A constant that is subtracted has become one that is added. */
    bool is_first = view.op == PW_OP_SUBTRACT, has_two = pw_term_op_info(view.op)->arity == 2;
    interval earlier = undo_integer(
        view.op, has_two ? modest_constant(terms, view.operands[!is_first]) : NAN, *range);
    if (!is_modest(earlier.low) || !is_modest(earlier.high)) break;
    has_divided |= view.op == PW_OP_SIGNED_DIVIDE;
    *integer = view.operands[is_first];
    *range = earlier;
  }
  return has_divided;
}

/* The condition that the integer lies beyond a bound, which may be infinite. */
static pw_term passes(pw_terms *terms, pw_term integer, double bound, bool is_upper) {
  if (isinf(bound)) return PW_FALSE;
  pw_term edge = pw_beam_integer_constant(terms, (int64_t)bound);
  return pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, is_upper ? edge : integer,
                                is_upper ? integer : edge);
}

pw_term pw_beam_integer_within(pw_terms *terms, pw_term integer, double low, double high) {
  if (!is_modest(low) || !is_modest(high)) return PW_NO_TERM;
  interval range = {low, high};
  bool has_divided = work_back(terms, &integer, &range);
  pw_term_view view = pw_term_open(terms, integer);
  if (view.op == PW_OP_FLOAT_TO_SIGNED)
    return pw_beam_float_within(terms, pw_term_unary(terms, PW_OP_FLOAT_TRUNCATE, view.operands[0]),
                                range.low, range.high);
  if (!has_divided) return PW_NO_TERM;
  return pw_term_binary(terms, PW_OP_AND,
                        pw_term_not(terms, passes(terms, integer, range.low, false)),
                        pw_term_not(terms, passes(terms, integer, range.high, true)));
}

bool pw_beam_integer_is_rounded(pw_terms *terms, pw_term integer) {
  work_back(terms, &integer, &(interval){0, 0});
  return pw_term_op(terms, integer) == PW_OP_FLOAT_TO_SIGNED;
}

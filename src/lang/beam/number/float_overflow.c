#include "lang/beam/number/float_overflow.h"

#include "base/tunables.h"
#include "lang/beam/number/float_bounds.h"
#include "lang/beam/number/float_term.h"
#include "term/value_float.h"

#include <float.h>
#include <math.h>

/* Unless float overflow is sought, an integer is assumed to stay below this. It would take a far
 * larger one to overflow a few operations on floats. */
#define LARGEST_INTEGER 0x1p128

typedef struct analysis {
  int visits; /* that are left */
  double largest_integer;
} analysis;

/* Bounds on the absolute value of a float that is not 0. */
typedef struct magnitude {
  double least, most;
} magnitude;

static bool is_unbounded(const pw_terms *terms, pw_term integer) {
  return pw_term_sort(terms, integer) == PW_SORT_INTEGER;
}

static magnitude of_result(const pw_terms *terms, pw_term term, analysis *state);

static magnitude of_operand(const pw_terms *terms, pw_term term, analysis *state) {
  magnitude found = of_result(terms, term, state);
  return (magnitude){fmax(found.least, DBL_TRUE_MIN), fmin(found.most, DBL_MAX)};
}

static magnitude of_arithmetic(const pw_terms *terms, const pw_term_view *view, analysis *state) {
  magnitude b = of_operand(terms, view->operands[1], state);
  magnitude a = of_operand(terms, view->operands[0], state);
  if (view->op == PW_OP_FLOAT_MULTIPLY) return (magnitude){a.least * b.least, a.most * b.most};
  if (view->op == PW_OP_FLOAT_DIVIDE) return (magnitude){a.least / b.most, a.most / b.least};
  /* A sum is a multiple of the last place of its smaller operand. */
  return (magnitude){ldexp(fmin(a.least, b.least), -DBL_MANT_DIG), a.most + b.most};
}

static magnitude of_power(const pw_terms *terms, const pw_term_view *view, analysis *state) {
  if (!pw_term_is_constant(terms, view->operands[1])) return (magnitude){0, INFINITY};
  magnitude base = of_operand(terms, view->operands[0], state);
  double power = pw_beam_float_number(terms, view->operands[1]);
  double first = pow(base.least, power), last = pow(base.most, power);
  return (magnitude){fmin(first, last) / 2, fmax(first, last) * 2};
}

static magnitude of_libm(const pw_terms *terms, const pw_term_view *view, analysis *state) {
  if (view->op == PW_OP_FLOAT_POW) return of_power(terms, view, state);
  if (view->op == PW_OP_FLOAT_ATAN2) return (magnitude){0, M_PI};
  if (view->op == PW_OP_FLOAT_FMOD)
    return (magnitude){0, of_operand(terms, view->operands[1], state).most};
  /* Those of the doubles next to 1, and of the least double. */
  if (view->op >= PW_OP_FLOAT_LOG && view->op <= PW_OP_FLOAT_LOG10)
    return (magnitude){DBL_EPSILON / 8, DBL_MANT_DIG - DBL_MIN_EXP + 1};
  const pw_libm_function *function = pw_libm_function_of(view->op);
  return (magnitude){0, fmax(-function->least, function->most)};
}

/* Rounding is monotonic, so bounds computed in doubles are bounds on what doubles compute. */
static magnitude of_result(const pw_terms *terms, pw_term term, analysis *state) {
  pw_term_view view = pw_term_open(terms, pw_beam_float_ignore_zeros(terms, term));
  if (view.op == PW_OP_CONSTANT) {
    double size = fabs(pw_beam_float_number(terms, term));
    return (magnitude){size, size};
  }
  if (view.op == PW_OP_SIGNED_TO_FLOAT || view.op == PW_OP_UNSIGNED_TO_FLOAT)
    return (magnitude){1, is_unbounded(terms, view.operands[0]) ? state->largest_integer
                                                                : LARGEST_INTEGER};
  magnitude unknown = {0, INFINITY};
  if (--state->visits < 0) return unknown;
  if (pw_op_is_libm(view.op)) return of_libm(terms, &view, state);
  if (view.op >= PW_OP_FLOAT_ADD) return of_arithmetic(terms, &view, state);
  if (view.op < PW_OP_FLOAT_NEGATE || view.op > PW_OP_FLOAT_ROUND) return unknown;
  magnitude a = of_operand(terms, view.operands[0], state);
  if (view.op == PW_OP_FLOAT_SQRT) return (magnitude){sqrt(a.least), sqrt(a.most)};
  return view.op >= PW_OP_FLOAT_FLOOR ? (magnitude){1, a.most + 1} : a;
}

/* A condition on one operand that keeps a product or quotient finite, given the bound on the other.
 * Without it, the solver would overflow the result with an integer of 300 digits, which is assumed
 * not to occur. */
static pw_term operand_keeps_finite(pw_terms *terms, const pw_term_view *result,
                                    double largest_integer) {
  bool divides = result->op == PW_OP_FLOAT_DIVIDE;
  if (!divides && result->op != PW_OP_FLOAT_MULTIPLY) return PW_FALSE;
  for (unsigned i = 0; i < (divides ? 1 : 2); i++) {
    analysis state = {PW_TUNED(beam_float_visits), largest_integer};
    double most = of_operand(terms, result->operands[i], &state).most;
    pw_term other = result->operands[!i];
    if (most == DBL_MAX || pw_term_is_constant(terms, result->operands[i]) ||
        pw_term_is_constant(terms, other))
      continue;
    double limit = divides ? fmax(most, 1) * 0x1p-1022 : 0x1p1022 / fmax(most, 1);
    pw_term within = pw_beam_float_within(terms, other, -limit, limit);
    return divides ? pw_term_not(terms, within) : within;
  }
  return PW_FALSE;
}

pw_term pw_beam_float_is_finite(pw_terms *terms, pw_term result, bool trusts_integers) {
  analysis state = {PW_TUNED(beam_float_visits), trusts_integers ? LARGEST_INTEGER : DBL_MAX};
  if (of_result(terms, result, &state).most <= DBL_MAX) return PW_TRUE;
  pw_term_view view = pw_term_open(terms, result);
  pw_term suffices = operand_keeps_finite(terms, &view, state.largest_integer);
  return pw_term_binary(terms, PW_OP_OR, suffices,
                        pw_beam_float_within(terms, result, -DBL_MAX, DBL_MAX));
}

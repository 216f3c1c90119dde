#include "lang/beam/number/float_bounds.h"

#include "base/tunables.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/interval.h"
#include "term/value_float.h"

#include <float.h>
#include <gmp.h>
#include <math.h>
#include <string.h>

typedef struct interval {
  double low, high;
} interval;

/* An operator, all of whose operands but one are known. */
typedef struct step {
  pw_op op;
  pw_term operand;
  double constant;
  bool constant_first;
  interval domain; /* that the operand is known to lie in */
} step;

/* Maps doubles to integers in the same order, so that they can be bisected. */
static int64_t key_of(double number) {
  int64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits < 0 ? INT64_MIN - bits : bits;
}

static double number_at(int64_t key) {
  int64_t bits = key < 0 ? INT64_MIN - key : key;
  double number = 0;
  memcpy(&number, &bits, sizeof number);
  return number;
}

static double apply(const step *at, double x) {
  x = fmin(fmax(x, at->domain.low), at->domain.high);
  return at->constant_first ? pw_beam_float_apply(at->op, at->constant, x)
                            : pw_beam_float_apply(at->op, x, at->constant);
}

/* Whether a power, one of whose operands is a constant, is monotonic in the other. */
static bool read_power(const pw_terms *terms, step *at) {
  if (at->constant_first) return at->constant > 0;
  /* A base is not negative if its power has a fraction. */
  bool is_whole = at->constant == floor(at->constant);
  if (is_whole && pw_term_op(terms, at->operand) != PW_OP_FLOAT_ABS)
    return at->constant > 0 && fmod(at->constant, 2) != 0;
  at->domain.low = 0;
  return true;
}

static bool read_step(const pw_terms *terms, pw_term term, step *at) {
  pw_term_view view = pw_term_open(terms, term);
  *at = (step){.op = view.op, .operand = view.operands[0], .domain = {-INFINITY, INFINITY}};
  const pw_libm_function *function = pw_libm_function_of(view.op);
  if (function) {
    at->domain = (interval){function->low, function->high};
    return function->slope != 0;
  }
  if (view.op == PW_OP_FLOAT_SQRT) at->domain.low = 0;
  if (view.op >= PW_OP_FLOAT_NEGATE && view.op <= PW_OP_FLOAT_ROUND)
    return view.op != PW_OP_FLOAT_ABS;
  if (view.op < PW_OP_FLOAT_ADD || view.op > PW_OP_FLOAT_POW) return false;
  at->constant_first = pw_term_is_constant(terms, view.operands[0]);
  pw_term constant = view.operands[!at->constant_first];
  if (!pw_term_is_constant(terms, constant)) return false;
  at->operand = view.operands[at->constant_first];
  at->constant = pw_beam_float_number(terms, constant);
  if (view.op == PW_OP_FLOAT_POW) return read_power(terms, at);
  return view.op != PW_OP_FLOAT_DIVIDE || !at->constant_first;
}

/* The least finite x for which sign * f(direction * x) >= bound, or infinity. That function of x
 * must not decrease. */
static double first_reaching(const step *at, double sign, double direction, double bound) {
  int64_t low = key_of(-DBL_MAX), high = key_of(INFINITY);
  while (low < high) {
    int64_t middle = low + (int64_t)(((uint64_t)high - (uint64_t)low) / 2);
    if (sign * apply(at, direction * number_at(middle)) >= bound)
      high = middle;
    else
      low = middle + 1;
  }
  return number_at(low);
}

static interval undo(const step *at, interval result) {
  bool falls = apply(at, -DBL_MAX) > apply(at, DBL_MAX);
  double sign = falls ? -1 : 1;
  if (falls) result = (interval){-result.high, -result.low};
  return (interval){first_reaching(at, sign, 1, result.low),
                    -first_reaching(at, -sign, -1, -result.high)};
}

static pw_term both(pw_terms *terms, pw_term a, pw_term b) {
  return pw_term_binary(terms, PW_OP_AND, a, b);
}

static pw_term at_most(pw_terms *terms, pw_term a, pw_term b) {
  return pw_term_not(terms, pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, b, a));
}

/* Lowers `high` to the least integer that the real VM converts to at least `bound`; `low` converts
 * to less. A failing input often lies exactly on that edge, so an approximate one will not do. */
static void bisect_conversion(mpz_t low, mpz_t high, double bound) {
  mpz_t middle;
  mpz_init(middle);
  for (;;) {
    mpz_add(middle, low, high);
    mpz_fdiv_q_2exp(middle, middle, 1);
    if (mpz_cmp(middle, low) == 0) break;
    mpz_swap(pw_beam_float_convert(middle) >= bound ? high : low, middle);
  }
  mpz_clear(middle);
}

/* The least integer that becomes a float of at least `bound`; or with a negative `sign`, the
 * greatest that becomes one of at most `bound`. */
static pw_term integer_bound(pw_terms *terms, double bound, int sign) {
  bound *= sign;
  mpz_t number, below;
  mpz_init_set_d(number, ceil(bound));
  if (fabs(bound) >= 0x1p53 && bound > -DBL_MAX) {
    mpz_init_set_d(below, nextafter(bound, -INFINITY));
    bisect_conversion(below, number, bound);
    mpz_clear(below);
  }
  if (sign < 0) mpz_neg(number, number);
  pw_term term = pw_term_integer(terms, number);
  mpz_clear(number);
  return term;
}

static pw_term integer_within(pw_terms *terms, pw_term integer, interval range) {
  pw_term low = range.low > -DBL_MAX ? integer_bound(terms, range.low, 1) : PW_NO_TERM;
  pw_term high = range.high < DBL_MAX ? integer_bound(terms, range.high, -1) : PW_NO_TERM;
  if (low && high && at_most(terms, low, high) == PW_FALSE) return PW_FALSE;
  if (low && low == high) return pw_beam_integer_binary(terms, PW_OP_EQUAL, integer, low);
  pw_term above = low ? at_most(terms, low, integer) : PW_TRUE;
  return both(terms, above, high ? at_most(terms, integer, high) : PW_TRUE);
}

/* The integer that a float is, or was converted from; else PW_NO_TERM. */
static pw_term integer_in(pw_terms *terms, pw_term term) {
  pw_term_view view = pw_term_open(terms, term);
  if (view.op == PW_OP_CONSTANT) {
    double number = pw_beam_float_number(terms, term);
    return fabs(number) < 0x1p53 && number == trunc(number)
               ? pw_beam_integer_constant(terms, (int64_t)number)
               : PW_NO_TERM;
  }
  if (view.op != PW_OP_SIGNED_TO_FLOAT && view.op != PW_OP_UNSIGNED_TO_FLOAT) return PW_NO_TERM;
  pw_op extension = view.op == PW_OP_SIGNED_TO_FLOAT ? PW_OP_SIGN_EXTEND : PW_OP_ZERO_EXTEND;
  return pw_term_convert(terms, extension, PW_SORT_INTEGER, view.operands[0]);
}

/* The condition a / b >= bound. The rounded quotient reaches a double when the exact one passes the
 * midpoint below it, and no quotient of two doubles is such a midpoint. That makes it linear. It
 * does not see the rounding of an operand beyond 2^53. */
static pw_term ratio_reaches(pw_terms *terms, pw_term a, pw_term b, double bound) {
  if (bound <= -DBL_MAX) return PW_TRUE;
  mpq_t middle, below;
  mpq_inits(middle, below, NULL);
  bool tiny = fabs(bound) < 0x1p-200;
  if (!tiny) {
    mpq_set_d(middle, bound);
    mpq_set_d(below, nextafter(bound, -INFINITY));
    mpq_add(middle, middle, below);
    mpq_div_2exp(middle, middle, 1);
  }
  pw_term scale = pw_term_integer(terms, mpq_denref(middle));
  pw_term factor = pw_term_integer(terms, mpq_numref(middle));
  mpq_clears(middle, below, NULL);
  pw_term left = pw_beam_integer_binary(terms, PW_OP_MULTIPLY, a, scale);
  pw_term right = pw_beam_integer_binary(terms, PW_OP_MULTIPLY, b, factor);
  pw_term negative =
      pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, b, pw_beam_integer_constant(terms, 0));
  pw_term less = pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, left, right);
  pw_term more = pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, right, left);
  if (bound > 0) return pw_term_if(terms, negative, less, more);
  return pw_term_not(terms, pw_term_if(terms, negative, more, less));
}

static pw_term ratio_within(pw_terms *terms, const pw_term_view *ratio, interval range) {
  pw_term a = integer_in(terms, ratio->operands[0]), b = integer_in(terms, ratio->operands[1]);
  if (!a || !b) return PW_NO_TERM;
  pw_term reaches = ratio_reaches(terms, a, b, range.low);
  if (range.high >= DBL_MAX) return reaches;
  pw_term passes = ratio_reaches(terms, a, b, nextafter(range.high, INFINITY));
  return both(terms, reaches, pw_term_not(terms, passes));
}

static pw_term compare_as_floats(pw_terms *terms, pw_term term, interval range) {
  /* The solver may first guess in real numbers. Compared with infinity, and not with DBL_MAX, an
   * overflow is still one there. */
  if (range.low == -DBL_MAX && range.high == DBL_MAX)
    return pw_term_binary(terms, PW_OP_FLOAT_LESS, pw_term_unary(terms, PW_OP_FLOAT_ABS, term),
                          pw_beam_float_constant(terms, INFINITY));
  pw_term low = pw_beam_float_constant(terms, range.low),
          high = pw_beam_float_constant(terms, range.high);
  if (range.low == range.high) return pw_term_binary(terms, PW_OP_FLOAT_EQUAL, term, low);
  pw_term above =
      isinf(range.low) ? PW_TRUE : pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, low, term);
  if (isinf(range.high)) return above;
  return both(terms, above, pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, term, high));
}

static bool is_empty(interval range) {
  return range.low > range.high || range.low > DBL_MAX || range.high < -DBL_MAX;
}

pw_term pw_beam_float_within(pw_terms *terms, pw_term term, double low, double high) {
  interval range = {low, high};
  step at;
  for (unsigned i = 0; i < PW_TUNED(beam_float_steps) && !is_empty(range); i++) {
    term = pw_beam_float_ignore_zeros(terms, term);
    if (pw_term_op(terms, term) == PW_OP_FLOAT_ABS && range.low <= 0) {
      range.low = -range.high;
      term = pw_term_open(terms, term).operands[0];
    } else if (read_step(terms, term, &at)) {
      range = undo(&at, range);
      term = at.operand;
    } else {
      break;
    }
    /* Operands are finite, so for them the largest double is no bound. */
    if (range.low == -DBL_MAX) range.low = -INFINITY;
    if (range.high == DBL_MAX) range.high = INFINITY;
  }
  if (is_empty(range)) return PW_FALSE;
  pw_term_view view = pw_term_open(terms, term);
  pw_term size_of = view.op == PW_OP_FLOAT_ABS ? integer_in(terms, view.operands[0]) : PW_NO_TERM;
  if (size_of && range.low > 0)
    return pw_term_binary(terms, PW_OP_OR, integer_within(terms, size_of, range),
                          integer_within(terms, size_of, (interval){-range.high, -range.low}));
  pw_term integer = view.op == PW_OP_CONSTANT ? PW_NO_TERM : integer_in(terms, term);
  if (integer) return integer_within(terms, integer, range);
  pw_term linear = view.op == PW_OP_FLOAT_DIVIDE && PW_TUNED(beam_linear_quotients)
                       ? ratio_within(terms, &view, range)
                       : PW_NO_TERM;
  return linear ? linear : compare_as_floats(terms, term, range);
}

#include "lang/beam/number/float_term.h"

#include "lang/beam/number/interval.h"
#include "term/value_float.h"

#include <float.h>
#include <math.h>

/* How many nodes one question may visit, which also caps the recursion. */
enum { MAX_VISITS = 64 };

/* What a trusted integer is believed to stay below. It would take a far larger one to overflow a
 * few operations on floats. */
#define LARGEST_INTEGER 0x1p128

typedef struct survey {
  int visits; /* that are left */
  double largest_integer;
} survey;

/* Bounds on the absolute value of a float that is not 0. */
typedef struct magnitude {
  double least, most;
} magnitude;

pw_term pw_beam_float_constant(pw_terms *terms, double number) {
  return pw_value_term(terms, PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, number));
}

double pw_beam_float_number(const pw_terms *terms, pw_term constant) {
  return pw_value_real(PW_SORT_DOUBLE, pw_value_of(terms, constant));
}

double pw_beam_float_apply(pw_op op, double a, double b) {
  pw_node node = {.op = (uint8_t)op, .sort = PW_SORT_DOUBLE, .from = PW_SORT_DOUBLE};
  pw_value operands[] = {pw_value_from_real(node.from, a), pw_value_from_real(node.from, b)};
  return pw_value_real(node.sort, pw_value_apply_float(NULL, &node, operands));
}

double pw_beam_float_round_toward(const mpz_t integer, bool up) {
  int sign = mpz_sgn(integer);
  double inner = mpz_sizeinbase(integer, 2) > DBL_MAX_EXP ? sign * DBL_MAX : mpz_get_d(integer);
  if (up != (sign > 0) || mpz_cmp_d(integer, inner) == 0) return inner;
  return nextafter(inner, up ? INFINITY : -INFINITY);
}

double pw_beam_float_convert(const mpz_t integer) {
  double size = 0;
  for (size_t i = mpz_size(integer); i-- && isfinite(size);)
    size = ldexp(size, GMP_NUMB_BITS) + (double)mpz_getlimbn(integer, (mp_size_t)i);
  return mpz_sgn(integer) < 0 ? -size : size;
}

/* The least integer that rounds to infinity lies midway between DBL_MAX and the next power of 2. */
pw_term pw_beam_float_fits(pw_terms *terms, pw_term integer) {
  mpz_t limit;
  mpz_init_set_d(limit, DBL_MAX);
  mpz_setbit(limit, DBL_MAX_EXP - DBL_MANT_DIG - 1);
  pw_term below =
      pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, integer, pw_term_integer(terms, limit));
  mpz_neg(limit, limit);
  pw_term above =
      pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, pw_term_integer(terms, limit), integer);
  mpz_clear(limit);
  return pw_term_binary(terms, PW_OP_AND, below, above);
}

pw_term pw_beam_float_from_integer(pw_terms *terms, pw_term integer) {
  pw_term_view view = pw_term_open(terms, integer);
  if (view.op == PW_OP_ZERO_EXTEND)
    return pw_term_convert(terms, PW_OP_UNSIGNED_TO_FLOAT, PW_SORT_DOUBLE, view.operands[0]);
  if (view.op == PW_OP_SIGN_EXTEND) integer = view.operands[0];
  return pw_term_convert(terms, PW_OP_SIGNED_TO_FLOAT, PW_SORT_DOUBLE, integer);
}

pw_term pw_beam_float_absolute_or_zero(pw_terms *terms, pw_term term) {
  pw_term is_zero =
      pw_term_binary(terms, PW_OP_FLOAT_EQUAL, term, pw_beam_float_constant(terms, 0));
  return pw_term_if(terms, is_zero, term, pw_term_unary(terms, PW_OP_FLOAT_ABS, term));
}

pw_term pw_beam_float_ignore_zeros(const pw_terms *terms, pw_term term) {
  pw_term_view choice = pw_term_open(terms, term);
  if (choice.op != PW_OP_IF) return term;
  pw_term_view test = pw_term_open(terms, choice.operands[0]);
  pw_term_view otherwise = pw_term_open(terms, choice.operands[2]);
  bool is_absolute = otherwise.op == PW_OP_FLOAT_ABS &&
                     otherwise.operands[0] == choice.operands[1] && test.op == PW_OP_FLOAT_EQUAL &&
                     test.operands[0] == choice.operands[1] &&
                     pw_term_is_constant(terms, test.operands[1]) &&
                     pw_beam_float_number(terms, test.operands[1]) == 0;
  return is_absolute ? choice.operands[2] : term;
}

static bool is_unbounded(const pw_terms *terms, pw_term integer) {
  return pw_term_sort(terms, integer) == PW_SORT_INTEGER;
}

static magnitude of_result(const pw_terms *terms, pw_term term, survey *state);

static magnitude of_operand(const pw_terms *terms, pw_term term, survey *state) {
  magnitude found = of_result(terms, term, state);
  return (magnitude){fmax(found.least, DBL_TRUE_MIN), fmin(found.most, DBL_MAX)};
}

static magnitude of_arithmetic(const pw_terms *terms, const pw_term_view *view, survey *state) {
  magnitude b = of_operand(terms, view->operands[1], state);
  magnitude a = of_operand(terms, view->operands[0], state);
  if (view->op == PW_OP_FLOAT_MULTIPLY) return (magnitude){a.least * b.least, a.most * b.most};
  if (view->op == PW_OP_FLOAT_DIVIDE) return (magnitude){a.least / b.most, a.most / b.least};
  /* A sum is a multiple of the last place of its smaller operand. */
  return (magnitude){ldexp(fmin(a.least, b.least), -DBL_MANT_DIG), a.most + b.most};
}

/* Rounding is monotonic, so bounds computed in doubles are bounds on what doubles compute. */
static magnitude of_result(const pw_terms *terms, pw_term term, survey *state) {
  pw_term_view view = pw_term_open(terms, pw_beam_float_ignore_zeros(terms, term));
  if (view.op == PW_OP_CONSTANT) {
    double size = fabs(pw_beam_float_number(terms, term));
    return (magnitude){size, size};
  }
  if (view.op == PW_OP_SIGNED_TO_FLOAT || view.op == PW_OP_UNSIGNED_TO_FLOAT)
    return (magnitude){1, is_unbounded(terms, view.operands[0]) ? state->largest_integer
                                                                : LARGEST_INTEGER};
  magnitude unknown = {0, DBL_MAX};
  if (--state->visits < 0) return unknown;
  if (view.op >= PW_OP_FLOAT_ADD) return of_arithmetic(terms, &view, state);
  if (view.op < PW_OP_FLOAT_NEGATE || view.op > PW_OP_FLOAT_ROUND) return unknown;
  magnitude a = of_operand(terms, view.operands[0], state);
  if (view.op == PW_OP_FLOAT_SQRT) return (magnitude){sqrt(a.least), sqrt(a.most)};
  return view.op >= PW_OP_FLOAT_FLOOR ? (magnitude){1, a.most + 1} : a;
}

/* A condition on one operand that keeps a product or quotient finite, given that the other is no
 * larger than we believe. Otherwise an integer of 300 digits would be found to overflow it. */
static pw_term is_harmless(pw_terms *terms, const pw_term_view *result, double largest_integer) {
  bool divides = result->op == PW_OP_FLOAT_DIVIDE;
  if (!divides && result->op != PW_OP_FLOAT_MULTIPLY) return PW_FALSE;
  for (unsigned i = 0; i < (divides ? 1 : 2); i++) {
    survey state = {MAX_VISITS, largest_integer};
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
  survey state = {MAX_VISITS, trusts_integers ? LARGEST_INTEGER : DBL_MAX};
  if (of_result(terms, result, &state).most <= DBL_MAX) return PW_TRUE;
  pw_term_view view = pw_term_open(terms, result);
  pw_term harmless = is_harmless(terms, &view, state.largest_integer);
  return pw_term_binary(terms, PW_OP_OR, harmless,
                        pw_beam_float_within(terms, result, -DBL_MAX, DBL_MAX));
}

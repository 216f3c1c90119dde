#include "lang/beam/ops/bitwise.h"

#include "base/tunables.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/number.h"

#include <gmp.h>

/* A symbolic count shifts up to MAX_SHIFT bits on one path. Each further such range of counts is a
 * decision, so the default depth ends long before FARTHEST_SHIFT. */
enum { WORD_BITS = 64, MAX_SHIFT = 64, FARTHEST_SHIFT = 1 << 14 };

static pw_term power(pw_beam *beam, mp_bitcnt_t exponent) {
  mpz_set_ui(beam->scratch[0], 0);
  mpz_setbit(beam->scratch[0], exponent);
  return pw_term_integer(beam->terms, beam->scratch[0]);
}

static pw_term plus(pw_terms *terms, pw_term a, pw_term b) {
  return pw_term_binary(terms, PW_OP_ADD, a, b);
}

static pw_term is_negative(pw_terms *terms, pw_term integer) {
  return pw_beam_integer_binary(terms, PW_OP_SIGNED_LESS, integer,
                                pw_beam_integer_constant(terms, 0));
}

/* ---- Shifts by a constant ---- */

static pw_term shift_packed_right(pw_terms *terms, const pw_term_view *packed, mp_bitcnt_t count) {
  unsigned width = pw_term_sort(terms, packed->operands[0]);
  if (count >= width && packed->op == PW_OP_ZERO_EXTEND) return pw_beam_integer_constant(terms, 0);
  unsigned low = (unsigned)PW_MIN(count, width - 1);
  return pw_term_convert(terms, packed->op, PW_SORT_INTEGER,
                         pw_term_extract(terms, packed->operands[0], low, width - low));
}

/* Division that rounds down, from the one that truncates. */
static pw_term shift_right(pw_beam *beam, pw_term integer, mp_bitcnt_t count) {
  pw_terms *terms = beam->terms;
  if (!count) return integer;
  pw_term_view view = pw_term_open(terms, integer);
  if (view.op != PW_OP_CONSTANT && pw_beam_is_packed(terms, integer) &&
      pw_term_sort(terms, view.operands[0]) != PW_SORT_BOOL)
    return shift_packed_right(terms, &view, count);
  pw_term divisor = power(beam, count);
  pw_term next = plus(terms, integer, pw_beam_integer_constant(terms, 1));
  pw_term lowered = pw_term_binary(terms, PW_OP_SIGNED_DIVIDE, next, divisor);
  lowered = plus(terms, lowered, pw_beam_integer_constant(terms, -1));
  pw_term plain = pw_term_binary(terms, PW_OP_SIGNED_DIVIDE, integer, divisor);
  return pw_term_if(terms, is_negative(terms, integer), lowered, plain);
}

static pw_term shift_left(pw_beam *beam, pw_term integer, mp_bitcnt_t count) {
  return pw_beam_integer_binary(beam->terms, PW_OP_MULTIPLY, integer, power(beam, count));
}

static pw_beam_value shift_concrete(pw_beam *beam, pw_beam_value a, int64_t count) {
  pw_beam_number_view view;
  mpz_srcptr number = pw_beam_number_read(a, &view);
  if (count > 0 && mpz_sgn(number)) {
    pw_beam_number_limit(beam, (uint64_t)count);
    mpz_mul_2exp(beam->scratch[0], number, (mp_bitcnt_t)count);
  } else {
    mpz_fdiv_q_2exp(beam->scratch[0], number, (mp_bitcnt_t)(count < 0 ? -count : 0));
  }
  return pw_beam_number_result(beam, beam->scratch[0]);
}

/* `direction` is 1 for a shift to the left, and -1 for one to the right. */
static pw_beam_value shift_by_constant(pw_beam *beam, pw_beam_value a, pw_beam_value b,
                                       int direction) {
  pw_beam_value zero = pw_beam_small(0);
  int64_t count = pw_beam_is_small(b)                 ? pw_beam_small_number(b)
                  : pw_beam_number_order(b, zero) < 0 ? PW_BEAM_SMALL_MIN
                                                      : PW_BEAM_SMALL_MAX;
  count *= direction;
  if (!pw_beam_is_term(a)) return shift_concrete(beam, a, count);
  if (count > PW_BEAM_MAX_INTEGER_BITS) {
    bool is_zero = pw_beam_branch(beam, pw_beam_number_equal(beam, a, zero));
    return shift_concrete(beam, pw_beam_small(!is_zero), count);
  }
  mp_bitcnt_t distance = (mp_bitcnt_t)PW_MIN(count < 0 ? -count : count, PW_BEAM_MAX_INTEGER_BITS);
  if (distance > WORD_BITS) pw_beam_charge(beam, distance / WORD_BITS);
  return pw_beam_number_from_term(beam, count < 0 ? shift_right(beam, pw_beam_as_term(a), distance)
                                                  : shift_left(beam, pw_beam_as_term(a), distance));
}

/* ---- Shifts by a symbolic count, which is in 0..MAX_SHIFT ---- */

static pw_term shift_packed(pw_terms *terms, pw_term integer, pw_term count, bool left) {
  if (!pw_beam_is_packed(terms, integer) || !pw_beam_is_packed(terms, count)) return PW_NO_TERM;
  pw_signed_wide farthest = PW_MAX(PW_MIN(pw_beam_interval_of(terms, count).high, MAX_SHIFT), 0);
  pw_beam_interval factor = {0, (pw_signed_wide)1 << (left ? farthest : 0)};
  pw_beam_interval range =
      pw_beam_interval_apply(PW_OP_MULTIPLY, pw_beam_interval_of(terms, integer), factor);
  if (!pw_beam_interval_is_bounded(range)) return PW_NO_TERM;
  unsigned width = PW_MAX(pw_beam_interval_width(range), 8U);
  pw_op op = left ? PW_OP_SHIFT_LEFT : range.low < 0 ? PW_OP_SHIFT_RIGHT_SIGNED : PW_OP_SHIFT_RIGHT;
  pw_term bits = pw_term_extract(terms, integer, 0, width);
  bits = pw_term_binary(terms, op, bits, pw_term_extract(terms, count, 0, width));
  return pw_beam_packed_from_bits(terms, bits, range);
}

static pw_term shift_by_cases(pw_beam *beam, pw_term integer, pw_term count, bool left) {
  pw_terms *terms = beam->terms;
  pw_term result = shift_packed(terms, integer, count, left);
  if (result) return result;
  for (int distance = MAX_SHIFT; distance >= 0; distance--) {
    pw_term shifted = left ? shift_left(beam, integer, (mp_bitcnt_t)distance)
                           : shift_right(beam, integer, (mp_bitcnt_t)distance);
    pw_term is_it = pw_beam_integer_binary(terms, PW_OP_EQUAL, count,
                                           pw_beam_integer_constant(terms, distance));
    if (is_it != PW_FALSE) result = result ? pw_term_if(terms, is_it, shifted, result) : shifted;
  }
  return result ? result : integer;
}

/* Whether nothing but the sign is left of the integer, or will be however it is shifted. */
static bool is_spent(pw_beam *beam, pw_beam_value integer, int direction) {
  pw_beam_interval range = pw_beam_interval_of(beam->terms, pw_beam_number_term(beam, integer));
  return range.high <= 0 && range.low >= (direction < 0 ? -1 : 0);
}

static pw_beam_value shift(pw_beam *beam, pw_beam_value a, pw_beam_value b, int direction) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS(INTEGER), &a, &b);
  if (a == pw_beam_small(0)) return a;
  if (!pw_beam_is_term(b)) return shift_by_constant(beam, a, b, direction);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, pw_beam_number_less(beam, b, pw_beam_small(0)))) {
    b = pw_beam_number_negate(beam, b);
    direction = -direction;
  }
  for (int64_t base = 0; base < FARTHEST_SHIFT; base += MAX_SHIFT) {
    pw_beam_value start = shift_by_constant(beam, a, pw_beam_small(base), direction);
    if (is_spent(beam, start, direction)) return start;
    if (pw_beam_decision_branch(
            decision, pw_beam_number_less(beam, b, pw_beam_small(base + MAX_SHIFT + 1)))) {
      pw_beam_value rest = pw_beam_number_subtract(beam, b, pw_beam_small(base));
      return pw_beam_number_from_term(beam, shift_by_cases(beam, pw_beam_number_term(beam, start),
                                                           pw_beam_number_term(beam, rest),
                                                           direction > 0));
    }
    if (base) decision = pw_beam_decision_open(beam);
  }
  return shift_by_constant(beam, a, pw_beam_sample_value(beam, b, "a shift by thousands of bits"),
                           direction);
}

pw_beam_value pw_beam_number_bsl(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return shift(beam, a, b, 1);
}
pw_beam_value pw_beam_number_bsr(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return shift(beam, a, b, -1);
}

/* ---- And, or and exclusive or ---- */

/* The integer modulo 2^bits, written in a form from which interval analysis sees that it is not
 * negative. */
static pw_term low_part(pw_beam *beam, pw_term integer, mp_bitcnt_t bits) {
  pw_terms *terms = beam->terms;
  pw_term modulus = power(beam, bits);
  pw_term rest = pw_term_binary(terms, PW_OP_SIGNED_REMAINDER, integer, modulus);
  if (is_negative(terms, integer) == PW_FALSE) return rest;
  return pw_term_binary(terms, PW_OP_SIGNED_REMAINDER, plus(terms, rest, modulus), modulus);
}

/* Whether to apply the mask in bit-vectors. Each run of ones would otherwise be a division, and Z3
 * cannot reason about many. A value computed from such a mask is masked in bit-vectors too. */
static bool suits_bits(const pw_terms *terms, pw_term integer, pw_beam_value mask) {
  int64_t ones = pw_beam_is_small(mask) ? pw_beam_small_number(mask) : 0;
  pw_term_view view = pw_term_open(terms, integer);
  bool has_bits = view.op == PW_OP_SUBTRACT && !pw_term_is_constant(terms, view.operands[1]) &&
                  pw_beam_is_packed(terms, view.operands[1]);
  return ones > 0 && (has_bits || __builtin_popcountll((uint64_t)(ones & ~(ones << 1))) >
                                      PW_TUNED(beam_mask_runs));
}

/* The sum of the fields that the mask's runs of ones select. */
static pw_term and_constant(pw_beam *beam, pw_term integer, pw_beam_value mask) {
  pw_terms *terms = beam->terms;
  pw_beam_number_view view;
  mpz_srcptr ones = pw_beam_number_read(mask, &view);
  if (suits_bits(terms, integer, mask)) {
    unsigned width = (unsigned)mpz_sizeinbase(ones, 2);
    pw_term bits = pw_term_binary(
        terms, PW_OP_AND,
        pw_beam_number_low_bits(beam, pw_beam_number_from_term(beam, integer), width),
        pw_beam_number_low_bits(beam, mask, width));
    return pw_term_convert(terms, PW_OP_ZERO_EXTEND, PW_SORT_INTEGER, bits);
  }
  const mp_bitcnt_t never = ~(mp_bitcnt_t)0;
  pw_term sum = pw_beam_integer_constant(terms, 0);
  for (mp_bitcnt_t low = mpz_scan1(ones, 0); low != never;) {
    mp_bitcnt_t high = mpz_scan0(ones, low);
    pw_beam_charge(beam, 1 + low / WORD_BITS);
    pw_term field = shift_right(beam, integer, low);
    if (high != never) field = low_part(beam, field, high - low);
    sum = plus(terms, sum, pw_term_binary(terms, PW_OP_MULTIPLY, field, power(beam, low)));
    low = high == never ? never : mpz_scan1(ones, high);
  }
  return sum;
}

/* How many of the integer's low bits are sure to be 0. */
static unsigned low_zeros(const pw_terms *terms, pw_term integer, unsigned depth) {
  pw_term_view view = pw_term_open(terms, integer);
  if (view.op == PW_OP_CONSTANT) {
    uint64_t bits = pw_term_bits(terms, integer);
    return bits ? (unsigned)__builtin_ctzll(bits) : WORD_BITS;
  }
  if (!depth || (view.op != PW_OP_ADD && view.op != PW_OP_MULTIPLY)) return 0;
  unsigned a = low_zeros(terms, view.operands[0], depth - 1);
  unsigned b = low_zeros(terms, view.operands[1], depth - 1);
  return view.op == PW_OP_ADD ? PW_MIN(a, b) : a + b;
}

static bool fits_below(const pw_terms *terms, pw_term field, pw_term other) {
  pw_beam_interval range = pw_beam_interval_of(terms, field);
  return range.low >= 0 && pw_beam_interval_is_bounded(range) &&
         pw_beam_interval_width(range) <= low_zeros(terms, other, PW_TUNED(beam_zero_bits_depth));
}

/* Each operator in terms of `common`, which is a band b: a bor b is a + b - common, and a bxor b is
 * a + b - 2 * common. */
static pw_term from_common(pw_terms *terms, pw_op op, pw_term a, pw_term b, pw_term common) {
  if (op == PW_OP_AND) return common;
  if (op == PW_OP_XOR)
    common = pw_term_binary(terms, PW_OP_MULTIPLY, common, pw_beam_integer_constant(terms, 2));
  return pw_term_binary(terms, PW_OP_SUBTRACT, plus(terms, a, b), common);
}

/* Whether the mask is a bignum with too many runs of ones for divisions. */
static bool is_intricate(pw_beam_value mask) {
  pw_beam_number_view view;
  mpz_srcptr ones = pw_beam_number_read(mask, &view);
  mp_bitcnt_t at = mpz_scan1(ones, 0);
  for (int runs = 0; runs < PW_TUNED(beam_mask_runs) && ~at; runs++) {
    at = mpz_scan0(ones, at);
    if (~at) at = mpz_scan1(ones, at);
  }
  return !pw_beam_is_small(mask) && ~at;
}

/* `a` is symbolic. The solver's own operator on integers is the slowest form, so it comes last. */
static pw_term combine_terms(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  pw_terms *terms = beam->terms;
  pw_term x = pw_beam_as_term(a), y = pw_beam_number_term(beam, b),
          zero = pw_beam_integer_constant(terms, 0);
  if (x == y) return op == PW_OP_XOR ? zero : x;
  bool packed = pw_beam_is_packed(terms, x) && pw_beam_is_packed(terms, y);
  pw_term result = packed ? pw_beam_packed_compute(terms, op, x, y) : PW_NO_TERM;
  if (result) return result;
  if (fits_below(terms, x, y) || fits_below(terms, y, x)) return from_common(terms, op, x, y, zero);
  bool is_bitwise = pw_op_is_bitwise(pw_term_op(terms, x));
  if (!pw_beam_is_term(b) && !is_bitwise && !is_intricate(b))
    return from_common(terms, op, x, y, and_constant(beam, x, b));
  result = pw_beam_is_term(b) ? pw_beam_packed_compute(terms, op, x, y) : PW_NO_TERM;
  return result ? result : pw_term_binary(terms, op, x, y);
}

static pw_beam_value combine(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  pw_beam_number_operands(beam, PW_BEAM_KINDS(INTEGER), &a, &b);
  if (pw_beam_is_term(a)) return pw_beam_number_from_term(beam, combine_terms(beam, op, a, b));
  if (pw_beam_is_term(b)) return pw_beam_number_from_term(beam, combine_terms(beam, op, b, a));
  pw_beam_number_view left, right;
  (op == PW_OP_AND ? mpz_and
   : op == PW_OP_OR
       ? mpz_ior
       : mpz_xor)(beam->scratch[0], pw_beam_number_read(a, &left), pw_beam_number_read(b, &right));
  return pw_beam_number_result(beam, beam->scratch[0]);
}

pw_beam_value pw_beam_number_band(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return combine(beam, PW_OP_AND, a, b);
}

pw_beam_value pw_beam_number_bor(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return combine(beam, PW_OP_OR, a, b);
}

pw_beam_value pw_beam_number_bxor(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  return combine(beam, PW_OP_XOR, a, b);
}

pw_beam_value pw_beam_number_bnot(pw_beam *beam, pw_beam_value a) {
  if (!pw_beam_is(beam, a, PW_BEAM_KINDS(INTEGER))) pw_beam_badarith(beam);
  return pw_beam_number_subtract(beam, pw_beam_small(-1), a);
}

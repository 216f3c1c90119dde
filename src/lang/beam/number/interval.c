#include "lang/beam/number/interval.h"

#include "base/tunables.h"

#include <gmp.h>

typedef pw_signed_wide wide;

typedef struct reader {
  const pw_terms *terms;
  int visits;
} reader;

#define EVERYTHING ((pw_beam_interval){-PW_BEAM_INTERVAL_INFINITY, PW_BEAM_INTERVAL_INFINITY})

static wide power(unsigned bits) { return (wide)1 << PW_MIN(bits, PW_BEAM_INTERVAL_BITS); }

/* Saturates both ends. Moving an end outwards keeps it a bound. */
static pw_beam_interval clamp(wide low, wide high) {
  return (pw_beam_interval){
      PW_MIN(PW_MAX(low, -PW_BEAM_INTERVAL_INFINITY), PW_BEAM_INTERVAL_INFINITY - 1),
      PW_MAX(PW_MIN(high, PW_BEAM_INTERVAL_INFINITY), 1 - PW_BEAM_INTERVAL_INFINITY)};
}

pw_beam_interval pw_beam_interval_union(pw_beam_interval a, pw_beam_interval b) {
  return (pw_beam_interval){PW_MIN(a.low, b.low), PW_MAX(a.high, b.high)};
}

static unsigned bit_length(wide number) {
  uint64_t high = (uint64_t)(number >> 64), low = (uint64_t)number;
  if (high) return 128U - (unsigned)__builtin_clzll(high);
  return low ? 64U - (unsigned)__builtin_clzll(low) : 0;
}

unsigned pw_beam_interval_width(pw_beam_interval range) {
  if (range.low >= 0) return PW_MAX(bit_length(range.high), 1U);
  return 1 + bit_length(PW_MAX(~range.low, range.high));
}

static pw_beam_interval whole(unsigned width, bool is_signed) {
  if (width > PW_BEAM_INTERVAL_BITS)
    return is_signed ? EVERYTHING : (pw_beam_interval){0, PW_BEAM_INTERVAL_INFINITY};
  return is_signed
             ? (pw_beam_interval){-power(width - 1), power(width - 1) - 1}
             : (pw_beam_interval){0, width == PW_BEAM_INTERVAL_BITS ? PW_BEAM_INTERVAL_INFINITY
                                                                    : power(width) - 1};
}

static pw_beam_interval negated(pw_beam_interval range) {
  return (pw_beam_interval){-range.high, -range.low};
}

static pw_beam_interval sum(pw_beam_interval a, pw_beam_interval b) {
  return clamp(PW_MIN(a.low, b.low) == -PW_BEAM_INTERVAL_INFINITY ? -PW_BEAM_INTERVAL_INFINITY
                                                                  : a.low + b.low,
               PW_MAX(a.high, b.high) == PW_BEAM_INTERVAL_INFINITY ? PW_BEAM_INTERVAL_INFINITY
                                                                   : a.high + b.high);
}

/* Saturates. __builtin_mul_overflow would need a runtime library that clang does not link. */
static wide times(wide a, wide b) {
  if (!a || !b) return 0;
  if (bit_length(a < 0 ? -a : a) + bit_length(b < 0 ? -b : b) <= PW_BEAM_INTERVAL_BITS + 2)
    return a * b;
  return (a < 0) == (b < 0) ? PW_BEAM_INTERVAL_INFINITY : -PW_BEAM_INTERVAL_INFINITY;
}

static pw_beam_interval product(pw_beam_interval a, pw_beam_interval b) {
  wide p = times(a.low, b.low), q = times(a.low, b.high);
  wide r = times(a.high, b.low), s = times(a.high, b.high);
  return clamp(PW_MIN(PW_MIN(p, q), PW_MIN(r, s)), PW_MAX(PW_MAX(p, q), PW_MAX(r, s)));
}

static pw_beam_interval quotient(pw_beam_interval a, pw_beam_interval b) {
  if (b.low < 0) return pw_beam_interval_union(a, negated(a));
  wide least = PW_MAX(b.low, 1);
  return (pw_beam_interval){a.low == -PW_BEAM_INTERVAL_INFINITY ? a.low : PW_MIN(a.low / least, 0),
                            a.high == PW_BEAM_INTERVAL_INFINITY ? a.high
                                                                : PW_MAX(a.high / least, 0)};
}

static pw_beam_interval rest(pw_beam_interval a, pw_beam_interval b) {
  wide most = pw_beam_interval_is_bounded(b) ? PW_MAX(PW_MAX(-b.low, b.high), 1) - 1
                                             : PW_BEAM_INTERVAL_INFINITY;
  return (pw_beam_interval){PW_MIN(PW_MAX(a.low, -most), 0), PW_MAX(PW_MIN(a.high, most), 0)};
}

static pw_beam_interval bitwise(pw_op op, pw_beam_interval a, pw_beam_interval b) {
  if (op == PW_OP_AND && (a.low >= 0 || b.low >= 0))
    return (pw_beam_interval){0, a.low < 0 ? b.high : b.low < 0 ? a.high : PW_MIN(a.high, b.high)};
  pw_beam_interval both = pw_beam_interval_union(a, b);
  return pw_beam_interval_is_bounded(both) ? whole(pw_beam_interval_width(both), both.low < 0)
                                           : EVERYTHING;
}

pw_beam_interval pw_beam_interval_apply(pw_op op, pw_beam_interval a, pw_beam_interval b) {
  switch (op) {
  case PW_OP_ADD: return sum(a, b);
  case PW_OP_SUBTRACT: return sum(a, negated(b));
  case PW_OP_MULTIPLY: return product(a, b);
  case PW_OP_SIGNED_DIVIDE:
  case PW_OP_UNSIGNED_DIVIDE: return quotient(a, b);
  case PW_OP_SIGNED_REMAINDER:
  case PW_OP_UNSIGNED_REMAINDER: return rest(a, b);
  case PW_OP_AND:
  case PW_OP_OR:
  case PW_OP_XOR: return bitwise(op, a, b);
  default: return EVERYTHING;
  }
}

static pw_beam_interval read_integer(reader *self, pw_term term);

/* A bit-vector's interval once it is given a signedness. */
static pw_beam_interval read_as(reader *self, pw_term term, bool is_signed) {
  pw_sort sort = pw_term_sort(self->terms, term);
  if (sort == PW_SORT_INTEGER) return read_integer(self, term);
  pw_beam_interval all = whole(PW_MAX(sort, 1U), is_signed);
  if (sort == PW_SORT_BOOL || sort >= PW_BEAM_INTERVAL_BITS) return all;
  pw_beam_interval range = read_integer(self, term);
  if (!pw_beam_interval_is_bounded(range)) return all;
  wide low = ((range.low - all.low) & (power(sort) - 1)) + all.low;
  wide high = low + (range.high - range.low);
  return high <= all.high ? (pw_beam_interval){low, high} : all;
}

static pw_beam_interval read_constant(const pw_terms *terms, pw_term term) {
  pw_sort sort = pw_term_sort(terms, term);
  if (sort != PW_SORT_INTEGER) {
    wide bits = (wide)pw_term_wide_bits(terms, term);
    if (bits >> (sort - 1)) bits -= power(sort);
    return (pw_beam_interval){bits, bits};
  }
  mpz_t number;
  mpz_init(number);
  pw_term_get_integer(terms, term, number);
  wide size = PW_BEAM_INTERVAL_INFINITY;
  if (mpz_sizeinbase(number, 2) <= PW_BEAM_INTERVAL_BITS)
    size = (wide)mpz_getlimbn(number, 1) << 64 | mpz_getlimbn(number, 0);
  if (mpz_sgn(number) < 0) size = -size;
  mpz_clear(number);
  return clamp(size, size);
}

static pw_beam_interval read_table(const pw_terms *terms, pw_table table) {
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(terms, table, &count);
  uint64_t most = 0;
  for (size_t i = 0; i < count; i++) most = PW_MAX(most, cells[i]);
  return (pw_beam_interval){0, most};
}

static pw_beam_interval read_binary(reader *self, const pw_term_view *view) {
  bool modular = view->op <= PW_OP_MULTIPLY;
  bool is_signed = view->op == PW_OP_SIGNED_DIVIDE || view->op == PW_OP_SIGNED_REMAINDER;
  /* The right operand is usually the shallow one. It goes first, and the left gets the visits that
   * remain. */
  pw_beam_interval b =
      modular ? read_integer(self, view->operands[1]) : read_as(self, view->operands[1], is_signed);
  pw_beam_interval a =
      modular ? read_integer(self, view->operands[0]) : read_as(self, view->operands[0], is_signed);
  return pw_beam_interval_apply(view->op, a, b);
}

/* For a bit-vector, an interval that holds its value modulo 2^width. Divisors are taken not to be
 * 0. */
static pw_beam_interval read_integer(reader *self, pw_term term) {
  pw_term_view view = pw_term_open(self->terms, term);
  if (view.op == PW_OP_CONSTANT) return read_constant(self->terms, term);
  pw_beam_interval unknown = view.sort == PW_SORT_INTEGER ? EVERYTHING : whole(view.sort, false);
  if (--self->visits < 0) return unknown;
  switch (view.op) {
  case PW_OP_ZERO_EXTEND: return read_as(self, view.operands[0], false);
  case PW_OP_SIGN_EXTEND: return read_as(self, view.operands[0], true);
  case PW_OP_NEGATE: return negated(read_integer(self, view.operands[0]));
  case PW_OP_LOOKUP: return read_table(self->terms, view.detail);
  case PW_OP_IF: {
    pw_beam_interval then = read_integer(self, view.operands[1]);
    return pw_beam_interval_union(then, read_integer(self, view.operands[2]));
  }
  default: return view.op >= PW_OP_ADD && view.op <= PW_OP_XOR ? read_binary(self, &view) : unknown;
  }
}

pw_beam_interval pw_beam_interval_of(const pw_terms *terms, pw_term integer) {
  reader self = {terms, PW_TUNED(beam_interval_visits)};
  return read_integer(&self, integer);
}

bool pw_beam_is_packed(const pw_terms *terms, pw_term integer) {
  pw_op op = pw_term_op(terms, integer);
  return op == PW_OP_CONSTANT || op == PW_OP_ZERO_EXTEND || op == PW_OP_SIGN_EXTEND;
}

pw_term pw_beam_packed_from_bits(pw_terms *terms, pw_term bits, pw_beam_interval range) {
  return pw_term_convert(terms, range.low < 0 ? PW_OP_SIGN_EXTEND : PW_OP_ZERO_EXTEND,
                         PW_SORT_INTEGER, bits);
}

static pw_term at_width(pw_terms *terms, pw_op op, pw_term a, pw_term b, unsigned width) {
  pw_term left = pw_term_extract(terms, a, 0, width);
  return pw_term_binary(terms, op, left, pw_term_extract(terms, b, 0, width));
}

pw_term pw_beam_packed_compute(pw_terms *terms, pw_op op, pw_term a, pw_term b) {
  pw_beam_interval left = pw_beam_interval_of(terms, a), right = pw_beam_interval_of(terms, b);
  pw_beam_interval range = pw_beam_interval_apply(op, left, right);
  /* A division needs all the bits of its operands. The other operators need only as many as the
   * result has. */
  if (op == PW_OP_SIGNED_DIVIDE || op == PW_OP_SIGNED_REMAINDER) {
    range = pw_beam_interval_union(range, pw_beam_interval_union(left, right));
    if (range.low >= 0)
      op = op == PW_OP_SIGNED_DIVIDE ? PW_OP_UNSIGNED_DIVIDE : PW_OP_UNSIGNED_REMAINDER;
  }
  if (!pw_beam_interval_is_bounded(range)) return PW_NO_TERM;
  return pw_beam_packed_from_bits(terms, at_width(terms, op, a, b, pw_beam_interval_width(range)),
                                  range);
}

static pw_term compare(pw_terms *terms, pw_op op, pw_term a, pw_term b) {
  pw_op left_op = pw_term_op(terms, a), right_op = pw_term_op(terms, b);
  if (left_op == PW_OP_VARIABLE || right_op == PW_OP_VARIABLE) return PW_NO_TERM;
  pw_beam_interval left = pw_beam_interval_of(terms, a), right = pw_beam_interval_of(terms, b);
  if (left.high < right.low) return pw_term_bool(op == PW_OP_SIGNED_LESS);
  if (left.low > right.high || (op == PW_OP_SIGNED_LESS && left.low == right.high)) return PW_FALSE;
  /* The term builder narrows the other pairs of packed operands by itself. */
  bool mixed = (left_op == PW_OP_ZERO_EXTEND && right_op == PW_OP_SIGN_EXTEND) ||
               (left_op == PW_OP_SIGN_EXTEND && right_op == PW_OP_ZERO_EXTEND);
  pw_beam_interval both =
      pw_beam_interval_union(pw_beam_interval_union(left, right), (pw_beam_interval){-1, 0});
  return mixed && pw_beam_interval_is_bounded(both)
             ? at_width(terms, op, a, b, pw_beam_interval_width(both))
             : PW_NO_TERM;
}

pw_term pw_beam_integer_binary(pw_terms *terms, pw_op op, pw_term a, pw_term b) {
  pw_term result = PW_NO_TERM;
  if (op >= PW_OP_EQUAL)
    result = compare(terms, op, a, b);
  else if (PW_TUNED(beam_packs_integers) && pw_beam_is_packed(terms, a) &&
           pw_beam_is_packed(terms, b))
    result = pw_beam_packed_compute(terms, op, a, b);
  return result ? result : pw_term_binary(terms, op, a, b);
}

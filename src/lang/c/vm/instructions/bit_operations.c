#include "lang/c/vm/instructions/bit_operations.h"

#include "lang/c/vm/core/values.h"

static unsigned count_ones(pw_wide bits) {
  return (unsigned)(__builtin_popcountll((uint64_t)bits) +
                    __builtin_popcountll((uint64_t)(bits >> 64)));
}

static unsigned significant_bits(pw_wide bits) {
  if (bits >> 64) return 128 - (unsigned)__builtin_clzll((uint64_t)(bits >> 64));
  return bits ? 64 - (unsigned)__builtin_clzll((uint64_t)bits) : 0;
}

static pw_wide reverse(pw_wide bits, unsigned width, unsigned unit) {
  pw_wide reversed = 0;
  for (unsigned done = 0; done < width; done += unit, bits >>= unit)
    reversed = reversed << unit | (bits & ((1U << unit) - 1));
  return reversed;
}

pw_wide pw_c_bits_value(pw_c_bits operation, pw_sort width, const pw_wide in[3]) {
  unsigned count = (unsigned)(in[2] % width);
  pw_wide product;
  switch (operation) {
  case PW_C_SWAP_BYTES: return reverse(in[0], width, 8);
  case PW_C_REVERSE_BITS: return reverse(in[0], width, 1);
  case PW_C_COUNT_ONES: return count_ones(in[0]);
  case PW_C_LEADING_ZEROS: return width - significant_bits(in[0]);
  case PW_C_TRAILING_ZEROS: return in[0] ? count_ones(~in[0] & (in[0] - 1)) : width;
  case PW_C_FUNNEL_LEFT: return count ? in[0] << count | in[1] >> (width - count) : in[0];
  case PW_C_FUNNEL_RIGHT: return count ? in[0] << (width - count) | in[1] >> count : in[1];
  default:
    return __builtin_mul_overflow(in[0], in[1], &product) || significant_bits(product) > width
               ? ~(pw_wide)0
               : 0;
  }
}

static pw_term reverse_term(pw_terms *terms, pw_term bits, unsigned width, unsigned unit) {
  pw_term reversed = pw_term_extract(terms, bits, 0, unit);
  for (unsigned low = unit; low < width; low += unit)
    reversed =
        pw_term_binary(terms, PW_OP_CONCAT, reversed, pw_term_extract(terms, bits, low, unit));
  return reversed;
}

static pw_term count_ones_term(pw_terms *terms, pw_term bits, pw_sort width) {
  pw_term total = pw_term_constant(terms, width, 0);
  for (unsigned i = 0; i < width; i++)
    total = pw_term_binary(
        terms, PW_OP_ADD, total,
        pw_term_convert(terms, PW_OP_ZERO_EXTEND, width, pw_term_extract(terms, bits, i, 1)));
  return total;
}

static pw_term count_zeros_term(pw_terms *terms, pw_term bits, pw_sort width, bool leading) {
  pw_term count = pw_term_constant(terms, width, width);
  for (unsigned zeros = width; zeros--;) {
    pw_term bit = pw_term_extract(terms, bits, leading ? width - 1 - zeros : zeros, 1);
    count = pw_term_if(terms, pw_c_coerce(terms, bit, PW_SORT_BOOL),
                       pw_term_constant(terms, width, zeros), count);
  }
  return count;
}

/* A term shifted by its whole width is 0, so a count of 0 needs no case of its own. */
static pw_term funnel_term(pw_terms *terms, const pw_term in[3], pw_sort width, bool left) {
  pw_term whole = pw_term_constant(terms, width, width);
  pw_term count = pw_term_binary(terms, PW_OP_UNSIGNED_REMAINDER, in[2], whole);
  pw_term rest = pw_term_binary(terms, PW_OP_SUBTRACT, whole, count);
  pw_term high = pw_term_binary(terms, PW_OP_SHIFT_LEFT, in[0], left ? count : rest);
  return pw_term_binary(terms, PW_OP_OR, high,
                        pw_term_binary(terms, PW_OP_SHIFT_RIGHT, in[1], left ? rest : count));
}

/* Dividing by zero gives all ones, which nothing exceeds. */
static pw_term product_overflows_term(pw_terms *terms, const pw_term in[3], pw_sort width) {
  pw_term most = pw_term_wide(terms, width, pw_c_unsigned(width, -1));
  bool swap = pw_term_is_constant(terms, in[0]);
  return pw_term_binary(terms, PW_OP_UNSIGNED_LESS,
                        pw_term_binary(terms, PW_OP_UNSIGNED_DIVIDE, most, in[!swap]), in[swap]);
}

pw_term pw_c_bits_term(pw_terms *terms, pw_c_bits operation, pw_sort width, const pw_term in[3]) {
  switch (operation) {
  case PW_C_SWAP_BYTES: return reverse_term(terms, in[0], width, 8);
  case PW_C_REVERSE_BITS: return reverse_term(terms, in[0], width, 1);
  case PW_C_COUNT_ONES: return count_ones_term(terms, in[0], width);
  case PW_C_LEADING_ZEROS: return count_zeros_term(terms, in[0], width, true);
  case PW_C_TRAILING_ZEROS: return count_zeros_term(terms, in[0], width, false);
  case PW_C_FUNNEL_LEFT: return funnel_term(terms, in, width, true);
  case PW_C_FUNNEL_RIGHT: return funnel_term(terms, in, width, false);
  default: return product_overflows_term(terms, in, width);
  }
}

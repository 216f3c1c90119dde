#include "term/value_apply.h"

#include "term/value_float.h"
#include "term/value_integer.h"

#include <assert.h>

static inline pw_signed_wide as_signed(pw_wide bits, unsigned width) {
  if (width <= 64) return pw_bits_signed((uint64_t)bits, width);
  return (pw_signed_wide)(bits << (PW_MAX_WIDTH - width)) >> (PW_MAX_WIDTH - width);
}

static pw_wide divide(pw_wide a, pw_wide b, bool remainder) {
  if (!b) return remainder ? a : ~(pw_wide)0;
  if (!((a | b) >> 64)) return remainder ? (uint64_t)a % (uint64_t)b : (uint64_t)a / (uint64_t)b;
  return remainder ? a % b : a / b;
}

static pw_wide divide_signed(pw_signed_wide a, pw_signed_wide b, bool remainder) {
  pw_wide result =
      divide(a < 0 ? -(pw_wide)a : (pw_wide)a, b < 0 ? -(pw_wide)b : (pw_wide)b, remainder);
  bool negative = remainder ? a < 0 : (a < 0) != (b < 0);
  return negative ? -result : result;
}

static bool fits(pw_op op, pw_signed_wide a, pw_signed_wide b, unsigned width) {
  pw_signed_wide result = 0;
  bool overflows = op == PW_OP_ADD_FITS        ? __builtin_add_overflow(a, b, &result)
                   : op == PW_OP_SUBTRACT_FITS ? __builtin_sub_overflow(a, b, &result)
                                               : __builtin_mul_overflow(a, b, &result);
  return !overflows && as_signed((pw_wide)result, width) == result;
}

static uint64_t look_up(const pw_terms *terms, pw_table table, pw_wide index) {
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(terms, table, &count);
  return index < count ? cells[(size_t)index] : 0;
}

/* The result, before it is cut to its width. Inlined, it uses no wide arithmetic for narrow values.
 */
__attribute__((always_inline)) static inline pw_wide
apply_bits(const pw_terms *terms, const pw_node *node, pw_wide a, pw_wide b) {
  unsigned width = node->from ? node->from : 1;
  switch (node->op) {
  case PW_OP_LOOKUP: return look_up(terms, node->words[1], a);
  case PW_OP_NOT: return ~a;
  case PW_OP_NEGATE: return -a;
  case PW_OP_ZERO_EXTEND: return a;
  case PW_OP_SIGN_EXTEND: return (pw_wide)as_signed(a, width);
  case PW_OP_EXTRACT: return a >> node->words[1];
  case PW_OP_ADD: return a + b;
  case PW_OP_SUBTRACT: return a - b;
  case PW_OP_MULTIPLY: return a * b;
  case PW_OP_SIGNED_DIVIDE: return divide_signed(as_signed(a, width), as_signed(b, width), false);
  case PW_OP_SIGNED_REMAINDER: return divide_signed(as_signed(a, width), as_signed(b, width), true);
  case PW_OP_UNSIGNED_DIVIDE: return divide(a, b, false);
  case PW_OP_UNSIGNED_REMAINDER: return divide(a, b, true);
  case PW_OP_AND: return a & b;
  case PW_OP_OR: return a | b;
  case PW_OP_XOR: return a ^ b;
  case PW_OP_SHIFT_LEFT: return b < width ? a << b : 0;
  case PW_OP_SHIFT_RIGHT: return b < width ? a >> b : 0;
  case PW_OP_SHIFT_RIGHT_SIGNED:
    return (pw_wide)(as_signed(a, width) >> (b < width ? b : width - 1));
  case PW_OP_CONCAT: return a << (node->sort - width) | b;
  case PW_OP_EQUAL: return a == b;
  case PW_OP_SIGNED_LESS: return as_signed(a, width) < as_signed(b, width);
  case PW_OP_UNSIGNED_LESS: return a < b;
  default: return fits(node->op, as_signed(a, width), as_signed(b, width), width);
  }
}

pw_value pw_value_apply(pw_terms *terms, const pw_node *node, const pw_value *operands) {
  assert(node->op > PW_OP_VARIABLE && node->op < PW_OP_COUNT);
  if (node->op == PW_OP_IF) return operands[operands[0].bits ? 1 : 2];
  pw_value second = pw_term_ops[node->op].arity > 1 ? operands[1] : (pw_value){0};
  if (node->sort <= 64 && node->from <= 64) {
    uint64_t bits = (uint64_t)apply_bits(terms, node, operands[0].bits, second.bits);
    return (pw_value){bits & pw_sort_mask(node->sort), PW_NO_TERM};
  }
  if (pw_sort_is_float(node->sort) || pw_sort_is_float(node->from))
    return pw_value_apply_float(terms, node, operands);
  if (node->sort == PW_SORT_INTEGER || node->from == PW_SORT_INTEGER)
    return pw_value_apply_integer(terms, node, operands);
  return pw_value_from_wide(
      terms, node->sort,
      apply_bits(terms, node, pw_value_wide(terms, operands[0]), pw_value_wide(terms, second)));
}

#define EACH(value)                                                                                \
  for (size_t i = 0; i < count; i++) results[i] = (uint64_t)(value)&mask;                          \
  return

/* Each common operator has its own loop, which the compiler can vectorize. */
// NOLINTNEXTLINE(readability-function-cognitive-complexity)
void pw_value_apply_many(pw_terms *terms, const pw_node *node, const uint64_t *const *operands,
                         size_t count, uint64_t *restrict results) {
  unsigned arity = pw_term_ops[node->op].arity, width = node->from ? node->from : 1;
  const uint64_t *a = operands[0], *b = operands[arity > 1], *c = operands[arity - 1];
  uint64_t mask = pw_sort_mask(node->sort);
  switch (pw_sort_is_float(node->from) ? PW_OP_COUNT : node->op) {
  case PW_OP_IF: EACH(a[i] ? b[i] : c[i]);
  case PW_OP_NOT: EACH(~a[i]);
  case PW_OP_ZERO_EXTEND: EACH(a[i]);
  case PW_OP_SIGN_EXTEND: EACH(pw_bits_signed(a[i], width));
  case PW_OP_EXTRACT: EACH(a[i] >> node->words[1]);
  case PW_OP_ADD: EACH(a[i] + b[i]);
  case PW_OP_SUBTRACT: EACH(a[i] - b[i]);
  case PW_OP_MULTIPLY: EACH(a[i] * b[i]);
  case PW_OP_AND: EACH(a[i] & b[i]);
  case PW_OP_OR: EACH(a[i] | b[i]);
  case PW_OP_XOR: EACH(a[i] ^ b[i]);
  case PW_OP_SHIFT_LEFT: EACH(b[i] < width ? a[i] << b[i] : 0);
  case PW_OP_SHIFT_RIGHT: EACH(b[i] < width ? a[i] >> b[i] : 0);
  case PW_OP_CONCAT: EACH(a[i] << (node->sort - width) | b[i]);
  case PW_OP_EQUAL: EACH(a[i] == b[i]);
  case PW_OP_SIGNED_LESS: EACH(pw_bits_signed(a[i], width) < pw_bits_signed(b[i], width));
  case PW_OP_UNSIGNED_LESS: EACH(a[i] < b[i]);
  default: break;
  }
  if (node->sort <= 64 && node->from <= 64) {
    EACH(apply_bits(terms, node, a[i], b[i]));
  }
  EACH(pw_value_apply(terms, node, (pw_value[]){{a[i], 0}, {b[i], 0}, {c[i], 0}}).bits);
}

pw_term pw_value_fold(pw_terms *terms, pw_op op, pw_sort sort, uint32_t first, uint32_t second) {
  bool binary = pw_term_ops[op].arity == 2;
  if (!pw_term_is_constant(terms, first) || (binary && !pw_term_is_constant(terms, second)))
    return pw_node_intern(terms, op, sort, first, second, 0);
  pw_node node = {(uint8_t)op, sort, pw_term_sort(terms, first), 0, {first, second, 0}};
  assert(pw_node_is_well_formed(terms, &node));
  pw_value operands[3] = {pw_value_of(terms, first), pw_value_of(terms, binary ? second : first)};
  return pw_value_term(terms, sort, pw_value_apply(terms, &node, operands));
}

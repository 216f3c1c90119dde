#include "solve/z3/translate_bounded.h"

#include "base/memory.h"
#include "base/tunables.h"

#include <stdlib.h>

static unsigned width_of(Z3_context z, Z3_ast word) {
  return Z3_get_bv_sort_size(z, Z3_get_sort(z, word));
}

static Z3_ast resize(Z3_context z, Z3_ast word, unsigned width) {
  unsigned has = width_of(z, word);
  if (has == width) return word;
  return has < width ? Z3_mk_sign_ext(z, width - has, word) : Z3_mk_extract(z, width - 1, 0, word);
}

static Z3_ast zero(Z3_context z, unsigned width) {
  return Z3_mk_int(z, 0, Z3_mk_bv_sort(z, width));
}

static Z3_ast bit_of(Z3_context z, Z3_ast condition) {
  return Z3_mk_ite(z, condition, Z3_mk_bvnot(z, zero(z, 1)), zero(z, 1));
}

static Z3_ast constant(Z3_context z, const pw_terms *terms, pw_value value) {
  char *digits = pw_value_digits(terms, PW_SORT_INTEGER, value);
  mpz_t number;
  mpz_init_set_str(number, digits, 10);
  unsigned width = (unsigned)mpz_sizeinbase(number, 2) + 1;
  mpz_clear(number);
  bool is_negative = digits[0] == '-';
  Z3_ast size = width <= PW_TUNED(z3_bounded_widest)
                    ? Z3_mk_numeral(z, digits + is_negative, Z3_mk_bv_sort(z, width))
                    : NULL;
  free(digits);
  return size && is_negative ? Z3_mk_bvneg(z, size) : size;
}

unsigned pw_translate_shift_of(const pw_node *nodes, const pw_node *node) {
  if (node->op != PW_OP_SIGNED_DIVIDE && node->op != PW_OP_SIGNED_REMAINDER) return 0;
  const pw_node *divisor = &nodes[node->words[1]];
  if (divisor->op != PW_OP_CONSTANT || pw_node_value(divisor).high) return 0;
  int64_t number = (int64_t)pw_node_value(divisor).bits;
  return number > 0 && !(number & (number - 1)) ? (unsigned)__builtin_ctzll((uint64_t)number) : 0;
}

/* Division by 2^shift, without a divider. A negative number that is no multiple rounds up. */
static Z3_ast split(Z3_context z, Z3_ast a, unsigned shift, bool remainder) {
  unsigned width = PW_MAX(width_of(z, a), shift + 2);
  a = resize(z, a, width);
  Z3_ast low = Z3_mk_extract(z, shift - 1, 0, a);
  Z3_ast tests[] = {Z3_mk_bvslt(z, a, zero(z, width)),
                    Z3_mk_not(z, Z3_mk_eq(z, low, zero(z, shift)))};
  Z3_ast rounds = bit_of(z, Z3_mk_and(z, PW_COUNT(tests), tests));
  if (remainder) return Z3_mk_concat(z, rounds, low);
  return Z3_mk_bvadd(z, Z3_mk_extract(z, width - 1, shift, a),
                     Z3_mk_zero_ext(z, width - shift - 1, rounds));
}

static Z3_ast combine(Z3_context z, pw_op op, Z3_ast a, Z3_ast b) {
  unsigned left = width_of(z, a), right = width_of(z, b);
  unsigned width =
      op == PW_OP_MULTIPLY ? left + right : PW_MAX(left, right) + !pw_op_is_bitwise(op);
  if (width > PW_TUNED(z3_bounded_widest)) return NULL;
  a = resize(z, a, width);
  b = resize(z, b, width);
  switch (op) {
  case PW_OP_ADD: return Z3_mk_bvadd(z, a, b);
  case PW_OP_SUBTRACT: return Z3_mk_bvsub(z, a, b);
  case PW_OP_MULTIPLY: return Z3_mk_bvmul(z, a, b);
  case PW_OP_SIGNED_DIVIDE:
    return resize(z, Z3_mk_ite(z, Z3_mk_eq(z, b, zero(z, width)), b, Z3_mk_bvsdiv(z, a, b)),
                  left + 1);
  case PW_OP_SIGNED_REMAINDER: return resize(z, Z3_mk_bvsrem(z, a, b), left);
  case PW_OP_AND: return Z3_mk_bvand(z, a, b);
  case PW_OP_OR: return Z3_mk_bvor(z, a, b);
  case PW_OP_XOR: return Z3_mk_bvxor(z, a, b);
  case PW_OP_EQUAL: return Z3_mk_eq(z, a, b);
  case PW_OP_SIGNED_LESS: return Z3_mk_bvslt(z, a, b);
  default: return NULL;
  }
}

Z3_ast pw_translate_as_word(Z3_context z, const pw_terms *terms, const pw_node *nodes, size_t at,
                            const Z3_ast *earlier, unsigned variable_width) {
  const pw_node *node = &nodes[at];
  Z3_ast operands[3] = {0};
  for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) operands[i] = earlier[node->words[i]];
  Z3_ast a = operands[0], b = operands[1];
  unsigned shift = pw_translate_shift_of(nodes, node);
  if (shift) return split(z, a, shift, node->op == PW_OP_SIGNED_REMAINDER);
  switch (node->op) {
  case PW_OP_CONSTANT: return constant(z, terms, pw_node_value(node));
  case PW_OP_VARIABLE:
    return Z3_mk_const(z, Z3_mk_int_symbol(z, (int)node->words[0]),
                       Z3_mk_bv_sort(z, variable_width));
  case PW_OP_IF: {
    unsigned width = PW_MAX(width_of(z, b), width_of(z, operands[2]));
    return Z3_mk_ite(z, a, resize(z, b, width), resize(z, operands[2], width));
  }
  case PW_OP_NEGATE: return combine(z, PW_OP_SUBTRACT, zero(z, 1), a);
  case PW_OP_ZERO_EXTEND:
    return Z3_mk_zero_ext(z, 1, node->from == PW_SORT_BOOL ? bit_of(z, a) : a);
  case PW_OP_SIGN_EXTEND: return node->from == PW_SORT_BOOL ? bit_of(z, a) : a;
  case PW_OP_EXTRACT: {
    unsigned end = node->words[1] + node->sort;
    return Z3_mk_extract(z, end - 1, node->words[1], resize(z, a, end));
  }
  default: return pw_term_ops[node->op].arity == 2 ? combine(z, node->op, a, b) : NULL;
  }
}

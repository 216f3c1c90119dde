#include "term/value_integer.h"

static pw_signed_wide apply_small(const pw_node *node, int64_t a, int64_t b) {
  switch (node->op) {
  case PW_OP_NEGATE: return -(pw_signed_wide)a;
  case PW_OP_EXTRACT: return a >> (node->words[1] < 63 ? node->words[1] : 63);
  case PW_OP_ADD: return (pw_signed_wide)a + b;
  case PW_OP_SUBTRACT: return (pw_signed_wide)a - b;
  case PW_OP_MULTIPLY: return (pw_signed_wide)a * b;
  case PW_OP_SIGNED_DIVIDE: return b == -1 ? -(pw_signed_wide)a : b ? a / b : 0;
  case PW_OP_SIGNED_REMAINDER: return b == -1 ? 0 : b ? a % b : a;
  case PW_OP_AND: return a & b;
  case PW_OP_OR: return a | b;
  case PW_OP_XOR: return a ^ b;
  case PW_OP_EQUAL: return a == b;
  default: return a < b;
  }
}

/* Leaves the result in `a`. */
static void apply_large(const pw_node *node, mpz_t a, mpz_t b) {
  switch (node->op) {
  case PW_OP_ZERO_EXTEND: break;
  case PW_OP_SIGN_EXTEND:
    mpz_setbit(b, node->from ? node->from : 1);
    if (mpz_tstbit(a, node->from ? node->from - 1U : 0)) mpz_sub(a, a, b);
    break;
  case PW_OP_NEGATE: mpz_neg(a, a); break;
  case PW_OP_EXTRACT: mpz_fdiv_q_2exp(a, a, node->words[1]); break;
  case PW_OP_ADD: mpz_add(a, a, b); break;
  case PW_OP_SUBTRACT: mpz_sub(a, a, b); break;
  case PW_OP_MULTIPLY: mpz_mul(a, a, b); break;
  case PW_OP_SIGNED_DIVIDE: mpz_sgn(b) ? mpz_tdiv_q(a, a, b) : mpz_set_ui(a, 0); break;
  case PW_OP_SIGNED_REMAINDER:
    if (mpz_sgn(b)) mpz_tdiv_r(a, a, b);
    break;
  case PW_OP_AND: mpz_and(a, a, b); break;
  case PW_OP_OR: mpz_ior(a, a, b); break;
  case PW_OP_XOR: mpz_xor(a, a, b); break;
  case PW_OP_EQUAL: mpz_set_ui(a, mpz_cmp(a, b) == 0); break;
  default: mpz_set_ui(a, mpz_cmp(a, b) < 0);
  }
}

pw_value pw_value_apply_integer(pw_terms *terms, const pw_node *node, const pw_value *operands) {
  pw_value first = operands[0];
  pw_value second = pw_term_ops[node->op].arity > 1 ? operands[1] : (pw_value){0};
  if (node->from == PW_SORT_INTEGER && !first.high && !second.high) {
    pw_signed_wide result = apply_small(node, (int64_t)first.bits, (int64_t)second.bits);
    return pw_value_from_wide(terms, node->sort, (pw_wide)result);
  }
  if (node->op == PW_OP_ZERO_EXTEND && node->from < 64) return first;
  mpz_t a, b;
  mpz_inits(a, b, NULL);
  pw_value_get_integer(terms, node->from, first, a);
  pw_value_get_integer(terms, node->from, second, b);
  apply_large(node, a, b);
  pw_value result = pw_value_from_integer(terms, a);
  mpz_clears(a, b, NULL);
  if (node->sort == PW_SORT_INTEGER) return result;
  pw_wide bits = result.high ? pw_value_wide(terms, result) : (pw_wide)(int64_t)result.bits;
  return pw_value_from_wide(terms, node->sort, bits);
}

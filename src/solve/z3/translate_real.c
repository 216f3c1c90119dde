#include "solve/z3/translate_real.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static Z3_ast whole(Z3_context z, int number) { return Z3_mk_int(z, number, Z3_mk_real_sort(z)); }

static Z3_ast constant(Z3_context z, double value) {
  if (isnan(value)) return NULL;
  mpq_t exact;
  mpq_init(exact);
  mpq_set_d(exact, isinf(value) ? copysign(DBL_MAX, value) : value);
  if (isinf(value)) mpq_mul_2exp(exact, exact, 1);
  char *digits = pw_memory_new(
      mpz_sizeinbase(mpq_numref(exact), 10) + mpz_sizeinbase(mpq_denref(exact), 10) + 3, 1);
  Z3_ast result = Z3_mk_numeral(z, mpq_get_str(digits, 10, exact), Z3_mk_real_sort(z));
  free(digits);
  mpq_clear(exact);
  return result;
}

static Z3_ast floor_of(Z3_context z, Z3_ast a) { return Z3_mk_int2real(z, Z3_mk_real2int(z, a)); }

static Z3_ast by_sign(Z3_context z, Z3_ast a, Z3_ast if_negative, Z3_ast otherwise) {
  return Z3_mk_ite(z, Z3_mk_lt(z, a, whole(z, 0)), if_negative, otherwise);
}

/* Truncates after moving away from zero by `push`. */
static Z3_ast truncated(Z3_context z, Z3_ast a, Z3_ast push) {
  Z3_ast below = Z3_mk_unary_minus(z, floor_of(z, Z3_mk_sub(z, 2, (Z3_ast[]){push, a})));
  return by_sign(z, a, below, floor_of(z, Z3_mk_add(z, 2, (Z3_ast[]){push, a})));
}

Z3_ast pw_translate_as_real(Z3_context z, const pw_node *node, const Z3_ast *earlier) {
  Z3_ast operands[3] = {0};
  for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) operands[i] = earlier[node->words[i]];
  Z3_ast a = operands[0], b = operands[1];
  switch (node->op) {
  case PW_OP_CONSTANT: return constant(z, pw_value_real(node->sort, pw_node_value(node)));
  case PW_OP_VARIABLE:
    return Z3_mk_const(z, Z3_mk_int_symbol(z, (int)node->words[0]), Z3_mk_real_sort(z));
  case PW_OP_IF: return Z3_mk_ite(z, a, b, operands[2]);
  case PW_OP_FLOAT_NEGATE: return Z3_mk_unary_minus(z, a);
  case PW_OP_FLOAT_ABS: return by_sign(z, a, Z3_mk_unary_minus(z, a), a);
  case PW_OP_FLOAT_FLOOR: return floor_of(z, a);
  case PW_OP_FLOAT_CEILING: return Z3_mk_unary_minus(z, floor_of(z, Z3_mk_unary_minus(z, a)));
  case PW_OP_FLOAT_TRUNCATE: return truncated(z, a, whole(z, 0));
  case PW_OP_FLOAT_ROUND: return truncated(z, a, Z3_mk_real(z, 1, 2));
  case PW_OP_SIGNED_TO_FLOAT:
  case PW_OP_UNSIGNED_TO_FLOAT:
    if (node->from != PW_SORT_INTEGER) a = Z3_mk_bv2int(z, a, node->op == PW_OP_SIGNED_TO_FLOAT);
    return Z3_mk_int2real(z, a);
  case PW_OP_FLOAT_TO_SIGNED:
    return node->sort == PW_SORT_INTEGER ? Z3_mk_real2int(z, truncated(z, a, whole(z, 0))) : NULL;
  case PW_OP_FLOAT_ADD: return Z3_mk_add(z, 2, operands);
  case PW_OP_FLOAT_SUBTRACT: return Z3_mk_sub(z, 2, operands);
  case PW_OP_FLOAT_MULTIPLY: return Z3_mk_mul(z, 2, operands);
  case PW_OP_FLOAT_DIVIDE: return Z3_mk_div(z, a, b);
  case PW_OP_EQUAL:
  case PW_OP_FLOAT_EQUAL: return Z3_mk_eq(z, a, b);
  case PW_OP_FLOAT_LESS: return Z3_mk_lt(z, a, b);
  case PW_OP_FLOAT_AT_MOST: return Z3_mk_le(z, a, b);
  default: return NULL;
  }
}

bool pw_translate_real_value(Z3_context z, Z3_model model, Z3_ast variable, pw_sort sort,
                             pw_value *value) {
  Z3_ast result = NULL;
  if (!Z3_model_eval(z, model, variable, true, &result) || !Z3_is_numeral_ast(z, result))
    return false;
  /* Enough places for the least double. A `?` after them marks a cut, and ends the number. */
  *value = pw_value_from_real(sort, strtod(Z3_get_numeral_decimal_string(z, result, 400), NULL));
  return true;
}

#include "solve/z3/translate.h"

#include "base/memory.h"
#include "term/value_float.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static Z3_ast (*const unary_forms[PW_OP_COUNT])(Z3_context, Z3_ast) = {
    [PW_OP_NOT] = Z3_mk_bvnot,
    [PW_OP_NEGATE] = Z3_mk_bvneg,
    [PW_OP_FLOAT_NEGATE] = Z3_mk_fpa_neg,
    [PW_OP_FLOAT_ABS] = Z3_mk_fpa_abs,
    [PW_OP_FLOAT_IS_NAN] = Z3_mk_fpa_is_nan,
};

static Z3_ast (*const binary_forms[PW_OP_COUNT])(Z3_context, Z3_ast, Z3_ast) = {
    [PW_OP_ADD] = Z3_mk_bvadd,
    [PW_OP_SUBTRACT] = Z3_mk_bvsub,
    [PW_OP_MULTIPLY] = Z3_mk_bvmul,
    [PW_OP_SIGNED_DIVIDE] = Z3_mk_bvsdiv,
    [PW_OP_SIGNED_REMAINDER] = Z3_mk_bvsrem,
    [PW_OP_UNSIGNED_DIVIDE] = Z3_mk_bvudiv,
    [PW_OP_UNSIGNED_REMAINDER] = Z3_mk_bvurem,
    [PW_OP_AND] = Z3_mk_bvand,
    [PW_OP_OR] = Z3_mk_bvor,
    [PW_OP_XOR] = Z3_mk_bvxor,
    [PW_OP_SHIFT_LEFT] = Z3_mk_bvshl,
    [PW_OP_SHIFT_RIGHT] = Z3_mk_bvlshr,
    [PW_OP_SHIFT_RIGHT_SIGNED] = Z3_mk_bvashr,
    [PW_OP_CONCAT] = Z3_mk_concat,
    [PW_OP_EQUAL] = Z3_mk_eq,
    [PW_OP_SIGNED_LESS] = Z3_mk_bvslt,
    [PW_OP_UNSIGNED_LESS] = Z3_mk_bvult,
    [PW_OP_FLOAT_EQUAL] = Z3_mk_fpa_eq,
    [PW_OP_FLOAT_LESS] = Z3_mk_fpa_lt,
    [PW_OP_FLOAT_AT_MOST] = Z3_mk_fpa_leq,
};

static Z3_sort sort_of(Z3_context z, pw_sort sort) {
  if (pw_sort_is_bits(sort)) return Z3_mk_bv_sort(z, sort);
  if (sort == PW_SORT_FLOAT) return Z3_mk_fpa_sort_32(z);
  if (sort == PW_SORT_DOUBLE) return Z3_mk_fpa_sort_64(z);
  return sort == PW_SORT_BOOL ? Z3_mk_bool_sort(z) : Z3_mk_int_sort(z);
}

static Z3_ast number(Z3_context z, pw_sort sort, uint64_t bits) {
  if (sort == PW_SORT_BOOL) return bits ? Z3_mk_true(z) : Z3_mk_false(z);
  if (sort == PW_SORT_INTEGER) return Z3_mk_int64(z, (int64_t)bits, sort_of(z, sort));
  if (pw_sort_is_bits(sort)) return Z3_mk_unsigned_int64(z, bits, sort_of(z, sort));
  return Z3_mk_fpa_to_fp_bv(z, number(z, sort == PW_SORT_FLOAT ? 32 : 64, bits), sort_of(z, sort));
}

static Z3_ast constant(Z3_context z, const pw_terms *terms, pw_sort sort, pw_value value) {
  if (!value.high) return number(z, sort, value.bits);
  char *digits = pw_value_digits(terms, sort, value);
  Z3_ast result = Z3_mk_numeral(z, digits, sort_of(z, sort));
  free(digits);
  return result;
}

static Z3_ast real(Z3_context z, pw_sort sort, double value) {
  return number(z, sort, pw_value_from_real(sort, value).bits);
}

/* A search tree over the indexes first..last. Z3 shares equal subtrees, so runs collapse. */
static Z3_ast cells_between(Z3_context z, const pw_terms *terms, const pw_node *node, Z3_ast index,
                            uint64_t first, uint64_t last) {
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(terms, node->words[1], &count);
  if (first == last) return number(z, node->sort, first < count ? cells[first] : 0);
  uint64_t middle = first + (last - first) / 2;
  Z3_ast low = cells_between(z, terms, node, index, first, middle);
  Z3_ast high = cells_between(z, terms, node, index, middle + 1, last);
  if (low == high) return low;
  return Z3_mk_ite(z, Z3_mk_bvule(z, index, number(z, node->from, middle)), low, high);
}

static Z3_ast on_boolean(Z3_context z, const pw_node *node, const Z3_ast *operands) {
  switch (node->op) {
  case PW_OP_NOT: return Z3_mk_not(z, operands[0]);
  case PW_OP_AND: return Z3_mk_and(z, 2, operands);
  case PW_OP_OR: return Z3_mk_or(z, 2, operands);
  case PW_OP_XOR: return Z3_mk_xor(z, operands[0], operands[1]);
  default: {
    int one = node->op == PW_OP_SIGN_EXTEND ? -1 : 1;
    return Z3_mk_ite(z, operands[0], Z3_mk_int(z, one, sort_of(z, node->sort)),
                     number(z, node->sort, 0));
  }
  }
}

/* Z3's integer division is Euclidean, and ours rounds toward zero. A case split on the sign would
 * double the divisions, so the quotient is a new variable, which `definition` constrains. A
 * quotient and a remainder of the same operands share it. */
static Z3_ast divide(Z3_context z, Z3_ast a, Z3_ast b, bool remainder, Z3_ast *definition) {
  char name[32];
  snprintf(name, sizeof name, "q%u/%u", Z3_get_ast_id(z, a), Z3_get_ast_id(z, b));
  Z3_ast zero = number(z, PW_SORT_INTEGER, 0);
  Z3_ast quotient = Z3_mk_const(z, Z3_mk_string_symbol(z, name), sort_of(z, PW_SORT_INTEGER));
  Z3_ast rest = Z3_mk_sub(z, 2, (Z3_ast[]){a, Z3_mk_mul(z, 2, (Z3_ast[]){b, quotient})});
  Z3_ast size = Z3_mk_ite(z, Z3_mk_lt(z, b, zero), Z3_mk_unary_minus(z, b), b);
  Z3_ast bounds[] = {Z3_mk_lt(z, rest, size), Z3_mk_lt(z, Z3_mk_unary_minus(z, size), rest),
                     Z3_mk_implies(z, Z3_mk_ge(z, a, zero), Z3_mk_ge(z, rest, zero)),
                     Z3_mk_implies(z, Z3_mk_le(z, a, zero), Z3_mk_le(z, rest, zero))};
  *definition = Z3_mk_ite(z, Z3_mk_eq(z, b, zero), Z3_mk_eq(z, quotient, zero),
                          Z3_mk_and(z, PW_COUNT(bounds), bounds));
  return remainder ? rest : quotient;
}

/* Names the low bits and equates them with a remainder, which Z3 solves far faster than its own
 * conversion. */
static Z3_ast bits_of_integer(Z3_context z, const pw_node *node, Z3_ast integer,
                              Z3_ast *definition) {
  unsigned end = node->words[1] + node->sort;
  Z3_ast bits = Z3_mk_fresh_const(z, "bits", Z3_mk_bv_sort(z, end));
  Z3_ast power = Z3_mk_bv2int(
      z, Z3_mk_concat(z, number(z, 1, 1), Z3_mk_int(z, 0, Z3_mk_bv_sort(z, end))), false);
  *definition = Z3_mk_eq(z, Z3_mk_bv2int(z, bits, false), Z3_mk_mod(z, integer, power));
  return Z3_mk_extract(z, end - 1, node->words[1], bits);
}

/* Z3 has no bitwise operators on integers. So a AND b is a new variable, of which `definition` says
 * only how it is bounded, and the other two operators follow from it. A model may thus be wrong. */
static Z3_ast bitwise(Z3_context z, pw_op op, Z3_ast a, Z3_ast b, Z3_ast *definition) {
  char name[32];
  unsigned left = Z3_get_ast_id(z, a), right = Z3_get_ast_id(z, b);
  snprintf(name, sizeof name, "and%u/%u", PW_MIN(left, right), PW_MAX(left, right));
  Z3_ast zero = number(z, PW_SORT_INTEGER, 0), sum = Z3_mk_add(z, 2, (Z3_ast[]){a, b});
  Z3_ast both = Z3_mk_const(z, Z3_mk_string_symbol(z, name), sort_of(z, PW_SORT_INTEGER));
  Z3_ast either = Z3_mk_sub(z, 2, (Z3_ast[]){sum, both});
  Z3_ast signs[] = {Z3_mk_lt(z, a, zero), Z3_mk_lt(z, b, zero)};
  Z3_ast lemmas[] = {Z3_mk_eq(z, Z3_mk_lt(z, both, zero), Z3_mk_and(z, 2, signs)),
                     Z3_mk_eq(z, Z3_mk_lt(z, either, zero), Z3_mk_or(z, 2, signs)),
                     /* Clearing bits lowers a number, unless its sign is among them. */
                     Z3_mk_implies(z, Z3_mk_implies(z, signs[0], signs[1]), Z3_mk_le(z, both, a)),
                     Z3_mk_implies(z, Z3_mk_implies(z, signs[1], signs[0]), Z3_mk_le(z, both, b)),
                     Z3_mk_implies(z, Z3_mk_eq(z, a, b), Z3_mk_eq(z, both, a))};
  *definition = Z3_mk_and(z, PW_COUNT(lemmas), lemmas);
  return op == PW_OP_AND  ? both
         : op == PW_OP_OR ? either
                          : Z3_mk_sub(z, 2, (Z3_ast[]){either, both});
}

static Z3_ast on_integer(Z3_context z, const pw_node *node, const Z3_ast *operands,
                         Z3_ast *definition) {
  Z3_ast a = operands[0], b = operands[1];
  switch (node->op) {
  case PW_OP_NEGATE: return Z3_mk_unary_minus(z, a);
  case PW_OP_ZERO_EXTEND: return Z3_mk_bv2int(z, a, false);
  case PW_OP_SIGN_EXTEND: return Z3_mk_bv2int(z, a, true);
  case PW_OP_SIGNED_TO_FLOAT:
    return Z3_mk_fpa_to_fp_real(z, Z3_mk_fpa_rne(z), Z3_mk_int2real(z, a), sort_of(z, node->sort));
  case PW_OP_FLOAT_TO_SIGNED: {
    Z3_ast special[2] = {Z3_mk_fpa_is_nan(z, a), Z3_mk_fpa_is_infinite(z, a)};
    Z3_ast whole = Z3_mk_fpa_to_real(z, Z3_mk_fpa_round_to_integral(z, Z3_mk_fpa_rtz(z), a));
    return Z3_mk_ite(z, Z3_mk_or(z, 2, special), number(z, node->sort, 0),
                     Z3_mk_real2int(z, whole));
  }
  case PW_OP_ADD: return Z3_mk_add(z, 2, operands);
  case PW_OP_SUBTRACT: return Z3_mk_sub(z, 2, operands);
  case PW_OP_MULTIPLY: return Z3_mk_mul(z, 2, operands);
  case PW_OP_SIGNED_DIVIDE: return divide(z, a, b, false, definition);
  case PW_OP_SIGNED_REMAINDER: return divide(z, a, b, true, definition);
  case PW_OP_SIGNED_LESS: return Z3_mk_lt(z, a, b);
  default: return bitwise(z, node->op, a, b, definition);
  }
}

/* The result fits if it is the same at a width where nothing overflows. */
static Z3_ast fits(Z3_context z, const pw_node *node, Z3_ast a, Z3_ast b) {
  pw_op op = PW_OP_ADD + (node->op - PW_OP_ADD_FITS);
  unsigned more = op == PW_OP_MULTIPLY ? node->from : 1;
  Z3_ast exact = binary_forms[op](z, Z3_mk_sign_ext(z, more, a), Z3_mk_sign_ext(z, more, b));
  return Z3_mk_eq(z, exact, Z3_mk_sign_ext(z, more, binary_forms[op](z, a, b)));
}

static Z3_ast float_to_bits(Z3_context z, const pw_node *node, Z3_ast a) {
  pw_conversion conversion = pw_value_conversion(node);
  Z3_ast low = real(z, node->from, conversion.low);
  Z3_ast within[2] = {Z3_mk_fpa_leq(z, low, a),
                      Z3_mk_fpa_lt(z, a, real(z, node->from, conversion.limit))};
  Z3_ast kept = Z3_mk_ite(z, Z3_mk_and(z, 2, within), a, low);
  Z3_ast whole = Z3_mk_fpa_round_to_integral(z, Z3_mk_fpa_rtz(z), kept);
  return Z3_mk_extract(z, node->sort - 1, 0,
                       Z3_mk_fpa_to_sbv(z, Z3_mk_fpa_rtz(z), whole, conversion.width + 1));
}

static Z3_ast reinterpret(Z3_context z, const pw_node *node, Z3_ast a) {
  if (pw_sort_is_float(node->sort)) return Z3_mk_fpa_to_fp_bv(z, a, sort_of(z, node->sort));
  Z3_ast nan = number(z, node->sort, pw_value_from_real(node->from, NAN).bits);
  return Z3_mk_ite(z, Z3_mk_fpa_is_nan(z, a), nan, Z3_mk_fpa_to_ieee_bv(z, a));
}

static Z3_ast on_float(Z3_context z, const pw_node *node, Z3_ast a, Z3_ast b) {
  Z3_ast nearest = Z3_mk_fpa_rne(z);
  switch (node->op) {
  case PW_OP_FLOAT_SQRT: return Z3_mk_fpa_sqrt(z, nearest, a);
  case PW_OP_FLOAT_FLOOR: return Z3_mk_fpa_round_to_integral(z, Z3_mk_fpa_rtn(z), a);
  case PW_OP_FLOAT_CEILING: return Z3_mk_fpa_round_to_integral(z, Z3_mk_fpa_rtp(z), a);
  case PW_OP_FLOAT_TRUNCATE: return Z3_mk_fpa_round_to_integral(z, Z3_mk_fpa_rtz(z), a);
  case PW_OP_FLOAT_ROUND: return Z3_mk_fpa_round_to_integral(z, Z3_mk_fpa_rna(z), a);
  case PW_OP_SIGNED_TO_FLOAT: return Z3_mk_fpa_to_fp_signed(z, nearest, a, sort_of(z, node->sort));
  case PW_OP_UNSIGNED_TO_FLOAT:
    return Z3_mk_fpa_to_fp_unsigned(z, nearest, a, sort_of(z, node->sort));
  case PW_OP_FLOAT_RESIZE: return Z3_mk_fpa_to_fp_float(z, nearest, a, sort_of(z, node->sort));
  case PW_OP_REINTERPRET: return reinterpret(z, node, a);
  case PW_OP_FLOAT_ADD: return Z3_mk_fpa_add(z, nearest, a, b);
  case PW_OP_FLOAT_SUBTRACT: return Z3_mk_fpa_sub(z, nearest, a, b);
  case PW_OP_FLOAT_MULTIPLY: return Z3_mk_fpa_mul(z, nearest, a, b);
  case PW_OP_FLOAT_DIVIDE: return Z3_mk_fpa_div(z, nearest, a, b);
  default: return float_to_bits(z, node, a);
  }
}

Z3_ast pw_translate_node(Z3_context z, const pw_terms *terms, const pw_node *node,
                         const Z3_ast *earlier, Z3_ast *definition) {
  Z3_ast operands[3] = {0};
  for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) operands[i] = earlier[node->words[i]];
  Z3_ast a = operands[0], b = operands[1];
  size_t count = 0;
  switch (node->op) {
  case PW_OP_CONSTANT: return constant(z, terms, node->sort, pw_node_value(node));
  case PW_OP_VARIABLE:
    return Z3_mk_const(z, Z3_mk_int_symbol(z, (int)node->words[0]), sort_of(z, node->sort));
  case PW_OP_LOOKUP:
    pw_term_cells(terms, node->words[1], &count);
    return cells_between(z, terms, node, a, 0, PW_MIN(count, pw_sort_mask(node->from)));
  case PW_OP_IF: return Z3_mk_ite(z, a, b, operands[2]);
  case PW_OP_EQUAL: return Z3_mk_eq(z, a, b);
  default: break;
  }
  if (pw_op_is_libm(node->op)) return pw_translate_as_unknown(z, node);
  if (node->from == PW_SORT_BOOL) return on_boolean(z, node, operands);
  if (node->from == PW_SORT_INTEGER && node->op == PW_OP_EXTRACT)
    return bits_of_integer(z, node, a, definition);
  if (node->from == PW_SORT_INTEGER || node->sort == PW_SORT_INTEGER)
    return on_integer(z, node, operands, definition);
  if (unary_forms[node->op]) return unary_forms[node->op](z, a);
  if (binary_forms[node->op]) return binary_forms[node->op](z, a, b);
  switch (node->op) {
  case PW_OP_ZERO_EXTEND: return Z3_mk_zero_ext(z, node->sort - node->from, a);
  case PW_OP_SIGN_EXTEND: return Z3_mk_sign_ext(z, node->sort - node->from, a);
  case PW_OP_EXTRACT: return Z3_mk_extract(z, node->words[1] + node->sort - 1, node->words[1], a);
  default: return node->op >= PW_OP_ADD_FITS ? fits(z, node, a, b) : on_float(z, node, a, b);
  }
}

Z3_ast pw_translate_as_unknown(Z3_context z, const pw_node *node) {
  return Z3_mk_fresh_const(z, "unknown", sort_of(z, node->sort));
}

bool pw_translate_value(Z3_context z, pw_terms *terms, Z3_model model, Z3_ast variable,
                        pw_sort sort, pw_value *value) {
  if (pw_sort_is_float(sort))
    variable =
        reinterpret(z, &(pw_node){.sort = sort == PW_SORT_FLOAT ? 32 : 64, .from = sort}, variable);
  Z3_ast result = NULL;
  if (!Z3_model_eval(z, model, variable, true, &result)) return false;
  if (sort == PW_SORT_BOOL) {
    *value = (pw_value){Z3_get_bool_value(z, result) == Z3_L_TRUE, PW_NO_TERM};
    return true;
  }
  if (!Z3_is_numeral_ast(z, result)) return false;
  mpz_t parsed;
  bool is_number = mpz_init_set_str(parsed, Z3_get_numeral_string(z, result), 10) == 0;
  *value = pw_value_from_integer(terms, parsed);
  mpz_clear(parsed);
  if (sort != PW_SORT_INTEGER)
    *value = pw_value_from_wide(terms, sort, pw_value_wide(terms, *value));
  return is_number;
}

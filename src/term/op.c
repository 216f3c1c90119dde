#include "term/op.h"

#include "base/memory.h"

const pw_op_info pw_term_ops[PW_OP_COUNT] = {
    [PW_OP_CONSTANT] = {"constant", NULL, 0, false},
    [PW_OP_VARIABLE] = {"variable", NULL, 0, false},
    [PW_OP_LOOKUP] = {"lookup", NULL, 1, false},
    [PW_OP_IF] = {"if", NULL, 3, false},
    [PW_OP_NOT] = {"not", "~", 1, false},
    [PW_OP_NEGATE] = {"negate", "-", 1, false},
    [PW_OP_FLOAT_NEGATE] = {"float_negate", "-", 1, false},
    [PW_OP_FLOAT_ABS] = {"fabs", NULL, 1, false},
    [PW_OP_FLOAT_SQRT] = {"sqrt", NULL, 1, false},
    [PW_OP_FLOAT_FLOOR] = {"floor", NULL, 1, false},
    [PW_OP_FLOAT_CEILING] = {"ceil", NULL, 1, false},
    [PW_OP_FLOAT_TRUNCATE] = {"trunc", NULL, 1, false},
    [PW_OP_FLOAT_ROUND] = {"round", NULL, 1, false},
    [PW_OP_FLOAT_EXP] = {"exp", NULL, 1, false},
    [PW_OP_FLOAT_LOG] = {"log", NULL, 1, false},
    [PW_OP_FLOAT_LOG2] = {"log2", NULL, 1, false},
    [PW_OP_FLOAT_LOG10] = {"log10", NULL, 1, false},
    [PW_OP_FLOAT_ASIN] = {"asin", NULL, 1, false},
    [PW_OP_FLOAT_ATAN] = {"atan", NULL, 1, false},
    [PW_OP_FLOAT_SINH] = {"sinh", NULL, 1, false},
    [PW_OP_FLOAT_TANH] = {"tanh", NULL, 1, false},
    [PW_OP_FLOAT_ASINH] = {"asinh", NULL, 1, false},
    [PW_OP_FLOAT_ACOSH] = {"acosh", NULL, 1, false},
    [PW_OP_FLOAT_ATANH] = {"atanh", NULL, 1, false},
    [PW_OP_FLOAT_ERF] = {"erf", NULL, 1, false},
    [PW_OP_FLOAT_ACOS] = {"acos", NULL, 1, false},
    [PW_OP_FLOAT_ERFC] = {"erfc", NULL, 1, false},
    [PW_OP_FLOAT_COSH] = {"cosh", NULL, 1, false},
    [PW_OP_FLOAT_SIN] = {"sin", NULL, 1, false},
    [PW_OP_FLOAT_COS] = {"cos", NULL, 1, false},
    [PW_OP_FLOAT_TAN] = {"tan", NULL, 1, false},
    [PW_OP_FLOAT_IS_NAN] = {"isnan", NULL, 1, false},
    [PW_OP_ZERO_EXTEND] = {"zero_extend", NULL, 1, false},
    [PW_OP_SIGN_EXTEND] = {"sign_extend", NULL, 1, false},
    [PW_OP_EXTRACT] = {"extract", NULL, 1, false},
    [PW_OP_SIGNED_TO_FLOAT] = {"signed_to_float", NULL, 1, false},
    [PW_OP_UNSIGNED_TO_FLOAT] = {"unsigned_to_float", NULL, 1, false},
    [PW_OP_FLOAT_TO_SIGNED] = {"float_to_signed", NULL, 1, false},
    [PW_OP_FLOAT_TO_UNSIGNED] = {"float_to_unsigned", NULL, 1, false},
    [PW_OP_FLOAT_RESIZE] = {"float_resize", NULL, 1, false},
    [PW_OP_REINTERPRET] = {"reinterpret", NULL, 1, false},
    [PW_OP_ADD] = {"add", "+", 2, true},
    [PW_OP_SUBTRACT] = {"subtract", "-", 2, false},
    [PW_OP_MULTIPLY] = {"multiply", "*", 2, true},
    [PW_OP_SIGNED_DIVIDE] = {"signed_divide", "/", 2, false},
    [PW_OP_SIGNED_REMAINDER] = {"signed_remainder", "%", 2, false},
    [PW_OP_UNSIGNED_DIVIDE] = {"unsigned_divide", "/", 2, false},
    [PW_OP_UNSIGNED_REMAINDER] = {"unsigned_remainder", "%", 2, false},
    [PW_OP_AND] = {"and", "&", 2, true},
    [PW_OP_OR] = {"or", "|", 2, true},
    [PW_OP_XOR] = {"xor", "^", 2, true},
    [PW_OP_SHIFT_LEFT] = {"shift_left", "<<", 2, false},
    [PW_OP_SHIFT_RIGHT] = {"shift_right", ">>", 2, false},
    [PW_OP_SHIFT_RIGHT_SIGNED] = {"shift_right_signed", ">>", 2, false},
    [PW_OP_CONCAT] = {"concat", NULL, 2, false},
    [PW_OP_FLOAT_ADD] = {"float_add", "+", 2, true},
    [PW_OP_FLOAT_SUBTRACT] = {"float_subtract", "-", 2, false},
    [PW_OP_FLOAT_MULTIPLY] = {"float_multiply", "*", 2, true},
    [PW_OP_FLOAT_DIVIDE] = {"float_divide", "/", 2, false},
    [PW_OP_FLOAT_POW] = {"pow", NULL, 2, false},
    [PW_OP_FLOAT_ATAN2] = {"atan2", NULL, 2, false},
    [PW_OP_FLOAT_FMOD] = {"fmod", NULL, 2, false},
    [PW_OP_EQUAL] = {"equal", "==", 2, true},
    [PW_OP_SIGNED_LESS] = {"signed_less", "<", 2, false},
    [PW_OP_UNSIGNED_LESS] = {"unsigned_less", "<", 2, false},
    [PW_OP_ADD_FITS] = {"add_fits", NULL, 2, true},
    [PW_OP_SUBTRACT_FITS] = {"subtract_fits", NULL, 2, false},
    [PW_OP_MULTIPLY_FITS] = {"multiply_fits", NULL, 2, true},
    [PW_OP_FLOAT_EQUAL] = {"float_equal", "==", 2, true},
    [PW_OP_FLOAT_LESS] = {"float_less", "<", 2, false},
    [PW_OP_FLOAT_AT_MOST] = {"float_at_most", "<=", 2, false},
};

static bool is_whole_number(pw_sort sort) {
  return pw_sort_is_bits(sort) || sort == PW_SORT_INTEGER;
}

static bool converts(pw_op op, pw_sort from, pw_sort to) {
  switch (op) {
  case PW_OP_ZERO_EXTEND:
  case PW_OP_SIGN_EXTEND: return from < to && is_whole_number(to);
  case PW_OP_EXTRACT: return is_whole_number(from) && pw_sort_is_bits(to) && to <= from;
  case PW_OP_SIGNED_TO_FLOAT:
  case PW_OP_UNSIGNED_TO_FLOAT: return is_whole_number(from) && pw_sort_is_float(to);
  case PW_OP_FLOAT_TO_SIGNED:
  case PW_OP_FLOAT_TO_UNSIGNED: return pw_sort_is_float(from) && is_whole_number(to);
  case PW_OP_FLOAT_RESIZE: return pw_sort_is_float(from) && pw_sort_is_float(to);
  default:
    return PW_MIN(from, to) == (PW_MAX(from, to) == PW_SORT_FLOAT ? 32 : 64) &&
           pw_sort_is_float(PW_MAX(from, to));
  }
}

/* For the operators whose operands all have one sort. */
static bool takes(pw_op op, pw_sort sort) {
  if (op == PW_OP_EQUAL) return true;
  if (op == PW_OP_NOT) return sort <= PW_MAX_WIDTH;
  if (pw_op_is_bitwise(op)) return sort <= PW_SORT_INTEGER;
  if (pw_op_is_libm(op)) return sort == PW_SORT_DOUBLE;
  if (op == PW_OP_NEGATE || op == PW_OP_SIGNED_LESS ||
      (op >= PW_OP_ADD && op <= PW_OP_SIGNED_REMAINDER))
    return is_whole_number(sort);
  bool is_on_floats = op <= PW_OP_FLOAT_IS_NAN || op >= PW_OP_FLOAT_EQUAL ||
                      (op >= PW_OP_FLOAT_ADD && op <= PW_OP_FLOAT_DIVIDE);
  return is_on_floats ? pw_sort_is_float(sort) : pw_sort_is_bits(sort);
}

bool pw_op_is_well_sorted(pw_op op, pw_sort result, const pw_sort *operands) {
  if (op >= PW_OP_COUNT || result > PW_SORT_DOUBLE) return false;
  if (op <= PW_OP_VARIABLE) return true;
  pw_sort first = operands[0];
  if (op == PW_OP_LOOKUP) return pw_sort_is_bits(first) && result <= 64;
  if (op == PW_OP_IF)
    return first == PW_SORT_BOOL && operands[1] == result && operands[2] == result;
  if (op == PW_OP_CONCAT)
    return pw_sort_is_bits(first) && pw_sort_is_bits(operands[1]) && pw_sort_is_bits(result) &&
           result == first + operands[1];
  if (op >= PW_OP_ZERO_EXTEND && op <= PW_OP_REINTERPRET) return converts(op, first, result);
  if (pw_term_ops[op].arity == 2 && operands[1] != first) return false;
  bool is_predicate = op >= PW_OP_EQUAL || op == PW_OP_FLOAT_IS_NAN;
  return takes(op, first) && result == (is_predicate ? PW_SORT_BOOL : first);
}

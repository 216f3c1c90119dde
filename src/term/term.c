#include "term/term.h"

#include "term/bytes.h"
#include "term/comparison.h"
#include "term/simplify.h"
#include "term/value_apply.h"

#include <assert.h>

pw_term pw_term_constant(pw_terms *terms, pw_sort sort, uint64_t bits) {
  return pw_value_term(terms, sort, (pw_value){bits & pw_sort_mask(sort), PW_NO_TERM});
}

pw_term pw_term_wide(pw_terms *terms, pw_sort sort, pw_wide bits) {
  return pw_value_term(terms, sort, pw_value_from_wide(terms, sort, bits));
}

pw_wide pw_term_wide_bits(const pw_terms *terms, pw_term constant) {
  pw_value value = pw_value_of(terms, constant);
  if (pw_term_sort(terms, constant) == PW_SORT_INTEGER && !value.high)
    return (pw_wide)(pw_signed_wide)(int64_t)value.bits;
  return pw_value_wide(terms, value);
}

pw_term pw_term_integer(pw_terms *terms, const mpz_t value) {
  return pw_value_term(terms, PW_SORT_INTEGER, pw_value_from_integer(terms, value));
}

void pw_term_get_integer(const pw_terms *terms, pw_term constant, mpz_t value) {
  pw_value_get_integer(terms, pw_term_sort(terms, constant), pw_value_of(terms, constant), value);
}

pw_term pw_term_variable(pw_terms *terms, pw_sort sort, uint32_t group, uint32_t index) {
  return pw_node_intern_variable(terms, sort, group, index);
}

pw_term pw_term_unary(pw_terms *terms, pw_op op, pw_term operand) {
  assert(op >= PW_OP_NOT && op <= PW_OP_FLOAT_IS_NAN);
  pw_node node = pw_term_node(terms, operand);
  if (op == PW_OP_FLOAT_IS_NAN) {
    if (node.op == PW_OP_SIGNED_TO_FLOAT || node.op == PW_OP_UNSIGNED_TO_FLOAT) return PW_FALSE;
    return pw_value_fold(terms, op, PW_SORT_BOOL,
                         node.op == PW_OP_FLOAT_RESIZE ? node.words[0] : operand, 0);
  }
  if (node.op == op && (op == PW_OP_NOT || op == PW_OP_NEGATE || op == PW_OP_FLOAT_NEGATE))
    return node.words[0];
  return pw_value_fold(terms, op, node.sort, operand, 0);
}

static pw_term extend(pw_terms *terms, pw_op op, pw_sort to, pw_term operand) {
  pw_node node = pw_term_node(terms, operand);
  if (node.op == op || (node.op == PW_OP_ZERO_EXTEND && node.sort > 1))
    return pw_node_intern(terms, node.op, to, node.words[0], 0, 0);
  return pw_value_fold(terms, op, to, operand, 0);
}

pw_term pw_term_convert(pw_terms *terms, pw_op op, pw_sort to, pw_term operand) {
  assert(op >= PW_OP_ZERO_EXTEND && op <= PW_OP_REINTERPRET);
  pw_node node = pw_term_node(terms, operand);
  if (node.sort == to) return operand;
  if (pw_op_is_extension(op)) return extend(terms, op, to, operand);
  if (op == PW_OP_EXTRACT && to == PW_SORT_BOOL)
    return pw_term_binary(terms, PW_OP_EQUAL, pw_term_extract(terms, operand, 0, 1),
                          pw_term_constant(terms, 1, 1));
  if (op == PW_OP_EXTRACT) return pw_term_extract(terms, operand, 0, to);
  if (node.op == op && node.from == to &&
      (op == PW_OP_REINTERPRET || (op == PW_OP_FLOAT_RESIZE && to == PW_SORT_FLOAT)))
    return node.words[0];
  if (node.sort == PW_SORT_BOOL)
    operand = extend(terms, op == PW_OP_SIGNED_TO_FLOAT ? PW_OP_SIGN_EXTEND : PW_OP_ZERO_EXTEND, 8,
                     operand);
  if (node.sort == PW_SORT_INTEGER) op = PW_OP_SIGNED_TO_FLOAT;
  if (to == PW_SORT_INTEGER) op = PW_OP_FLOAT_TO_SIGNED;
  return pw_value_fold(terms, op, to, operand, 0);
}

/* Each recursive call reaches a narrower term or removes an extract, so the recursion is shallow.
 */
pw_term pw_term_extract(pw_terms *terms, pw_term operand, unsigned low, unsigned width) {
  pw_node node = pw_term_node(terms, operand);
  if (low == 0 && width == node.sort) return operand;
  if (node.op == PW_OP_EXTRACT)
    return pw_term_extract(terms, node.words[0], node.words[1] + low, width);
  if (pw_op_is_extension(node.op)) {
    if (low + width <= node.from) return pw_term_extract(terms, node.words[0], low, width);
    if (low == 0) return extend(terms, node.op, (pw_sort)width, node.words[0]);
    if (node.op == PW_OP_ZERO_EXTEND && low >= node.from)
      return pw_term_constant(terms, (pw_sort)width, 0);
  }
  if (node.op == PW_OP_CONCAT) {
    unsigned split = (unsigned)node.sort - node.from;
    if (low + width <= split) return pw_term_extract(terms, node.words[1], low, width);
    if (low >= split) return pw_term_extract(terms, node.words[0], low - split, width);
  }
  return pw_value_fold(terms, PW_OP_EXTRACT, (pw_sort)width, operand, low);
}

static bool is_associative(pw_op op) {
  return op == PW_OP_ADD || op == PW_OP_MULTIPLY || pw_op_is_bitwise(op);
}

static bool selects_bits(pw_op op) {
  return op == PW_OP_AND || op == PW_OP_SHIFT_RIGHT || op == PW_OP_SHIFT_RIGHT_SIGNED;
}

pw_term pw_term_binary(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  assert(op >= PW_OP_ADD && op < PW_OP_COUNT);
  pw_node a = pw_term_node(terms, left), b = pw_term_node(terms, right);
  assert(op == PW_OP_CONCAT || a.sort == b.sort);
  pw_sort sort = op >= PW_OP_EQUAL    ? PW_SORT_BOOL
                 : op == PW_OP_CONCAT ? (pw_sort)(a.sort + b.sort)
                                      : a.sort;
  if (a.op == PW_OP_CONSTANT) {
    if (b.op == PW_OP_CONSTANT) return pw_value_fold(terms, op, sort, left, right);
    if (pw_term_ops[op].commutative) return pw_term_binary(terms, op, right, left);
  }
  if (op >= PW_OP_EQUAL && op <= PW_OP_UNSIGNED_LESS) {
    if (a.op == PW_OP_VARIABLE && b.op == PW_OP_VARIABLE && left != right)
      return pw_node_intern(terms, op, sort, left, right, 0);
    return pw_comparison_build(terms, op, left, right);
  }
  if (b.op == PW_OP_CONSTANT && a.op == op && is_associative(op) &&
      pw_term_is_constant(terms, a.words[1]))
    return pw_term_binary(terms, op, a.words[0], pw_value_fold(terms, op, sort, a.words[1], right));
  pw_term simpler = pw_simplify_binary(terms, op, left, right);
  if (!simpler && (op == PW_OP_ADD || op == PW_OP_OR) && b.op != PW_OP_CONSTANT)
    simpler = pw_term_join_bytes(terms, left, right);
  if (!simpler && b.op == PW_OP_CONSTANT && selects_bits(op))
    simpler = pw_term_select_bits(terms, op, left, right);
  return simpler ? simpler : pw_node_intern(terms, op, sort, left, right, 0);
}

pw_term pw_term_if(pw_terms *terms, pw_term condition, pw_term then, pw_term otherwise) {
  assert(pw_term_sort(terms, condition) == PW_SORT_BOOL);
  if (condition == PW_TRUE || then == otherwise) return then;
  if (condition == PW_FALSE) return otherwise;
  pw_node test = pw_term_node(terms, condition);
  if (test.op == PW_OP_NOT) return pw_term_if(terms, test.words[0], otherwise, then);
  if (then == PW_TRUE) return pw_term_binary(terms, PW_OP_OR, condition, otherwise);
  if (otherwise == PW_FALSE) return pw_term_binary(terms, PW_OP_AND, condition, then);
  if (then == PW_FALSE)
    return pw_term_binary(terms, PW_OP_AND, pw_term_not(terms, condition), otherwise);
  if (otherwise == PW_TRUE)
    return pw_term_binary(terms, PW_OP_OR, pw_term_not(terms, condition), then);
  return pw_node_intern(terms, PW_OP_IF, pw_term_sort(terms, then), condition, then, otherwise);
}

pw_term pw_term_lookup(pw_terms *terms, pw_table table, pw_term index) {
  pw_node node = pw_term_node(terms, index);
  if (node.op == PW_OP_ZERO_EXTEND && node.from != PW_SORT_BOOL) index = node.words[0];
  return pw_value_fold(terms, PW_OP_LOOKUP, pw_term_table_sort(terms, table), index, table);
}

pw_term_view pw_term_open(const pw_terms *terms, pw_term term) {
  pw_node node = pw_term_node(terms, term);
  pw_term_view view = {.op = node.op, .sort = node.sort};
  for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++) view.operands[i] = node.words[i];
  if (node.op == PW_OP_EXTRACT || node.op == PW_OP_LOOKUP) view.detail = node.words[1];
  if (node.op == PW_OP_VARIABLE) {
    view.group = node.words[0];
    view.index = node.words[1];
  }
  return view;
}

pw_term pw_term_rebuild(pw_terms *terms, const pw_term_view *view) {
  const pw_term *operands = view->operands;
  switch (view->op) {
  case PW_OP_VARIABLE: return pw_term_variable(terms, view->sort, view->group, view->index);
  case PW_OP_LOOKUP: return pw_term_lookup(terms, view->detail, operands[0]);
  case PW_OP_IF: return pw_term_if(terms, operands[0], operands[1], operands[2]);
  case PW_OP_EXTRACT: return pw_term_extract(terms, operands[0], view->detail, view->sort);
  default: break;
  }
  if (view->op >= PW_OP_ADD) return pw_term_binary(terms, view->op, operands[0], operands[1]);
  if (view->op >= PW_OP_ZERO_EXTEND)
    return pw_term_convert(terms, view->op, view->sort, operands[0]);
  return pw_term_unary(terms, view->op, operands[0]);
}

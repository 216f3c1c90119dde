/* Builders of everything but binary operators, and taking terms apart. */
#include "term/store.h"

pw_term pw_store_fold(pw_terms *terms, pw_op op, pw_sort sort, uint32_t first, uint32_t second) {
  bool binary = pw_term_ops[op].arity == 2;
  if (!pw_term_is_constant(terms, first) || (binary && !pw_term_is_constant(terms, second)))
    return pw_store_make(terms, op, sort, first, second, 0);
  pw_node node = {(uint8_t)op, sort, pw_term_sort(terms, first), 0, {first, second, 0}};
  pw_value operands[3] = {pw_value_of(terms, first), pw_value_of(terms, binary ? second : first)};
  return pw_value_term(terms, sort, pw_value_apply(terms, &node, operands));
}

pw_term pw_term_variable(pw_terms *terms, pw_sort sort, uint32_t group, uint32_t index) {
  return pw_store_make(terms, PW_OP_VARIABLE, sort, group, index, 0);
}

pw_term pw_term_unary(pw_terms *terms, pw_op op, pw_term operand) {
  pw_node node = pw_term_node(terms, operand);
  if (op == PW_OP_FLOAT_IS_NAN) {
    if (node.op == PW_OP_SIGNED_TO_FLOAT || node.op == PW_OP_UNSIGNED_TO_FLOAT) return PW_FALSE;
    return pw_store_fold(terms, op, PW_SORT_BOOL,
                         node.op == PW_OP_FLOAT_RESIZE ? node.words[0] : operand, 0);
  }
  if (node.op == op && (op == PW_OP_NOT || op == PW_OP_NEGATE || op == PW_OP_FLOAT_NEGATE))
    return node.words[0];
  return pw_store_fold(terms, op, node.sort, operand, 0);
}

static pw_term extend(pw_terms *terms, pw_op op, pw_sort to, pw_term operand) {
  pw_node node = pw_term_node(terms, operand);
  if (node.op == op || (node.op == PW_OP_ZERO_EXTEND && node.sort > 1))
    return pw_store_make(terms, node.op, to, node.words[0], 0, 0);
  return pw_store_fold(terms, op, to, operand, 0);
}

pw_term pw_term_convert(pw_terms *terms, pw_op op, pw_sort to, pw_term operand) {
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
  return pw_store_fold(terms, op, to, operand, 0);
}

/* Each step down reaches a narrower term or leaves an extract, so the recursion is shallow. */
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
  return pw_store_fold(terms, PW_OP_EXTRACT, (pw_sort)width, operand, low);
}

pw_term pw_term_if(pw_terms *terms, pw_term condition, pw_term then, pw_term otherwise) {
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
  return pw_store_make(terms, PW_OP_IF, pw_term_sort(terms, then), condition, then, otherwise);
}

pw_term pw_term_lookup(pw_terms *terms, pw_table table, pw_term index) {
  pw_node node = pw_term_node(terms, index);
  if (node.op == PW_OP_ZERO_EXTEND && node.from != PW_SORT_BOOL) index = node.words[0];
  return pw_store_fold(terms, PW_OP_LOOKUP, pw_term_table_sort(terms, table), index, table);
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

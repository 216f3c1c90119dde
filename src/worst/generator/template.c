#include "worst/generator/template.h"

#include <string.h>

bool pw_template_equal(const pw_template *left, const pw_template *right) {
  if (left->node_count != right->node_count || left->cells.count != right->cells.count)
    return false;
  if (memcmp(left->nodes, right->nodes, left->node_count * sizeof *left->nodes) != 0) return false;
  return !left->cells.count ||
         memcmp(left->cells.items, right->cells.items, left->cells.count * sizeof(uint64_t)) == 0;
}

static bool is_bits(pw_sort sort) { return sort >= 1 && sort <= PW_MAX_WIDTH; }
static bool is_whole(pw_sort sort) { return is_bits(sort) || sort == PW_SORT_INTEGER; }
static bool is_float(pw_sort sort) { return sort == PW_SORT_FLOAT || sort == PW_SORT_DOUBLE; }
static unsigned width_of(pw_sort sort) {
  return !is_float(sort) ? sort : sort == PW_SORT_FLOAT ? 32 : 64;
}

static bool conversion_valid(const pw_template_node *node, pw_sort from) {
  pw_sort to = node->sort;
  switch ((pw_op)node->op) {
  case PW_OP_ZERO_EXTEND:
  case PW_OP_SIGN_EXTEND: return is_whole(to) && from < to;
  case PW_OP_EXTRACT:
    return is_bits(to) && is_whole(from) && node->detail <= PW_MAX_WIDTH &&
           node->detail + to <= from;
  case PW_OP_SIGNED_TO_FLOAT: return is_whole(from) && is_float(to);
  case PW_OP_UNSIGNED_TO_FLOAT: return is_bits(from) && is_float(to);
  case PW_OP_FLOAT_TO_SIGNED: return is_float(from) && is_whole(to);
  case PW_OP_FLOAT_TO_UNSIGNED: return is_float(from) && is_bits(to);
  case PW_OP_FLOAT_RESIZE: return is_float(from) && is_float(to);
  default: return is_float(from) != is_float(to) && width_of(from) == width_of(to);
  }
}

static bool takes(pw_op op, pw_sort sort) {
  switch (op) {
  case PW_OP_EQUAL: return !is_float(sort);
  case PW_OP_NOT: return sort <= PW_MAX_WIDTH;
  case PW_OP_NEGATE:
  case PW_OP_SIGNED_LESS: return is_whole(sort);
  default: break;
  }
  if (pw_op_is_bitwise(op)) return !is_float(sort);
  if (pw_op_is_libm(op)) return sort == PW_SORT_DOUBLE;
  if (op >= PW_OP_ADD && op <= PW_OP_SIGNED_REMAINDER) return is_whole(sort);
  bool on_floats = op <= PW_OP_FLOAT_IS_NAN ||
                   (op >= PW_OP_FLOAT_ADD && op <= PW_OP_FLOAT_DIVIDE) || op >= PW_OP_FLOAT_EQUAL;
  return on_floats ? is_float(sort) : is_bits(sort);
}

static bool operator_valid(const pw_template *shape, const pw_template_node *node,
                           const pw_sort *operands) {
  pw_op op = (pw_op)node->op;
  if (op == PW_OP_LOOKUP)
    return is_bits(operands[0]) && is_bits(node->sort) && node->sort <= 64 && node->length &&
           (size_t)node->detail + node->length <= shape->cells.count;
  if (op == PW_OP_IF)
    return operands[0] == PW_SORT_BOOL && operands[1] == node->sort && operands[2] == node->sort;
  if (op == PW_OP_CONCAT)
    return is_bits(operands[0]) && is_bits(operands[1]) && is_bits(node->sort) &&
           operands[0] + operands[1] == node->sort;
  if (op >= PW_OP_ZERO_EXTEND && op <= PW_OP_REINTERPRET)
    return conversion_valid(node, operands[0]);
  if (pw_template_arity(node) == 2 && operands[0] != operands[1]) return false;
  bool tests = op >= PW_OP_EQUAL || op == PW_OP_FLOAT_IS_NAN;
  return takes(op, operands[0]) && node->sort == (tests ? PW_SORT_BOOL : operands[0]);
}

static bool node_valid(const pw_template *shape, const pw_template_node *node,
                       const pw_sort *operands, const pw_inputs *inputs) {
  if (node->kind == PW_TEMPLATE_OPERATOR)
    return node->holes == 0 && pw_template_arity(node) && operator_valid(shape, node, operands);
  if (node->kind == PW_TEMPLATE_CONSTANT) return node->holes == 1;
  if (node->detail >= inputs->count) return false;
  const pw_input *input = &inputs->items[node->detail];
  if (node->kind == PW_TEMPLATE_ELEMENT)
    return node->holes == input->rank && node->sort == input->sort;
  if (node->holes != input->rank + 1) return false;
  return node->kind == PW_TEMPLATE_NAME ||
         (node == &shape->nodes[shape->node_count - 1] && operands[0] == node->sort);
}

bool pw_template_valid(const pw_template *shape, const pw_inputs *inputs) {
  pw_sort stack[PW_MAX_TEMPLATE_NODES] = {0};
  unsigned height = 0, holes = 0;
  for (unsigned i = 0; i < shape->node_count; i++) {
    const pw_template_node *node = &shape->nodes[i];
    if (node->sort > PW_SORT_DOUBLE || pw_template_arity(node) > height) return false;
    height -= pw_template_arity(node);
    if (!node_valid(shape, node, &stack[height], inputs)) return false;
    stack[height++] = node->sort;
    holes += node->holes;
  }
  if (height != 1 || holes != shape->holes || holes > PW_MAX_HOLES) return false;
  return stack[0] == PW_SORT_BOOL || pw_template_defines(shape);
}

void pw_template_free(pw_template *shape) { PW_RELEASE(shape->cells); }

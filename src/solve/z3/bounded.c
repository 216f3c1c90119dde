#include "solve/z3/bounded.h"

#include "base/memory.h"
#include "base/tunables.h"
#include "solve/z3/translate_bounded.h"

enum { HAS_LOWER = 1, HAS_UPPER = 2 };

pw_bounded_use pw_bounded_choose(const pw_dag *dag) {
  const pw_node *nodes = dag->nodes.items;
  bool takes_bits = false;
  size_t dividers = 0, products = 0;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &nodes[at];
    if (pw_sort_is_float(node->sort)) return PW_BOUNDED_NEVER;
    if (node->op <= PW_OP_VARIABLE || node->from != PW_SORT_INTEGER) continue;
    unsigned shift = pw_translate_shift_of(nodes, node);
    takes_bits |= node->op == PW_OP_EXTRACT || (shift && shift >= PW_TUNED(z3_bounded_least_shift));
    dividers += !shift && (node->op == PW_OP_SIGNED_DIVIDE || node->op == PW_OP_SIGNED_REMAINDER);
    products += node->op == PW_OP_MULTIPLY && nodes[node->words[1]].op != PW_OP_CONSTANT;
  }
  if (dividers + products > PW_TUNED(z3_bounded_circuits)) return PW_BOUNDED_NEVER;
  return takes_bits ? PW_BOUNDED_FIRST : products ? PW_BOUNDED_LAST : PW_BOUNDED_NEVER;
}

/* Whether the node is a constant that fits a signed word of this width. */
static bool is_limit(const pw_node *node, unsigned width) {
  if (node->op != PW_OP_CONSTANT || pw_node_value(node).high) return false;
  pw_signed_wide number = (int64_t)pw_node_value(node).bits, end = (pw_signed_wide)1 << (width - 1);
  return number >= -end && number < end;
}

bool pw_bounded_suffices(const pw_dag *dag, const uint32_t *roots, size_t count, unsigned width) {
  const pw_node *nodes = dag->nodes.items;
  uint8_t *bounds = pw_memory_new(dag->nodes.count + 1, 1);
  for (size_t i = 0; i < count; i++) {
    const pw_node *test = &nodes[roots[i]];
    bool holds = test->op != PW_OP_NOT;
    if (!holds) test = &nodes[test->words[0]];
    bool is_equation = holds && test->op == PW_OP_EQUAL;
    if (!is_equation && test->op != PW_OP_SIGNED_LESS) continue;
    for (unsigned side = 0; side < 2; side++) {
      if (!is_limit(&nodes[test->words[!side]], width)) continue;
      unsigned bound = holds == !side ? HAS_UPPER : HAS_LOWER;
      bounds[test->words[side]] |= is_equation ? HAS_LOWER | HAS_UPPER : bound;
    }
  }
  bool suffices = true;
  for (size_t at = 0; at < dag->nodes.count; at++)
    if (nodes[at].op == PW_OP_VARIABLE && nodes[at].sort == PW_SORT_INTEGER)
      suffices &= bounds[at] == (HAS_LOWER | HAS_UPPER);
  free(bounds);
  return suffices;
}

#include "solve/z3/bounded.h"

#include "base/memory.h"
#include "base/tunables.h"
#include "solve/z3/translate_bounded.h"

#include <limits.h>

pw_bounded_use pw_bounded_choose(const pw_dag *dag) {
  const pw_node *nodes = dag->nodes.items;
  bool takes_bits = false, is_bitwise = false;
  size_t dividers = 0, products = 0;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &nodes[at];
    if (pw_sort_is_float(node->sort)) return PW_BOUNDED_NEVER;
    if (node->op <= PW_OP_VARIABLE || node->from != PW_SORT_INTEGER) continue;
    unsigned shift = pw_translate_shift_of(nodes, node);
    takes_bits |= node->op == PW_OP_EXTRACT || (shift && shift >= PW_TUNED(z3_bounded_least_shift));
    is_bitwise |= pw_op_is_bitwise(node->op);
    dividers += !shift && (node->op == PW_OP_SIGNED_DIVIDE || node->op == PW_OP_SIGNED_REMAINDER);
    products += node->op == PW_OP_MULTIPLY && nodes[node->words[1]].op != PW_OP_CONSTANT;
  }
  if (dividers + products > PW_TUNED(z3_bounded_circuits)) return PW_BOUNDED_NEVER;
  if (is_bitwise) return PW_BOUNDED_ONLY;
  return takes_bits ? PW_BOUNDED_FIRST : products ? PW_BOUNDED_LAST : PW_BOUNDED_NEVER;
}

/* Without its sign, or UINT_MAX unless the node is an integer constant. */
static unsigned bits_of_constant(const pw_terms *terms, const pw_node *node) {
  if (node->op != PW_OP_CONSTANT || node->sort != PW_SORT_INTEGER) return UINT_MAX;
  unsigned bits = 0;
  pw_value value = pw_node_value(node);
  for (; value.high; value = pw_value_of(terms, value.high)) bits += 64;
  return bits + 63U - (unsigned)__builtin_clrsbll((int64_t)value.bits);
}

unsigned pw_bounded_constant_bits(const pw_terms *terms, const pw_dag *dag) {
  unsigned most = 0;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    unsigned bits = bits_of_constant(terms, &dag->nodes.items[at]);
    if (bits != UINT_MAX) most = PW_MAX(most, bits);
  }
  return most;
}

/* The bits of the constants between which the roots plainly keep each integer variable. */
static unsigned bits_of_ranges(const pw_terms *terms, const pw_dag *dag, const uint32_t *roots,
                               size_t count) {
  const pw_node *nodes = dag->nodes.items;
  struct {
    unsigned lower, upper;
  } *ends = pw_memory_new(dag->nodes.count + 1, sizeof *ends);
  for (size_t at = 0; at < dag->nodes.count; at++) ends[at].lower = ends[at].upper = UINT_MAX;
  for (size_t i = 0; i < count; i++) {
    const pw_node *test = &nodes[roots[i]];
    bool holds = test->op != PW_OP_NOT;
    if (!holds) test = &nodes[test->words[0]];
    bool is_equation = holds && test->op == PW_OP_EQUAL;
    if (!is_equation && test->op != PW_OP_SIGNED_LESS) continue;
    for (unsigned side = 0; side < 2; side++) {
      unsigned bits = bits_of_constant(terms, &nodes[test->words[!side]]), at = test->words[side];
      if (is_equation || holds == !side) ends[at].upper = PW_MIN(ends[at].upper, bits);
      if (is_equation || holds != !side) ends[at].lower = PW_MIN(ends[at].lower, bits);
    }
  }
  unsigned most = 0;
  for (size_t at = 0; at < dag->nodes.count; at++)
    if (nodes[at].op == PW_OP_VARIABLE && nodes[at].sort == PW_SORT_INTEGER)
      most = PW_MAX(most, PW_MAX(ends[at].lower, ends[at].upper));
  free(ends);
  return most;
}

/* The small-model property of sums, bitwise operators and comparisons. Write each node's value in a
 * row, and look at the columns above all constants. The columns between two that are entered with
 * the same carries can be cut out of every row, and each operator still holds. So does each
 * comparison, unless the highest column in which its sides differ is cut. What remains is one
 * column for each comparison, and between these, fewer than there are settings of the carries. */
static unsigned bits_of_small_model(const pw_terms *terms, const pw_dag *dag) {
  enum { MOST_CARRIES = 8, MOST_COMPARISONS = 1 << 16 };
  unsigned carries = 0, comparisons = 0;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if (node->sort == PW_SORT_BOOL && node->from == PW_SORT_INTEGER)
      comparisons++;
    else if (node->op <= PW_OP_IF || node->sort == PW_SORT_BOOL || pw_op_is_bitwise(node->op))
      continue;
    else if (node->op == PW_OP_ADD || node->op == PW_OP_SUBTRACT || node->op == PW_OP_NEGATE)
      carries++;
    else
      return UINT_MAX;
  }
  if (carries > MOST_CARRIES || comparisons > MOST_COMPARISONS) return UINT_MAX;
  return pw_bounded_constant_bits(terms, dag) + ((comparisons + 1) << carries);
}

unsigned pw_bounded_proof_bits(const pw_terms *terms, const pw_dag *dag, const uint32_t *roots,
                               size_t count) {
  unsigned ranges = bits_of_ranges(terms, dag, roots, count);
  unsigned small = bits_of_small_model(terms, dag);
  return PW_MIN(ranges, small);
}

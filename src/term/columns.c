#include "term/columns.h"

#include "base/memory.h"
#include "term/value_apply.h"

bool pw_columns_fit(const pw_dag *dag) {
  for (size_t at = 0; at < dag->nodes.count; at++) {
    pw_sort sort = dag->nodes.items[at].sort;
    if (sort > 64 && !pw_sort_is_float(sort)) return false;
  }
  return true;
}

pw_column *pw_columns_new(const pw_dag *dag) {
  pw_column *columns = pw_memory_resize(NULL, dag->nodes.count, sizeof(pw_column));
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if (node->op != PW_OP_CONSTANT) continue;
    uint64_t bits = pw_node_value(node).bits;
    for (unsigned lane = 0; lane < PW_LANES; lane++) columns[at][lane] = bits;
  }
  return columns;
}

void pw_columns_compute(const pw_dag *dag, pw_terms *terms, size_t at, pw_column *columns) {
  const pw_node *node = &dag->nodes.items[at];
  if (node->op <= PW_OP_VARIABLE) return;
  const uint64_t *operands[3] = {0};
  for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) operands[i] = columns[node->words[i]];
  pw_value_apply_many(terms, node, operands, PW_LANES, columns[at]);
}

#include "solve/tactic/bit_blast.h"

#include "base/tunables.h"
#include "solve/domain/interval.h"

typedef struct blaster {
  pw_store *store;
  const pw_dag *dag;
  pw_circuit *circuit;
  pw_diagrams *diagrams;
  const pw_value *values;
  pw_interval *ranges; /* of each node */
  uint32_t *starts;    /* of each node among the bits */
  pw_bit *bits;
} blaster;

static unsigned width_of(pw_sort sort) { return PW_MAX(sort, 1U); }

static const pw_bit *operand(const blaster *self, const pw_node *node, unsigned side) {
  return self->bits + self->starts[node->words[side < pw_term_ops[node->op].arity ? side : 0]];
}

static void extend(const pw_bit *word, unsigned from, bool is_signed, unsigned to, pw_bit *result) {
  for (unsigned i = 0; i < to; i++)
    result[i] = i < from ? word[i] : is_signed ? word[from - 1] : PW_SAT_FALSE;
}

/* Whether a signed operator does not overflow. The result is computed at a width where it cannot.
 */
static pw_bit fits(pw_circuit *circuit, const pw_node *node, const pw_bit *a, const pw_bit *b) {
  unsigned first = pw_circuit_signed_width(a, node->from);
  unsigned second = pw_circuit_signed_width(b, node->from);
  bool multiplies = node->op == PW_OP_MULTIPLY_FITS;
  unsigned width = multiplies ? first + second : PW_MAX(first, second) + 1;
  if (width <= node->from) return PW_SAT_TRUE;
  pw_bit exact[PW_CIRCUIT_MOST_BITS], other[PW_CIRCUIT_MOST_BITS];
  extend(a, first, true, width, exact);
  extend(b, second, true, width, other);
  if (multiplies)
    pw_circuit_multiply(circuit, exact, other, width, exact);
  else
    pw_circuit_add(circuit, exact, other, node->op == PW_OP_SUBTRACT_FITS, width, exact);
  extend(exact, node->from, true, width, other);
  return pw_circuit_equal(circuit, exact, other, width);
}

static pw_bit one_bit(const blaster *self, const pw_node *node, unsigned i) {
  pw_circuit *circuit = self->circuit;
  const pw_bit *a = operand(self, node, 0), *b = operand(self, node, 1);
  unsigned from = width_of(node->from);
  switch (node->op) {
  case PW_OP_IF: return pw_circuit_if(circuit, *a, b[i], operand(self, node, 2)[i]);
  case PW_OP_NOT: return a[i] ^ 1;
  case PW_OP_ZERO_EXTEND: return i < from ? a[i] : PW_SAT_FALSE;
  case PW_OP_SIGN_EXTEND: return a[PW_MIN(i, from - 1)];
  case PW_OP_EXTRACT: return a[node->words[1] + i];
  case PW_OP_AND: return pw_circuit_and(circuit, a[i], b[i]);
  case PW_OP_OR: return pw_circuit_or(circuit, a[i], b[i]);
  case PW_OP_XOR: return pw_circuit_xor(circuit, a[i], b[i]);
  case PW_OP_CONCAT: return i < node->sort - from ? b[i] : a[i - (node->sort - from)];
  case PW_OP_EQUAL: return pw_circuit_equal(circuit, a, b, from);
  case PW_OP_SIGNED_LESS: return pw_circuit_less(circuit, a, b, from, true);
  case PW_OP_UNSIGNED_LESS: return pw_circuit_less(circuit, a, b, from, false);
  default: return fits(circuit, node, a, b);
  }
}

/* Fills in at least the low `width` bits of the node. */
static void build(const blaster *self, const pw_node *node, unsigned width, pw_bit *result) {
  static const pw_bit zero[PW_MAX_WIDTH];
  pw_circuit *circuit = self->circuit;
  if (node->op <= PW_OP_VARIABLE) {
    bool is_constant = node->op == PW_OP_CONSTANT;
    pw_wide value = pw_value_wide(self->store->terms,
                                  is_constant ? pw_node_value(node) : self->values[node->words[0]]);
    for (unsigned i = 0; i < width; i++, value >>= 1)
      result[i] = is_constant ? (pw_bit)value & 1 : pw_circuit_input(circuit, value & 1);
    return;
  }
  const pw_bit *a = operand(self, node, 0), *b = operand(self, node, 1);
  if (node->op == PW_OP_LOOKUP)
    pw_lookup_build(circuit, self->diagrams, self->store->terms, node, a, width, result);
  else if (node->op == PW_OP_NEGATE)
    pw_circuit_add(circuit, zero, a, PW_SAT_TRUE, width, result);
  else if (node->op == PW_OP_ADD || node->op == PW_OP_SUBTRACT)
    pw_circuit_add(circuit, a, b, node->op == PW_OP_SUBTRACT, width, result);
  else if (node->op == PW_OP_MULTIPLY)
    pw_circuit_multiply(circuit, a, b, width, result);
  else if (node->op >= PW_OP_SIGNED_DIVIDE && node->op <= PW_OP_UNSIGNED_REMAINDER)
    pw_circuit_divide(circuit, node->op, a, b, node->sort, result);
  else if (node->op >= PW_OP_SHIFT_LEFT && node->op <= PW_OP_SHIFT_RIGHT_SIGNED)
    pw_circuit_shift(circuit, node->op, a, b, node->sort, result);
  else
    for (unsigned i = 0; i < width; i++) result[i] = one_bit(self, node, i);
}

/* Builds only the bits that the node's bounds need, and extends them. */
static void build_narrowly(const blaster *self, size_t at) {
  const pw_node *node = &self->dag->nodes.items[at];
  unsigned full = width_of(node->sort), width = full;
  bool is_signed = false;
  if (full > 1 && full <= 64 && node->op != PW_OP_CONSTANT) {
    pw_interval range = self->ranges[at];
    is_signed = range.low < 0;
    int spare = PW_MIN(__builtin_clrsbll(range.low), __builtin_clrsbll(range.high));
    width = (unsigned)(63 + is_signed - spare);
  }
  pw_bit *result = self->bits + self->starts[at];
  build(self, node, width, result);
  extend(result, width, is_signed, full, result);
}

static void read_model(const blaster *self, pw_value *values) {
  const pw_dag *dag = self->dag;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if (node->op != PW_OP_VARIABLE) continue;
    pw_wide value = 0;
    for (unsigned i = width_of(node->sort); i--;)
      value = value << 1 | pw_sat_value(self->circuit->sat, self->bits[self->starts[at] + i]);
    values[node->words[0]] = pw_value_from_wide(self->store->terms, node->sort, value);
  }
}

static pw_interval *find_ranges(const pw_query *query) {
  const pw_dag *dag = query->dag;
  pw_vertex *variables = pw_memory_new(dag->variables.count + 1, sizeof *variables);
  for (size_t i = 0; i < dag->variables.count; i++) variables[i] = *pw_query_vertex(query, i);
  pw_interval *ranges = pw_memory_new(dag->nodes.count + 1, sizeof *ranges);
  pw_interval_of_dag(query->store->terms, dag, variables, ranges);
  free(variables);
  return ranges;
}

pw_answer pw_bit_blast_solve(pw_query *query, size_t effort) {
  pw_store *store = query->store;
  const pw_dag *dag = query->dag;
  size_t nodes = dag->nodes.count;
  if (nodes > PW_TUNED(bit_blast_nodes) || !pw_query_is_on_bits(query)) return PW_UNKNOWN;
  pw_query_start_from_model(query);
  pw_circuit *circuit = &query->backends->circuit;
  blaster self = {.store = store,
                  .dag = dag,
                  .circuit = circuit,
                  .diagrams = &query->backends->diagrams,
                  .values = query->values,
                  .ranges = find_ranges(query),
                  .starts = pw_memory_new(nodes + 1, sizeof(uint32_t))};
  for (size_t at = 0; at < nodes; at++)
    self.starts[at + 1] = self.starts[at] + width_of(dag->nodes.items[at].sort);
  self.bits = pw_memory_new(self.starts[nodes], sizeof(pw_bit));
  pw_circuit_reset(circuit);
  for (size_t at = 0; at < nodes && !circuit->is_full; at++) {
    build_narrowly(&self, at);
    /* Merely propagating one assignment visits each gate several times. */
    circuit->is_full |= circuit->gates.count > effort / 2;
  }
  for (size_t i = 0; i < query->roots.count; i++)
    pw_sat_clause(circuit->sat, self.bits[self.starts[query->roots.items[i]]], PW_SAT_FALSE,
                  PW_SAT_FALSE);
  pw_answer answer =
      circuit->is_full ? PW_UNKNOWN : pw_sat_solve(circuit->sat, effort, &store->options.budget);
  pw_store_charge(store, circuit->gates.count * PW_TUNED(effort_gate) +
                             pw_sat_visits(circuit->sat) * PW_TUNED(effort_clause));
  if (answer == PW_SAT) read_model(&self, query->values);
  free(self.ranges);
  free(self.starts);
  free(self.bits);
  return answer;
}

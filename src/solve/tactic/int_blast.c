#include "solve/tactic/int_blast.h"

#include "base/tunables.h"
#include "solve/domain/interval.h"

/* The group of the variables that stand for nodes, by their position. */
#define NODE_GROUP (UINT32_MAX - 1)

typedef struct operation {
  pw_term left, right, result;
} operation;

typedef struct reader {
  pw_store *store;
  pw_terms *terms;
  const pw_node *nodes;
  const pw_term *sources;
  pw_term *read; /* by node: a Boolean, or a bit-vector's signed value */
  pw_term_list constraints;
  PW_VECTOR(operation) products, quotients;
  bool has_arithmetic;
} reader;

static pw_term read_node(reader *self, uint32_t at);

static pw_term apply(const reader *self, pw_op op, pw_term left, pw_term right) {
  return pw_term_binary(self->terms, op, left, right);
}

static pw_term number(const reader *self, int64_t value) {
  return pw_term_constant(self->terms, PW_SORT_INTEGER, (uint64_t)value);
}

static pw_term power(const reader *self, unsigned bits) {
  return apply(self, PW_OP_MULTIPLY, number(self, (int64_t)1 << bits / 2),
               number(self, (int64_t)1 << (bits - bits / 2)));
}

static pw_interval range_at(const reader *self, uint32_t at) {
  return pw_interval_of(self->store, self->sources[at]);
}

static pw_interval extent(pw_sort sort) {
  int64_t most = (int64_t)(pw_sort_mask(sort) >> 1);
  return (pw_interval){-most - 1, most};
}

static pw_term is_within(const reader *self, pw_term value, pw_interval range) {
  pw_term below = apply(self, PW_OP_SIGNED_LESS, value, number(self, range.low));
  pw_term above = apply(self, PW_OP_SIGNED_LESS, number(self, range.high), value);
  return pw_term_not(self->terms, apply(self, PW_OP_OR, below, above));
}

/* A new variable for the node, which only the node's bounds constrain. */
static pw_term unconstrained(reader *self, uint32_t at) {
  if (self->nodes[at].sort == PW_SORT_BOOL)
    return pw_term_variable(self->terms, PW_SORT_BOOL, NODE_GROUP, at);
  pw_term value = pw_term_variable(self->terms, PW_SORT_INTEGER, NODE_GROUP, at);
  pw_term bounds = is_within(self, value, range_at(self, at));
  PW_PUSH(self->constraints, bounds);
  return value;
}

static pw_term read_unsigned(reader *self, uint32_t at) {
  pw_term value = read_node(self, at);
  if (range_at(self, at).low >= 0) return value;
  return pw_term_if(self->terms, apply(self, PW_OP_SIGNED_LESS, value, number(self, 0)),
                    apply(self, PW_OP_ADD, value, power(self, self->nodes[at].sort)), value);
}

/* The signed value of a number that has wrapped at most once. */
static pw_term wrap(const reader *self, pw_term exact, pw_sort sort) {
  pw_term is_low = apply(self, PW_OP_SIGNED_LESS, exact, number(self, extent(sort).low));
  pw_term is_high = apply(self, PW_OP_SIGNED_LESS, number(self, extent(sort).high), exact);
  pw_term raised = apply(self, PW_OP_ADD, exact, power(self, sort));
  pw_term lowered = apply(self, PW_OP_SUBTRACT, exact, power(self, sort));
  return pw_term_if(self->terms, is_low, raised, pw_term_if(self->terms, is_high, lowered, exact));
}

static pw_term if_it_fits(reader *self, uint32_t at, pw_term exact) {
  return pw_term_if(self->terms, is_within(self, exact, extent(self->nodes[at].sort)), exact,
                    unconstrained(self, at));
}

/* `op` adds, subtracts or multiplies. */
static pw_term read_exactly(reader *self, pw_op op, const pw_node *node) {
  self->has_arithmetic = true;
  pw_term left = read_node(self, node->words[0]), right = read_node(self, node->words[1]);
  operation done = {left, right, apply(self, op, left, right)};
  if (op == PW_OP_MULTIPLY && !pw_term_is_constant(self->terms, right))
    PW_PUSH(self->products, done);
  return done.result;
}

static pw_term read_arithmetic(reader *self, uint32_t at) {
  const pw_node *node = &self->nodes[at];

  pw_term exact = read_exactly(self, node->op, node);
  pw_term fits = apply(self, PW_OP_ADD_FITS + (node->op - PW_OP_ADD), self->sources[node->words[0]],
                       self->sources[node->words[1]]);
  if (pw_interval_of(self->store, fits).low) return exact;
  return node->op == PW_OP_MULTIPLY ? if_it_fits(self, at, exact) : wrap(self, exact, node->sort);
}

static pw_term read_division(reader *self, uint32_t at) {
  const pw_node *node = &self->nodes[at];
  bool is_signed = node->op <= PW_OP_SIGNED_REMAINDER;
  bool is_quotient = node->op == PW_OP_SIGNED_DIVIDE || node->op == PW_OP_UNSIGNED_DIVIDE;
  pw_term left = (is_signed ? read_node : read_unsigned)(self, node->words[0]);
  pw_term right = (is_signed ? read_node : read_unsigned)(self, node->words[1]);
  pw_term exact =
      apply(self, is_quotient ? PW_OP_SIGNED_DIVIDE : PW_OP_SIGNED_REMAINDER, left, right);
  self->has_arithmetic = true;
  if (is_quotient) PW_PUSH(self->quotients, (operation){left, right, exact});
  return pw_term_if(self->terms, apply(self, PW_OP_EQUAL, right, number(self, 0)),
                    unconstrained(self, at), wrap(self, exact, node->sort));
}

/* Shifts by a constant, and masks of the low bits. */
static pw_term read_bitwise(reader *self, uint32_t at) {
  const pw_node *node = &self->nodes[at], *right = &self->nodes[node->words[1]];
  if (right->op != PW_OP_CONSTANT) return unconstrained(self, at);
  uint64_t bits = pw_node_value(right).bits;
  if (node->op == PW_OP_AND && bits < pw_sort_mask(node->sort) && !(bits & (bits + 1)))
    return apply(self, PW_OP_SIGNED_REMAINDER, read_unsigned(self, node->words[0]),
                 power(self, (unsigned)__builtin_popcountll(bits)));
  if (node->op < PW_OP_SHIFT_LEFT || !bits || bits >= node->sort) return unconstrained(self, at);
  pw_term scale = power(self, (unsigned)bits);
  if (node->op == PW_OP_SHIFT_LEFT)
    return if_it_fits(self, at,
                      apply(self, PW_OP_MULTIPLY, read_node(self, node->words[0]), scale));
  if (node->op == PW_OP_SHIFT_RIGHT_SIGNED && range_at(self, node->words[0]).low < 0)
    return unconstrained(self, at);
  return apply(self, PW_OP_SIGNED_DIVIDE, read_unsigned(self, node->words[0]), scale);
}

/* Exact also if the values lie close together far from 0, as the characters of digits do. */
static pw_term read_low_bits(reader *self, uint32_t at) {
  const pw_node *node = &self->nodes[at];
  pw_interval range = range_at(self, node->words[0]);
  pw_term whole = read_node(self, node->words[0]);
  pw_signed_wide dropped =
      (pw_signed_wide)range.low - pw_bits_signed((uint64_t)range.low, node->sort);
  if (!dropped || dropped > INT64_MAX ||
      range.high - dropped - extent(node->sort).high > (pw_signed_wide)1 << node->sort)
    return if_it_fits(self, at, whole);
  return wrap(self, apply(self, PW_OP_SUBTRACT, whole, number(self, (int64_t)dropped)), node->sort);
}

static pw_term read_logic(reader *self, const pw_node *node) {
  pw_term first = read_node(self, node->words[0]);
  if (node->op == PW_OP_NOT) return pw_term_not(self->terms, first);
  if (node->sort == PW_SORT_BOOL)
    return apply(self, node->op, first, read_node(self, node->words[1]));
  bool is_negative = node->op == PW_OP_SIGN_EXTEND || node->sort == 1;
  return pw_term_if(self->terms, first, number(self, is_negative ? -1 : 1), number(self, 0));
}

static pw_term read_operator(reader *self, uint32_t at) {
  const pw_node *node = &self->nodes[at];
  uint32_t a = node->words[0], b = node->words[1];
  switch (node->op) {
  case PW_OP_NEGATE:
    return wrap(self, pw_term_unary(self->terms, node->op, read_node(self, a)), node->sort);
  case PW_OP_ZERO_EXTEND: return read_unsigned(self, a);
  case PW_OP_SIGN_EXTEND: return read_node(self, a);
  case PW_OP_EXTRACT: return b ? unconstrained(self, at) : read_low_bits(self, at);
  case PW_OP_CONCAT: {
    pw_term high =
        apply(self, PW_OP_MULTIPLY, read_node(self, a), power(self, self->nodes[b].sort));
    return apply(self, PW_OP_ADD, high, read_unsigned(self, b));
  }
  case PW_OP_EQUAL:
  case PW_OP_SIGNED_LESS: return apply(self, node->op, read_node(self, a), read_node(self, b));
  case PW_OP_UNSIGNED_LESS:
    return apply(self, PW_OP_SIGNED_LESS, read_unsigned(self, a), read_unsigned(self, b));
  default: break;
  }
  if (node->op >= PW_OP_ADD_FITS)
    return is_within(self, read_exactly(self, PW_OP_ADD + (node->op - PW_OP_ADD_FITS), node),
                     extent(node->from));
  if (node->op < PW_OP_ADD) return unconstrained(self, at);
  if (node->op <= PW_OP_MULTIPLY) return read_arithmetic(self, at);
  return node->op <= PW_OP_UNSIGNED_REMAINDER ? read_division(self, at) : read_bitwise(self, at);
}

static pw_term read_afresh(reader *self, uint32_t at) {
  const pw_node *node = &self->nodes[at];
  if (node->op == PW_OP_CONSTANT) {
    uint64_t bits = pw_node_value(node).bits;
    return node->sort ? number(self, pw_bits_signed(bits, node->sort)) : pw_term_bool(bits);
  }
  if (node->op == PW_OP_VARIABLE || node->from > 64) return unconstrained(self, at);
  if (node->op != PW_OP_IF) return node->from ? read_operator(self, at) : read_logic(self, node);
  pw_term condition = read_node(self, node->words[0]), then = read_node(self, node->words[1]);
  return pw_term_if(self->terms, condition, then, read_node(self, node->words[2]));
}

static pw_term read_node(reader *self, uint32_t at) {
  if (!self->read[at]) self->read[at] = read_afresh(self, at);
  return self->read[at];
}

/* Adds the lemma that for c >= 0 and b > 0, a > c / b exactly if a * b > c. Programs guard products
 * in that way, and Z3 does not see it. */
static void add_guard_lemma(reader *self, operation quotient, operation product) {
  if (product.left != quotient.right && product.right != quotient.right) return;
  pw_term factor = product.left == quotient.right ? product.right : product.left;
  pw_term same = apply(self, PW_OP_EQUAL, apply(self, PW_OP_SIGNED_LESS, quotient.result, factor),
                       apply(self, PW_OP_SIGNED_LESS, quotient.left, product.result));
  pw_term excepted =
      apply(self, PW_OP_OR, apply(self, PW_OP_SIGNED_LESS, quotient.left, number(self, 0)),
            apply(self, PW_OP_SIGNED_LESS, quotient.right, number(self, 1)));
  pw_term lemma = apply(self, PW_OP_OR, excepted, same);
  PW_PUSH(self->constraints, lemma);
}

static pw_answer ask(const reader *self, pw_query *query, double seconds) {
  pw_dag dag = {0};
  uint32_t *roots = pw_memory_new(self->constraints.count, sizeof *roots);
  for (size_t i = 0; i < self->constraints.count; i++)
    roots[i] = pw_dag_add(&dag, self->terms, self->constraints.items[i]);
  pw_value *found = pw_memory_new(dag.variables.count + 1, sizeof *found);
  pw_z3_query posed = {.dag = &dag, .roots = roots, .count = self->constraints.count};
  pw_answer answer = pw_query_run_z3(query, &posed, seconds, found);
  for (size_t i = 0; answer == PW_SAT && i < dag.variables.count; i++) {
    const pw_node *node = &self->nodes[pw_term_open(self->terms, dag.variables.items[i]).index];
    if (node->op == PW_OP_VARIABLE)
      query->values[node->words[0]] =
          (pw_value){found[i].bits & pw_sort_mask(node->sort), PW_NO_TERM};
  }
  free(found);
  free(roots);
  pw_dag_free(&dag);
  return answer;
}

pw_answer pw_int_blast_solve(pw_query *query, size_t effort) {
  const pw_dag *dag = query->dag;
  if (dag->nodes.count > PW_TUNED(int_blast_nodes) || !pw_query_is_on_bits(query))
    return PW_UNKNOWN;
  pw_query_start_from_model(query);

  reader self = {.store = query->store,
                 .terms = query->store->terms,
                 .nodes = dag->nodes.items,
                 .sources = dag->sources.items,
                 .read = pw_memory_new(dag->nodes.count, sizeof(pw_term))};
  for (size_t i = 0; i < query->roots.count; i++) {
    pw_term constraint = read_node(&self, query->roots.items[i]);
    PW_PUSH(self.constraints, constraint);
  }
  for (size_t i = 0; i < self.quotients.count; i++)
    for (size_t k = 0; k < self.products.count; k++)
      add_guard_lemma(&self, self.quotients.items[i], self.products.items[k]);
  pw_answer answer = self.has_arithmetic ? ask(&self, query, (double)effort / 1e6) : PW_UNKNOWN;
  free(self.read);
  PW_RELEASE(self.constraints);
  PW_RELEASE(self.products);
  PW_RELEASE(self.quotients);
  return answer == PW_SAT && !pw_query_is_satisfied(query) ? PW_UNKNOWN : answer;
}

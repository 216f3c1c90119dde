#include "solve/tactic/pin.h"

#include "base/tunables.h"
#include "solve/tactic/bit_blast.h"
#include "solve/tactic/enumerate.h"
#include "solve/tactic/gauss.h"

#include <string.h>

typedef PW_VECTOR(uint32_t) positions;

typedef struct pinner {
  pw_query *whole;
  pw_value *present; /* of each of its nodes */
  positions nearest; /* the nodes of the variables that may be freed, in the order to do so */
  bool *varies;      /* by node: whether it depends on a free variable */
  uint32_t *copies;  /* by node: one more than its position in `dag`; or 0 */
  pw_dag dag;
} pinner;

/* A breadth-first search from the violated roots. */
static void find_nearest(pinner *self) {
  const pw_query *whole = self->whole;
  bool *is_queued = pw_memory_new(whole->dag->nodes.count, sizeof *is_queued);
  positions queue = {0};
  for (size_t i = 0; i < whole->roots.count; i++) {
    uint32_t root = whole->roots.items[i];
    if (self->present[root].bits || is_queued[root]) continue;
    is_queued[root] = true;
    PW_PUSH(queue, root);
  }
  for (size_t next = 0; next < queue.count; next++) {
    const pw_node *node = &whole->dag->nodes.items[queue.items[next]];
    if (node->op == PW_OP_VARIABLE) {
      const pw_vertex *vertex = pw_query_vertex(whole, node->words[0]);
      if (vertex->low < vertex->high) PW_PUSH(self->nearest, queue.items[next]);
    }
    for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++) {
      if (is_queued[node->words[i]]) continue;
      is_queued[node->words[i]] = true;
      PW_PUSH(queue, node->words[i]);
    }
  }
  PW_RELEASE(queue);
  free(is_queued);
}

/* The position of a node's copy. One that does not vary is added here, as a constant. */
static uint32_t copy_of(pinner *self, uint32_t at) {
  if (!self->copies[at]) {
    pw_value value = self->present[at];
    PW_PUSH(self->dag.nodes,
            (pw_node){.op = PW_OP_CONSTANT,
                      .sort = self->whole->dag->nodes.items[at].sort,
                      .words = {(uint32_t)value.bits, (uint32_t)(value.bits >> 32), value.high}});
    self->copies[at] = (uint32_t)self->dag.nodes.count;
  }
  return self->copies[at] - 1;
}

/* Copies the nodes that depend on the first `count` of the nearest variables. */
static void copy_varying(pinner *self, size_t count) {
  const pw_dag *from = self->whole->dag;
  pw_dag_clear(&self->dag);
  memset(self->copies, 0, from->nodes.count * sizeof *self->copies);
  for (size_t i = 0; i < count; i++) self->varies[self->nearest.items[i]] = true;
  for (size_t at = 0; at < from->nodes.count; at++) {
    pw_node node = from->nodes.items[at];
    unsigned arity = pw_term_ops[node.op].arity;
    for (unsigned i = 0; i < arity; i++) self->varies[at] |= self->varies[node.words[i]];
    if (!self->varies[at]) continue;
    for (unsigned i = 0; i < arity; i++) node.words[i] = copy_of(self, node.words[i]);
    if (node.op == PW_OP_VARIABLE) {
      node.words[0] = (uint32_t)self->dag.variables.count;
      PW_PUSH(self->dag.variables, from->sources.items[at]);
    }
    PW_PUSH(self->dag.nodes, node);
    self->copies[at] = (uint32_t)self->dag.nodes.count;
  }
}

static bool solve_for(pinner *self, size_t count) {
  pw_query *whole = self->whole;
  copy_varying(self, count);
  pw_query part = {.store = whole->store, .backends = whole->backends, .dag = &self->dag};
  part.values = pw_memory_new(count, sizeof *part.values);
  pw_answer answer = PW_UNKNOWN;
  for (size_t i = 0; i < whole->roots.count; i++) {
    uint32_t root = whole->roots.items[i];
    if (self->varies[root])
      PW_PUSH(part.roots, copy_of(self, root));
    else if (!self->present[root].bits)
      answer = PW_UNSAT;
  }
  if (answer == PW_UNKNOWN) answer = pw_gauss_solve(&part, (size_t)PW_TUNED(portfolio_gauss));
  if (answer == PW_UNKNOWN) answer = pw_enumerate_solve(&part, PW_TUNED(pin_evaluations));
  if (answer == PW_UNKNOWN) answer = pw_enumerate_hash(&part, PW_TUNED(enumerate_hash));
  if (answer == PW_UNKNOWN) answer = pw_bit_blast_solve(&part, PW_TUNED(pin_visits));
  for (size_t i = 0; answer == PW_SAT && i < count; i++) {
    uint32_t at = self->nearest.items[i];
    whole->values[whole->dag->nodes.items[at].words[0]] =
        part.values[self->dag.nodes.items[copy_of(self, at)].words[0]];
  }
  pw_query_free(&part);
  return answer == PW_SAT;
}

pw_answer pw_pin_solve(pw_query *query, size_t effort) {
  pw_store *store = query->store;
  size_t nodes = query->dag->nodes.count;
  if (nodes < PW_TUNED(pin_least_nodes) || !pw_query_is_on_bits(query)) return PW_UNKNOWN;
  uint64_t limit = store->counts.effort + effort;
  pw_query_start_from_model(query);
  if (pw_query_is_satisfied(query)) return PW_SAT;
  pinner self = {.whole = query,
                 .present = pw_memory_new(nodes, sizeof *self.present),
                 .varies = pw_memory_new(nodes, sizeof *self.varies),
                 .copies = pw_memory_new(nodes, sizeof *self.copies)};
  memcpy(self.present, store->scratch.values.items, nodes * sizeof *self.present);
  find_nearest(&self);
  bool is_solved = false;
  for (size_t count = 0, last = 0; !is_solved && store->counts.effort < limit; last = count) {
    count = PW_MIN(PW_MAX(2 * last, 1U), self.nearest.count);
    if (count == last || count == query->dag->variables.count) break;
    pw_store_charge(store, nodes * PW_TUNED(effort_query_node));
    is_solved = solve_for(&self, count);
  }
  pw_dag_free(&self.dag);
  PW_RELEASE(self.nearest);
  free(self.present);
  free(self.varies);
  free(self.copies);
  return is_solved && pw_query_is_satisfied(query) ? PW_SAT : PW_UNKNOWN;
}

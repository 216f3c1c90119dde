#include "solve/tactic/bisect.h"

#include "base/tunables.h"
#include "solve/domain/interval.h"

enum { MOST_VARIABLES = 8 };

typedef struct bisection {
  pw_query *query;
  size_t effort;
  pw_vertex box[MOST_VARIABLES]; /* copies of the variables' vertices, whose bounds are narrowed */
  pw_interval *ranges;           /* by node */
} bisection;

static uint64_t extent(const pw_vertex *side) { return (uint64_t)side->high - (uint64_t)side->low; }

static int64_t middle(const pw_vertex *side) { return side->low + (int64_t)(extent(side) / 2); }

static bool is_refuted(const bisection *self) {
  const pw_query *query = self->query;
  pw_store_charge(query->store, query->dag->nodes.count * PW_TUNED(effort_query_node));
  pw_interval_of_dag(query->store->terms, query->dag, self->box, self->ranges);
  for (size_t i = 0; i < query->roots.count; i++)
    if (!self->ranges[query->roots.items[i]].high) return true;
  return false;
}

static bool holds_in_middle(const bisection *self) {
  for (size_t i = 0; i < self->query->dag->variables.count; i++)
    self->query->values[i] = pw_vertex_decode(&self->box[i], middle(&self->box[i]));
  return pw_query_is_satisfied(self->query);
}

static pw_answer search(bisection *self) {
  const pw_dag *dag = self->query->dag;
  if (self->effort < dag->nodes.count) return PW_UNKNOWN;
  self->effort -= dag->nodes.count;
  if (is_refuted(self)) return PW_UNSAT;
  if (holds_in_middle(self)) return PW_SAT;
  pw_vertex *widest = self->box;
  bool has_zero = false;
  for (pw_vertex *side = self->box; side < self->box + dag->variables.count; side++) {
    if (extent(side) > extent(widest)) widest = side;
    has_zero |= pw_sort_is_float(side->sort) && !side->low;
  }
  /* A float's two zeros have one key, and only one of them has been tried. */
  if (!extent(widest)) return has_zero ? PW_UNKNOWN : PW_UNSAT;
  int64_t low = widest->low, high = widest->high, cut = middle(widest);
  widest->low = cut + 1;
  pw_answer upper = search(self);
  widest->low = low;
  widest->high = cut;
  pw_answer lower = upper == PW_SAT ? PW_SAT : search(self);
  widest->high = high;
  return lower == PW_UNSAT ? upper : lower;
}

pw_answer pw_bisect_solve(pw_query *query, size_t effort) {
  const pw_dag *dag = query->dag;
  bool has_float = false;
  for (size_t at = 0; at < dag->nodes.count; at++)
    has_float |= pw_sort_is_float(dag->nodes.items[at].sort);
  if (!has_float || dag->variables.count > MOST_VARIABLES) return PW_UNKNOWN;
  bisection self = {.query = query, .effort = effort};
  for (size_t i = 0; i < dag->variables.count; i++) {
    self.box[i] = *pw_query_vertex(query, i);
    if (self.box[i].sort > 64 && !pw_sort_is_float(self.box[i].sort)) return PW_UNKNOWN;
  }
  self.ranges = pw_memory_new(dag->nodes.count, sizeof *self.ranges);
  pw_answer answer = search(&self);
  free(self.ranges);
  return answer;
}

#include "solve/tactic/bisect.h"

#include "base/tunables.h"
#include "solve/domain/interval.h"

#include <math.h>

enum { MOST_VARIABLES = 8, BOXES_PER_POLL = 4096 };

typedef struct bisection {
  pw_query *query;
  size_t effort, boxes;
  pw_vertex box[MOST_VARIABLES]; /* copies of the variables' vertices, whose bounds are narrowed */
  pw_interval *ranges;           /* by node */
} bisection;

static uint64_t extent(const pw_vertex *side) { return (uint64_t)side->high - (uint64_t)side->low; }

/* The last key of the lower half. An unbounded integer is likely to be small, so it is cut at its
 * sign, and then by its number of digits. */
static int64_t middle(const pw_vertex *side) {
  if (side->sort == PW_SORT_INTEGER && extent(side) > 1) {
    if (side->low < 0 && side->high >= 0) return -1;
    uint64_t near = (uint64_t)(side->low < 0 ? ~side->high : side->low) + 1;
    uint64_t far = (uint64_t)(side->low < 0 ? ~side->low : side->high);
    int64_t mean = (int64_t)(sqrt((double)near) * sqrt((double)far));
    if (far / 4 > near) return side->low < 0 ? ~mean : mean;
  }
  return side->low + (int64_t)(extent(side) / 2);
}

/* Whether the side has integers that no key stands for, and no others of interest. */
static bool is_out_of_reach(const pw_vertex *side) {
  return side->sort == PW_SORT_INTEGER &&
         (side->low > PW_INTEGER_CONSTANTS / 2 || side->high < -PW_INTEGER_CONSTANTS / 2);
}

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

static pw_answer search(bisection *self);

static pw_answer search_half(bisection *self, pw_vertex *side, bool is_upper) {
  int64_t cut = middle(side), *end = is_upper ? &side->low : &side->high, before = *end;
  *end = cut + is_upper;
  pw_answer answer = search(self);
  *end = before;
  return answer;
}

static pw_answer search(bisection *self) {
  const pw_dag *dag = self->query->dag;
  if (++self->boxes % BOXES_PER_POLL == 0 && pw_store_is_exhausted(self->query->store))
    self->effort = 0;
  if (self->effort < dag->nodes.count) return PW_UNKNOWN;
  self->effort -= dag->nodes.count;
  if (is_refuted(self)) return PW_UNSAT;
  for (size_t i = 0; i < dag->variables.count; i++)
    if (is_out_of_reach(&self->box[i])) return PW_UNKNOWN;
  if (holds_in_middle(self)) return PW_SAT;
  pw_vertex *widest = self->box;
  bool has_zero = false;
  for (pw_vertex *side = self->box; side < self->box + dag->variables.count; side++) {
    if (extent(side) > extent(widest)) widest = side;
    has_zero |= pw_sort_is_float(side->sort) && !side->low;
  }
  /* A float's two zeros have one key, and only one of them has been tried. */
  if (!extent(widest)) return has_zero ? PW_UNKNOWN : PW_UNSAT;
  bool is_upper_first = widest->sort != PW_SORT_INTEGER || widest->low < 0;
  pw_answer first = search_half(self, widest, is_upper_first);
  pw_answer second = first == PW_SAT ? PW_SAT : search_half(self, widest, !is_upper_first);
  return second == PW_UNSAT ? first : second;
}

pw_answer pw_bisect_solve(pw_query *query, size_t effort) {
  const pw_dag *dag = query->dag;
  bool has_float = false;
  for (size_t at = 0; at < dag->nodes.count; at++)
    has_float |= pw_sort_is_float(dag->nodes.items[at].sort);
  if (!has_float || dag->variables.count > MOST_VARIABLES) return PW_UNKNOWN;
  /* Otherwise Z3 does better on integers, in real numbers. */
  bool takes_integers = pw_query_has_libm(query);
  bisection self = {.query = query, .effort = effort};
  for (size_t i = 0; i < dag->variables.count; i++) {
    self.box[i] = *pw_query_vertex(query, i);
    pw_sort sort = self.box[i].sort;
    if (sort == PW_SORT_INTEGER ? !takes_integers : sort > 64 && !pw_sort_is_float(sort))
      return PW_UNKNOWN;
  }
  self.ranges = pw_memory_new(dag->nodes.count, sizeof *self.ranges);
  pw_answer answer = search(&self);
  free(self.ranges);
  return answer;
}

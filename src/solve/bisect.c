#include "solve/bisect.h"

#include "solve/domain.h"

enum { MOST_VARIABLES = 8 };

typedef struct bisection {
  pw_solver *solver;
  const uint32_t *roots;
  size_t count, effort;
  pw_vertex box[MOST_VARIABLES]; /* copies, whose bounds are narrowed */
  pw_range *ranges;
  pw_value *values;
} bisection;

static uint64_t extent(const pw_vertex *side) { return (uint64_t)side->high - (uint64_t)side->low; }

static int64_t middle(const pw_vertex *side) { return side->low + (int64_t)(extent(side) / 2); }

static bool is_refuted(const bisection *self) {
  pw_range_run(self->solver, self->box, self->ranges);
  for (size_t i = 0; i < self->count; i++)
    if (!self->ranges[self->roots[i]].high) return true;
  return false;
}

static bool holds_in_middle(const bisection *self) {
  pw_solver *solver = self->solver;
  for (size_t i = 0; i < solver->listing.variables.count; i++)
    self->values[i] = pw_vertex_decode(&self->box[i], middle(&self->box[i]));
  pw_listing_run(&solver->listing, solver->terms, self->values, solver->step_values.items);
  for (size_t i = 0; i < self->count; i++)
    if (!solver->step_values.items[self->roots[i]].bits) return false;
  return true;
}

static pw_answer search(bisection *self) {
  const pw_listing *listing = &self->solver->listing;
  if (self->effort < listing->steps.count) return PW_UNKNOWN;
  self->effort -= listing->steps.count;
  if (is_refuted(self)) return PW_UNSAT;
  if (holds_in_middle(self)) return PW_SAT;
  pw_vertex *widest = self->box;
  bool has_zero = false;
  for (pw_vertex *side = self->box; side < self->box + listing->variables.count; side++) {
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

pw_answer pw_bisect_solve(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                          pw_value *values) {
  const pw_listing *listing = &solver->listing;
  bool has_float = false;
  for (size_t at = 0; at < listing->steps.count; at++)
    has_float |= pw_sort_is_float(listing->steps.items[at].sort);
  if (!has_float || listing->variables.count > MOST_VARIABLES) return PW_UNKNOWN;
  bisection self = {solver, roots, count, effort, .values = values};
  for (size_t i = 0; i < listing->variables.count; i++) {
    self.box[i] = *pw_vertex_at(solver, pw_vertex_of(solver, listing->variables.items[i]));
    if (self.box[i].sort > 64 && !pw_sort_is_float(self.box[i].sort)) return PW_UNKNOWN;
  }
  PW_RESERVE(solver->step_values, listing->steps.count);
  self.ranges = pw_memory_new(listing->steps.count, sizeof *self.ranges);
  pw_answer answer = search(&self);
  free(self.ranges);
  return answer;
}

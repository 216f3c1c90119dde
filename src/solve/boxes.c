/* A box that pw_interval arithmetic does not refute is cut at a constant of the query. */
#include "solve/boxes.h"

#include "solve/general.h"
#include "solve/interval.h"

enum { MAX_BOXES = 512, MAX_STEPS = 1024 };

typedef struct search {
  const pw_listing *listing;
  const uint32_t *roots;
  size_t count;
  pw_interval *steps; /* those of leaves are the box, and the others are worked out from them */
  int boxes;
} search;

static bool is_worked_out(const pw_node *step) {
  if (step->op <= PW_OP_LOOKUP || (step->sort != PW_SORT_BOOL && step->sort != PW_SORT_DOUBLE))
    return false;
  if (step->from == PW_SORT_DOUBLE) return step->op != PW_OP_FLOAT_RESIZE;
  return step->op == PW_OP_IF || step->op == PW_OP_NOT || step->op == PW_OP_AND ||
         step->op == PW_OP_OR;
}

static pw_interval work_out(const pw_node *step, const pw_interval *steps) {
  pw_interval a = steps[step->words[0]];
  pw_interval b = pw_term_ops[step->op].arity > 1 ? steps[step->words[1]] : a;
  if (step->op == PW_OP_NOT) return pw_interval_truth(a.high == 0, a.low == 1);
  if (step->op == PW_OP_AND) return pw_interval_truth(a.low + b.low == 2, a.high + b.high < 2);
  if (step->op == PW_OP_OR) return pw_interval_truth(a.low + b.low > 0, a.high + b.high == 0);
  if (step->op != PW_OP_IF) return pw_interval_apply(step->op, a, b);
  pw_interval c = steps[step->words[2]];
  if (a.low == a.high) return a.low == 1 ? b : c;
  return (pw_interval){fmin(b.low, c.low), fmax(b.high, c.high), b.may_be_nan || c.may_be_nan};
}

static pw_interval leaf(pw_solver *solver, size_t at) {
  const pw_listing *listing = &solver->listing;
  const pw_node *step = &listing->steps.items[at];
  if (step->sort != PW_SORT_DOUBLE) return pw_interval_truth(false, false);
  if (step->op == PW_OP_CONSTANT) {
    double value = pw_value_real(PW_SORT_DOUBLE, pw_node_value(step));
    return pw_interval_between(value, value);
  }
  if (step->op == PW_OP_VARIABLE) {
    const pw_vertex *vertex =
        pw_vertex_at(solver, pw_vertex_of(solver, listing->sources.items[at]));
    return pw_interval_between(
        pw_value_real(PW_SORT_DOUBLE, pw_vertex_decode(vertex, vertex->low)),
        pw_value_real(PW_SORT_DOUBLE, pw_vertex_decode(vertex, vertex->high)));
  }
  if (step->op != PW_OP_SIGNED_TO_FLOAT || step->from != PW_SORT_INTEGER) return PW_ANY_DOUBLE;
  pw_range range = pw_range_of(solver, listing->sources.items[step->words[0]]);
  return pw_interval_between(range.low == INT64_MIN ? -INFINITY : (double)range.low,
                             range.high == INT64_MAX ? INFINITY : (double)range.high);
}

/* The first double of the upper part, or NaN if no constant, of either sign, cuts the interval. */
static double find_cut(const search *self, pw_interval whole) {
  for (size_t turn = 0; turn < 2 * self->listing->steps.count; turn++) {
    const pw_node *step = &self->listing->steps.items[turn / 2];
    if (step->op != PW_OP_CONSTANT || step->sort != PW_SORT_DOUBLE) continue;
    double value = pw_value_real(PW_SORT_DOUBLE, pw_node_value(step));
    if (turn % 2) value = -value;
    if (whole.low < value && value < whole.high) return value;
    if (whole.low == value && value < whole.high && fabs(value) < 0x1p1023)
      return nextafter(value, INFINITY);
    if (whole.low < value && value == whole.high && fabs(value) < 0x1p1023) return value;
  }
  return NAN;
}

static bool refute_box(search *self) {
  const pw_node *steps = self->listing->steps.items;
  size_t step_count = self->listing->steps.count;
  if (++self->boxes > MAX_BOXES) return false;
  for (size_t at = 0; at < step_count; at++)
    if (is_worked_out(&steps[at])) self->steps[at] = work_out(&steps[at], self->steps);
  for (size_t i = 0; i < self->count; i++)
    if (self->steps[self->roots[i]].high == 0) return true;
  for (size_t at = 0; at < step_count; at++) {
    if (steps[at].op != PW_OP_VARIABLE || steps[at].sort != PW_SORT_DOUBLE) continue;
    pw_interval whole = self->steps[at];
    double cut = find_cut(self, whole);
    if (isnan(cut)) continue;
    self->steps[at].high = nextafter(cut, -INFINITY);
    bool is_refuted = refute_box(self);
    self->steps[at] = (pw_interval){cut, whole.high, whole.may_be_nan};
    is_refuted = is_refuted && refute_box(self);
    self->steps[at] = whole;
    return is_refuted;
  }
  return false;
}

bool pw_boxes_refute(pw_solver *solver, const uint32_t *roots, size_t count) {
  const pw_listing *listing = &solver->listing;
  size_t step_count = listing->steps.count, first = 0;
  while (first < step_count && listing->steps.items[first].sort != PW_SORT_DOUBLE) first++;
  if (first == step_count || step_count > MAX_STEPS) return false;
  search self = {listing, roots, count, pw_memory_new(step_count, sizeof(pw_interval)), 0};
  for (size_t at = 0; at < step_count; at++) self.steps[at] = leaf(solver, at);
  bool is_refuted = refute_box(&self);
  free(self.steps);
  return is_refuted;
}

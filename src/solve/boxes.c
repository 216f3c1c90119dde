/* Rounding is monotonic, so an operator's results at the corners of a box bound all the others. A
 * box that is not refuted is cut at a constant of the query. */
#include "solve/boxes.h"

#include "solve/general.h"

#include <math.h>

enum { MAX_BOXES = 512, MAX_STEPS = 1024 };

/* Of a double, with both zeros as one; or of a Boolean, as 0 and 1. */
typedef struct interval {
  double low, high;
  bool may_be_nan;
} interval;

#define ANY_DOUBLE ((interval){-INFINITY, INFINITY, true})

typedef struct search {
  const pw_listing *listing;
  const uint32_t *roots;
  size_t count;
  interval *steps; /* those of leaves are the box, and the others are worked out from them */
  int boxes;
} search;

static interval truth(bool always, bool never) { return (interval){always, !never, false}; }

static bool is_finite(interval a) { return !a.may_be_nan && isfinite(a.low) && isfinite(a.high); }

static interval corners(double p, double q, double r, double s) {
  return (interval){fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s)), false};
}

static interval rising(double (*function)(double), interval a) {
  return (interval){function(a.low), function(a.high), a.may_be_nan};
}

static interval arithmetic(pw_op op, interval a, interval b) {
  if (!is_finite(a) || !is_finite(b)) return ANY_DOUBLE;
  if (op == PW_OP_FLOAT_ADD) return (interval){a.low + b.low, a.high + b.high, false};
  if (op == PW_OP_FLOAT_SUBTRACT) return (interval){a.low - b.high, a.high - b.low, false};
  if (op == PW_OP_FLOAT_MULTIPLY)
    return corners(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
  if (b.low <= 0 && b.high >= 0) return ANY_DOUBLE;
  return corners(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

static interval of_double(pw_op op, interval a, interval b) {
  bool are_numbers = !a.may_be_nan && !b.may_be_nan, are_apart = a.high < b.low || b.high < a.low;
  switch (op) {
  case PW_OP_FLOAT_NEGATE: return (interval){-a.high, -a.low, a.may_be_nan};
  case PW_OP_FLOAT_ABS:
    return (interval){fmax(fmax(a.low, -a.high), 0), fmax(-a.low, a.high), a.may_be_nan};
  case PW_OP_FLOAT_SQRT: return a.low < 0 ? ANY_DOUBLE : rising(sqrt, a);
  case PW_OP_FLOAT_FLOOR: return rising(floor, a);
  case PW_OP_FLOAT_CEILING: return rising(ceil, a);
  case PW_OP_FLOAT_TRUNCATE: return rising(trunc, a);
  case PW_OP_FLOAT_ROUND: return rising(round, a);
  case PW_OP_FLOAT_IS_NAN: return truth(false, !a.may_be_nan);
  case PW_OP_EQUAL: return truth(false, are_apart && !(a.may_be_nan && b.may_be_nan));
  case PW_OP_FLOAT_EQUAL:
    return truth(are_numbers && a.low == b.high && a.high == b.low, are_apart);
  case PW_OP_FLOAT_LESS: return truth(are_numbers && a.high < b.low, a.low >= b.high);
  case PW_OP_FLOAT_AT_MOST: return truth(are_numbers && a.high <= b.low, a.low > b.high);
  default: return arithmetic(op, a, b);
  }
}

static bool is_worked_out(const pw_node *step) {
  if (step->op <= PW_OP_LOOKUP || (step->sort != PW_SORT_BOOL && step->sort != PW_SORT_DOUBLE))
    return false;
  if (step->from == PW_SORT_DOUBLE) return step->op != PW_OP_FLOAT_RESIZE;
  return step->op == PW_OP_IF || step->op == PW_OP_NOT || step->op == PW_OP_AND ||
         step->op == PW_OP_OR;
}

static interval work_out(const pw_node *step, const interval *steps) {
  interval a = steps[step->words[0]];
  interval b = pw_term_ops[step->op].arity > 1 ? steps[step->words[1]] : a;
  if (step->op == PW_OP_NOT) return truth(a.high == 0, a.low == 1);
  if (step->op == PW_OP_AND) return truth(a.low + b.low == 2, a.high + b.high < 2);
  if (step->op == PW_OP_OR) return truth(a.low + b.low > 0, a.high + b.high == 0);
  if (step->op != PW_OP_IF) return of_double(step->op, a, b);
  interval c = steps[step->words[2]];
  if (a.low == a.high) return a.low == 1 ? b : c;
  return (interval){fmin(b.low, c.low), fmax(b.high, c.high), b.may_be_nan || c.may_be_nan};
}

static interval between(double low, double high) {
  return isnan(low) ? ANY_DOUBLE : (interval){low, isnan(high) ? INFINITY : high, isnan(high)};
}

static interval leaf(pw_solver *solver, size_t at) {
  const pw_listing *listing = &solver->listing;
  const pw_node *step = &listing->steps.items[at];
  if (step->sort != PW_SORT_DOUBLE) return truth(false, false);
  if (step->op == PW_OP_CONSTANT) {
    double value = pw_value_real(PW_SORT_DOUBLE, pw_node_value(step));
    return between(value, value);
  }
  if (step->op == PW_OP_VARIABLE) {
    const pw_vertex *vertex =
        pw_vertex_at(solver, pw_vertex_of(solver, listing->sources.items[at]));
    return between(pw_value_real(PW_SORT_DOUBLE, pw_vertex_decode(vertex, vertex->low)),
                   pw_value_real(PW_SORT_DOUBLE, pw_vertex_decode(vertex, vertex->high)));
  }
  if (step->op != PW_OP_SIGNED_TO_FLOAT || step->from != PW_SORT_INTEGER) return ANY_DOUBLE;
  pw_range range = pw_range_of(solver, listing->sources.items[step->words[0]]);
  return between(range.low == INT64_MIN ? -INFINITY : (double)range.low,
                 range.high == INT64_MAX ? INFINITY : (double)range.high);
}

/* The first double of the upper part, or NaN if no constant, of either sign, cuts the interval. */
static double find_cut(const search *self, interval whole) {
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
    interval whole = self->steps[at];
    double cut = find_cut(self, whole);
    if (isnan(cut)) continue;
    self->steps[at].high = nextafter(cut, -INFINITY);
    bool is_refuted = refute_box(self);
    self->steps[at] = (interval){cut, whole.high, whole.may_be_nan};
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
  search self = {listing, roots, count, pw_memory_new(step_count, sizeof(interval)), 0};
  for (size_t at = 0; at < step_count; at++) self.steps[at] = leaf(solver, at);
  bool is_refuted = refute_box(&self);
  free(self.steps);
  return is_refuted;
}

#include "explore/executor/simplest.h"

#include "explore/target/variables.h"

#include <math.h>
#include <stdio.h>

/* Magnitudes are not told apart beyond this. */
static const uint64_t HUGE_MAGNITUDE = INT64_MAX;

typedef struct subject {
  pw_terms *terms;
  pw_solver *solver;
  pw_term term;
  pw_sort sort;
  bool is_signed;
} subject;

static subject subject_of(pw_executor *executor, pw_term term, pw_preference preference) {
  pw_sort sort = pw_term_sort(executor->terms, term);
  return (subject){executor->terms, executor->solver, term, sort,
                   sort == PW_SORT_INTEGER || (preference == PW_PREFER_SIGNED && sort > 1)};
}

static pw_term number(const subject *self, int64_t value) {
  if (self->sort == PW_SORT_INTEGER)
    return pw_term_constant(self->terms, self->sort, (uint64_t)value);
  return pw_term_wide(self->terms, self->sort, (pw_wide)(pw_signed_wide)value);
}

static pw_term less(const subject *self, pw_term left, pw_term right) {
  return pw_term_binary(self->terms, self->is_signed ? PW_OP_SIGNED_LESS : PW_OP_UNSIGNED_LESS,
                        left, right);
}

static bool impose(const subject *self, pw_term condition) {
  return pw_solver_add(self->solver, condition) == PW_SAT;
}

static bool try_value(const subject *self, pw_term constant) {
  return impose(self, pw_variables_same(self->terms, self->term, constant));
}

static bool try_range(const subject *self, int64_t low, int64_t high) {
  if (low == high) return try_value(self, number(self, low));
  size_t mark = pw_solver_mark(self->solver);
  if (impose(self, pw_term_not(self->terms, less(self, number(self, high), self->term))) &&
      impose(self, pw_term_not(self->terms, less(self, self->term, number(self, low)))))
    return true;
  pw_solver_undo(self->solver, mark);
  return false;
}

static bool try_within(const subject *self, uint64_t bound) {
  return try_range(self, self->is_signed ? -(int64_t)bound : 0, (int64_t)bound);
}

static uint64_t magnitude(const subject *self) {
  pw_term value = pw_solver_value(self->solver, self->term);
  if (self->sort == PW_SORT_INTEGER) {
    int64_t low = (int64_t)pw_term_bits(self->terms, value);
    if (number(self, low) != value || low == INT64_MIN) return HUGE_MAGNITUDE;
    return (uint64_t)(low < 0 ? -low : low);
  }
  pw_wide bits = pw_term_wide_bits(self->terms, value);
  if (self->is_signed && bits >> (self->sort - 1))
    bits = -bits & ~(pw_wide)0 >> (PW_MAX_WIDTH - self->sort);
  return (uint64_t)PW_MIN(bits, HUGE_MAGNITUDE);
}

/* The least is often 0 or the present value, and else small: bounds grow by squaring until one
 * holds, and only then is the gap halved. */
static void shrink_number(const subject *self) {
  uint64_t low = 1, high = magnitude(self);
  if (!high || try_within(self, 0)) return;
  if (high > 1 && try_within(self, high - 1)) {
    for (high = PW_MIN(high - 1, magnitude(self)); low < high;) {
      uint64_t bound = low + (high - low) / 2;
      if (low < UINT32_MAX) bound = PW_MIN(bound, low * low);
      if (try_within(self, bound))
        high = magnitude(self);
      else
        low = bound + 1;
    }
  }
  if (self->is_signed) impose(self, less(self, number(self, 0), self->term));
}

static void shrink_text(const subject *self) {
  static const char ranges[][2] = {{'a', 'a'}, {'a', 'z'}, {'0', '9'}, {'A', 'Z'}, {' ', '~'}};
  for (size_t i = 0; i < PW_COUNT(ranges); i++)
    if (try_range(self, ranges[i][0], ranges[i][1])) break;
  shrink_number(self);
}

static pw_term real(const subject *self, double value) {
  return pw_term_constant(self->terms, self->sort, pw_input_encode_real(self->sort, value));
}

static double real_value(const subject *self) {
  uint64_t bits = pw_solver_bits(self->solver, self->term);
  return pw_input_real(&(pw_input){.sort = self->sort, .count = 1, .values = &bits}, 0);
}

static double rounded(double value, int digits) {
  char text[40];
  snprintf(text, sizeof text, "%.*g", digits, value);
  return strtod(text, NULL);
}

/* A float is simple if it has few digits. */
static void shrink_real(const subject *self) {
  static const double plain[] = {0, 1, -1, 2, -2, 0.5, -0.5, 10, -10, 100, -100, 1000, -1000};
  for (size_t i = 0; i < PW_COUNT(plain); i++)
    if (try_value(self, real(self, plain[i]))) return;
  double value = real_value(self);
  for (int digits = 1; isfinite(value) && digits < 17; digits++) {
    double near = rounded(value, digits);
    double step = pow(10, floor(log10(fabs(value))) + 1 - digits);
    double beyond = rounded(near < value ? near + step : near - step, digits);
    if (try_value(self, real(self, near)) || try_value(self, real(self, beyond))) return;
  }
}

pw_term pw_simplest_pin(pw_executor *executor, pw_term term, pw_preference preference) {
  subject self = subject_of(executor, term, preference);
  if (self.sort == PW_SORT_BOOL)
    try_value(&self, PW_FALSE);
  else if (pw_sort_is_float(self.sort))
    shrink_real(&self);
  else if (preference == PW_PREFER_TEXT && self.sort >= 8)
    shrink_text(&self);
  else
    shrink_number(&self);
  pw_term value = pw_solver_value(self.solver, term);
  try_value(&self, value);
  return value;
}

bool pw_simplest_may_exceed(pw_executor *executor, pw_term term, uint64_t bound) {
  subject self = subject_of(executor, term, PW_PREFER_SIGNED);
  if (pw_sort_is_float(self.sort)) return true;
  if (self.sort <= 64 && (self.sort < 2 || bound >> (self.sort - 1))) return false;
  size_t mark = pw_solver_mark(self.solver);
  bool may =
      pw_solver_add(self.solver, less(&self, number(&self, (int64_t)bound), term)) != PW_UNSAT ||
      pw_solver_add(self.solver, less(&self, term, number(&self, -(int64_t)bound))) != PW_UNSAT;
  pw_solver_undo(self.solver, mark);
  return may;
}

typedef uint64_t variable_visitor(pw_executor *executor, pw_term variable,
                                  pw_preference preference);

static uint64_t sum_over_variables(pw_executor *executor, variable_visitor *visit) {
  const pw_inputs *inputs = executor->path.inputs;
  uint64_t sum = 0;
  for (uint32_t group = 0; group < inputs->count; group++) {
    const pw_input *input = &inputs->items[group];
    pw_preference preference = pw_input_preference(input);
    for (uint32_t i = 0; i < input->count; i++)
      sum += visit(executor, pw_term_variable(executor->terms, input->sort, group, i), preference);
  }
  for (size_t i = 0; i < executor->fresh.count; i++)
    sum += visit(executor, executor->fresh.items[i].variable, executor->fresh.items[i].preference);
  return sum;
}

static uint64_t pin_in_time(pw_executor *executor, pw_term variable, pw_preference preference) {
  if (pw_budget_left(&pw_solver_settings(executor->solver)->budget) > 0)
    pw_simplest_pin(executor, variable, preference);
  return 0;
}

void pw_simplest_pin_all(pw_executor *executor) {
  const pw_path *path = &executor->path;
  for (size_t i = 0; i < PW_COUNT(path->preferred); i++)
    if (path->preferred[i]) pw_solver_add(executor->solver, path->preferred[i]);
  sum_over_variables(executor, pin_in_time);
}

/* Grows with the number of digits, but still tells 2 from 3, and 1 from -1. */
static uint64_t number_complexity(double value) {
  return isfinite(value) ? (uint64_t)(64 * log2(1 + fabs(value))) + (value < 0) : 1 << 17;
}

static uint64_t complexity(pw_executor *executor, pw_term variable, pw_preference preference) {
  subject self = subject_of(executor, variable, preference);
  if (self.sort == PW_SORT_BOOL) return pw_solver_bits(self.solver, variable);
  if (pw_sort_is_float(self.sort)) {
    double value = real_value(&self);
    return number_complexity(value) + (value == floor(value) ? 0 : 128);
  }
  uint64_t size = magnitude(&self);
  bool is_negative =
      self.is_signed && pw_solver_bits(self.solver, less(&self, variable, number(&self, 0)));
  if (preference != PW_PREFER_TEXT || is_negative || size > '~')
    return number_complexity(is_negative ? -(double)size : (double)size);
  return size >= 'a' && size <= 'z' ? size - 'a' : size >= ' ' ? size : 256 + size;
}

uint64_t pw_simplest_complexity(pw_executor *executor) {
  return sum_over_variables(executor, complexity);
}

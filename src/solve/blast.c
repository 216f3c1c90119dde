#include "solve/blast.h"

#include "solve/domain.h"

enum { MOST_STEPS = 1 << 14, MOST_TABLE_BITS = 1 << 16 };

typedef struct blaster {
  pw_solver *solver;
  pw_circuit *circuit;
  const pw_value *values;
  uint32_t *starts; /* of each step among the bits */
  pw_bit *bits;
} blaster;

static unsigned width_of(pw_sort sort) { return PW_MAX(sort, 1U); }

static const pw_bit *operand(const blaster *self, const pw_node *step, unsigned side) {
  return self->bits + self->starts[step->words[side < pw_term_ops[step->op].arity ? side : 0]];
}

static void extend(const pw_bit *word, unsigned from, bool is_signed, unsigned to, pw_bit *result) {
  for (unsigned i = 0; i < to; i++)
    result[i] = i < from ? word[i] : is_signed ? word[from - 1] : PW_BIT_FALSE;
}

/* The result is worked out at a width where it cannot overflow. */
static pw_bit fits(pw_circuit *circuit, const pw_node *step, const pw_bit *a, const pw_bit *b) {
  unsigned first = pw_circuit_signed_width(a, step->from);
  unsigned second = pw_circuit_signed_width(b, step->from);
  bool multiplies = step->op == PW_OP_MULTIPLY_FITS;
  unsigned width = multiplies ? first + second : PW_MAX(first, second) + 1;
  if (width <= step->from) return PW_BIT_TRUE;
  pw_bit exact[PW_CIRCUIT_MOST_BITS], other[PW_CIRCUIT_MOST_BITS];
  extend(a, first, true, width, exact);
  extend(b, second, true, width, other);
  if (multiplies)
    pw_circuit_multiply(circuit, exact, other, width, exact);
  else
    pw_circuit_add(circuit, exact, other, step->op == PW_OP_SUBTRACT_FITS, width, exact);
  extend(exact, step->from, true, width, other);
  return pw_circuit_equal(circuit, exact, other, width);
}

typedef struct table {
  pw_circuit *circuit;
  const uint64_t *cells;
  size_t count;
  const pw_bit *index;
} table;

/* One bit of the cell that the low `level` bits of the index pick, counting from `first`. */
static pw_bit pick(const table *from, unsigned bit, unsigned level, pw_wide first) {
  if (first >= from->count) return PW_BIT_FALSE;
  if (!level) return from->cells[(size_t)first] >> bit & 1;
  pw_bit is_high = from->index[--level];
  pw_wide middle = first + ((pw_wide)1 << level);
  return pw_circuit_if(from->circuit, is_high,
                       is_high == PW_BIT_FALSE ? 0 : pick(from, bit, level, middle),
                       is_high == PW_BIT_TRUE ? 0 : pick(from, bit, level, first));
}

static void look_up(const blaster *self, const pw_node *step, unsigned width, pw_bit *result) {
  table from = {.circuit = self->circuit, .index = operand(self, step, 0)};
  from.cells = pw_term_cells(self->solver->terms, step->words[1], &from.count);
  self->circuit->is_full |= from.count * width > MOST_TABLE_BITS;
  for (unsigned i = 0; i < width; i++)
    result[i] = self->circuit->is_full || i >= 64 ? 0 : pick(&from, i, width_of(step->from), 0);
}

static pw_bit one_bit(const blaster *self, const pw_node *step, unsigned i) {
  pw_circuit *circuit = self->circuit;
  const pw_bit *a = operand(self, step, 0), *b = operand(self, step, 1);
  unsigned from = width_of(step->from);
  switch (step->op) {
  case PW_OP_IF: return pw_circuit_if(circuit, *a, b[i], operand(self, step, 2)[i]);
  case PW_OP_NOT: return a[i] ^ 1;
  case PW_OP_ZERO_EXTEND: return i < from ? a[i] : PW_BIT_FALSE;
  case PW_OP_SIGN_EXTEND: return a[PW_MIN(i, from - 1)];
  case PW_OP_EXTRACT: return a[step->words[1] + i];
  case PW_OP_AND: return pw_circuit_and(circuit, a[i], b[i]);
  case PW_OP_OR: return pw_circuit_or(circuit, a[i], b[i]);
  case PW_OP_XOR: return pw_circuit_xor(circuit, a[i], b[i]);
  case PW_OP_CONCAT: return i < step->sort - from ? b[i] : a[i - (step->sort - from)];
  case PW_OP_EQUAL: return pw_circuit_equal(circuit, a, b, from);
  case PW_OP_SIGNED_LESS: return pw_circuit_less(circuit, a, b, from, true);
  case PW_OP_UNSIGNED_LESS: return pw_circuit_less(circuit, a, b, from, false);
  default: return fits(circuit, step, a, b);
  }
}

/* Fills in at least the low `width` bits of the step. */
static void build(const blaster *self, const pw_node *step, unsigned width, pw_bit *result) {
  static const pw_bit zero[PW_MAX_WIDTH];
  pw_circuit *circuit = self->circuit;
  if (step->op <= PW_OP_VARIABLE) {
    bool is_constant = step->op == PW_OP_CONSTANT;
    pw_wide value = pw_value_wide(self->solver->terms,
                                  is_constant ? pw_node_value(step) : self->values[step->words[0]]);
    for (unsigned i = 0; i < width; i++, value >>= 1)
      result[i] = is_constant ? (pw_bit)value & 1 : pw_circuit_input(circuit, value & 1);
    return;
  }
  const pw_bit *a = operand(self, step, 0), *b = operand(self, step, 1);
  if (step->op == PW_OP_LOOKUP)
    look_up(self, step, width, result);
  else if (step->op == PW_OP_NEGATE)
    pw_circuit_add(circuit, zero, a, PW_BIT_TRUE, width, result);
  else if (step->op == PW_OP_ADD || step->op == PW_OP_SUBTRACT)
    pw_circuit_add(circuit, a, b, step->op == PW_OP_SUBTRACT, width, result);
  else if (step->op == PW_OP_MULTIPLY)
    pw_circuit_multiply(circuit, a, b, width, result);
  else if (step->op >= PW_OP_SIGNED_DIVIDE && step->op <= PW_OP_UNSIGNED_REMAINDER)
    pw_circuit_divide(circuit, step->op, a, b, step->sort, result);
  else if (step->op >= PW_OP_SHIFT_LEFT && step->op <= PW_OP_SHIFT_RIGHT_SIGNED)
    pw_circuit_shift(circuit, step->op, a, b, step->sort, result);
  else
    for (unsigned i = 0; i < width; i++) result[i] = one_bit(self, step, i);
}

/* A sum that is a vertex has a domain of its own, which only its full width can enforce. */
static void build_narrowly(const blaster *self, size_t at) {
  const pw_listing *listing = &self->solver->listing;
  const pw_node *step = &listing->steps.items[at];
  pw_term term = listing->sources.items[at];
  unsigned full = width_of(step->sort), width = full;
  bool is_signed = false;
  if (full > 1 && full <= 64 && step->op != PW_OP_CONSTANT &&
      (step->op != PW_OP_ADD || !pw_state_slot(self->solver, term))) {
    pw_range range = pw_range_of(self->solver, term);
    is_signed = range.low < 0;
    int spare = PW_MIN(__builtin_clrsbll(range.low), __builtin_clrsbll(range.high));
    width = (unsigned)(63 + is_signed - spare);
  }
  pw_bit *result = self->bits + self->starts[at];
  build(self, step, width, result);
  extend(result, width, is_signed, full, result);
}

static void read_model(const blaster *self, pw_value *values) {
  const pw_listing *listing = &self->solver->listing;
  for (size_t at = 0; at < listing->steps.count; at++) {
    const pw_node *step = &listing->steps.items[at];
    if (step->op != PW_OP_VARIABLE) continue;
    pw_wide value = 0;
    for (unsigned i = width_of(step->sort); i--;)
      value = value << 1 | pw_sat_value(self->circuit->sat, self->bits[self->starts[at] + i]);
    values[step->words[0]] = pw_value_from_wide(self->solver->terms, step->sort, value);
  }
}

pw_answer pw_blast_solve(pw_solver *solver, const uint32_t *roots, size_t count, size_t effort,
                         pw_value *values) {
  const pw_listing *listing = &solver->listing;
  size_t steps = listing->steps.count;
  if (steps > MOST_STEPS) return PW_UNKNOWN;
  for (size_t at = 0; at < steps; at++)
    if (listing->steps.items[at].sort > PW_MAX_WIDTH) return PW_UNKNOWN;
  pw_circuit *circuit = &solver->circuit;
  blaster self = {solver, circuit, values, pw_memory_new(steps + 1, sizeof(uint32_t)), NULL};
  for (size_t at = 0; at < steps; at++)
    self.starts[at + 1] = self.starts[at] + width_of(listing->steps.items[at].sort);
  self.bits = pw_memory_new(self.starts[steps], sizeof(pw_bit));
  pw_circuit_reset(circuit);
  for (size_t at = 0; at < steps && !circuit->is_full; at++) build_narrowly(&self, at);
  for (size_t i = 0; i < count; i++)
    pw_sat_clause(circuit->sat, self.bits[self.starts[roots[i]]], PW_BIT_FALSE, PW_BIT_FALSE);
  pw_answer answer =
      circuit->is_full ? PW_UNKNOWN : pw_sat_solve(circuit->sat, effort, &solver->options.budget);
  if (answer == PW_SAT) read_model(&self, values);
  free(self.starts);
  free(self.bits);
  return answer;
}

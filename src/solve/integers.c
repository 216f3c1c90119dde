#include "solve/integers.h"

#include "solve/domain.h"
#include "solve/prover.h"

/* Reading recurses over the steps. */
enum { MOST_STEPS = 1024 };

/* The group of the variables that stand for steps, by their position. */
#define STEP_GROUP (UINT32_MAX - 1)

typedef struct operation {
  pw_term left, right, result;
} operation;

typedef struct reader {
  pw_solver *solver;
  pw_terms *terms;
  const pw_node *steps;
  pw_term *read; /* by step: a Boolean, or a bit-vector's signed value */
  pw_term_list constraints;
  PW_VECTOR(operation) products, quotients;
  bool has_arithmetic;
} reader;

static pw_term read_step(reader *self, uint32_t at);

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

static pw_range range_at(const reader *self, uint32_t at) {
  return pw_range_of(self->solver, self->solver->listing.sources.items[at]);
}

static pw_range extent(pw_sort sort) {
  int64_t most = (int64_t)(pw_sort_mask(sort) >> 1);
  return (pw_range){-most - 1, most};
}

static pw_term is_within(const reader *self, pw_term value, pw_range range) {
  pw_term below = apply(self, PW_OP_SIGNED_LESS, value, number(self, range.low));
  pw_term above = apply(self, PW_OP_SIGNED_LESS, number(self, range.high), value);
  return pw_term_not(self->terms, apply(self, PW_OP_OR, below, above));
}

static pw_term anything(reader *self, uint32_t at) {
  if (self->steps[at].sort == PW_SORT_BOOL)
    return pw_term_variable(self->terms, PW_SORT_BOOL, STEP_GROUP, at);
  pw_term value = pw_term_variable(self->terms, PW_SORT_INTEGER, STEP_GROUP, at);
  pw_term bounds = is_within(self, value, range_at(self, at));
  PW_PUSH(self->constraints, bounds);
  return value;
}

static pw_term read_unsigned(reader *self, uint32_t at) {
  pw_term value = read_step(self, at);
  if (range_at(self, at).low >= 0) return value;
  return pw_term_if(self->terms, apply(self, PW_OP_SIGNED_LESS, value, number(self, 0)),
                    apply(self, PW_OP_ADD, value, power(self, self->steps[at].sort)), value);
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
  return pw_term_if(self->terms, is_within(self, exact, extent(self->steps[at].sort)), exact,
                    anything(self, at));
}

/* `op` adds, subtracts or multiplies. */
static pw_term read_exactly(reader *self, pw_op op, const pw_node *step) {
  self->has_arithmetic = true;
  pw_term left = read_step(self, step->words[0]), right = read_step(self, step->words[1]);
  operation done = {left, right, apply(self, op, left, right)};
  if (op == PW_OP_MULTIPLY && !pw_term_is_constant(self->terms, right))
    PW_PUSH(self->products, done);
  return done.result;
}

static pw_term read_arithmetic(reader *self, uint32_t at) {
  const pw_node *step = &self->steps[at];
  const pw_term *sources = self->solver->listing.sources.items;
  pw_term exact = read_exactly(self, step->op, step);
  pw_term fits = apply(self, PW_OP_ADD_FITS + (step->op - PW_OP_ADD), sources[step->words[0]],
                       sources[step->words[1]]);
  if (pw_range_of(self->solver, fits).low) return exact;
  return step->op == PW_OP_MULTIPLY ? if_it_fits(self, at, exact) : wrap(self, exact, step->sort);
}

static pw_term read_division(reader *self, uint32_t at) {
  const pw_node *step = &self->steps[at];
  bool is_signed = step->op <= PW_OP_SIGNED_REMAINDER;
  bool is_quotient = step->op == PW_OP_SIGNED_DIVIDE || step->op == PW_OP_UNSIGNED_DIVIDE;
  pw_term left = (is_signed ? read_step : read_unsigned)(self, step->words[0]);
  pw_term right = (is_signed ? read_step : read_unsigned)(self, step->words[1]);
  pw_term exact =
      apply(self, is_quotient ? PW_OP_SIGNED_DIVIDE : PW_OP_SIGNED_REMAINDER, left, right);
  self->has_arithmetic = true;
  if (is_quotient) PW_PUSH(self->quotients, (operation){left, right, exact});
  return pw_term_if(self->terms, apply(self, PW_OP_EQUAL, right, number(self, 0)),
                    anything(self, at), wrap(self, exact, step->sort));
}

/* Shifts by a constant, and masks of the low bits. */
static pw_term read_bitwise(reader *self, uint32_t at) {
  const pw_node *step = &self->steps[at], *right = &self->steps[step->words[1]];
  if (right->op != PW_OP_CONSTANT) return anything(self, at);
  uint64_t bits = pw_node_value(right).bits;
  if (step->op == PW_OP_AND && bits < pw_sort_mask(step->sort) && !(bits & (bits + 1)))
    return apply(self, PW_OP_SIGNED_REMAINDER, read_unsigned(self, step->words[0]),
                 power(self, (unsigned)__builtin_popcountll(bits)));
  if (step->op < PW_OP_SHIFT_LEFT || !bits || bits >= step->sort) return anything(self, at);
  pw_term scale = power(self, (unsigned)bits);
  if (step->op == PW_OP_SHIFT_LEFT)
    return if_it_fits(self, at,
                      apply(self, PW_OP_MULTIPLY, read_step(self, step->words[0]), scale));
  if (step->op == PW_OP_SHIFT_RIGHT_SIGNED && range_at(self, step->words[0]).low < 0)
    return anything(self, at);
  return apply(self, PW_OP_SIGNED_DIVIDE, read_unsigned(self, step->words[0]), scale);
}

static pw_term read_logic(reader *self, const pw_node *step) {
  pw_term first = read_step(self, step->words[0]);
  if (step->op == PW_OP_NOT) return pw_term_not(self->terms, first);
  if (step->sort == PW_SORT_BOOL)
    return apply(self, step->op, first, read_step(self, step->words[1]));
  bool is_negative = step->op == PW_OP_SIGN_EXTEND || step->sort == 1;
  return pw_term_if(self->terms, first, number(self, is_negative ? -1 : 1), number(self, 0));
}

static pw_term read_operator(reader *self, uint32_t at) {
  const pw_node *step = &self->steps[at];
  uint32_t a = step->words[0], b = step->words[1];
  switch (step->op) {
  case PW_OP_NEGATE:
    return wrap(self, pw_term_unary(self->terms, step->op, read_step(self, a)), step->sort);
  case PW_OP_ZERO_EXTEND: return read_unsigned(self, a);
  case PW_OP_SIGN_EXTEND: return read_step(self, a);
  case PW_OP_EXTRACT: return b ? anything(self, at) : if_it_fits(self, at, read_step(self, a));
  case PW_OP_CONCAT: {
    pw_term high =
        apply(self, PW_OP_MULTIPLY, read_step(self, a), power(self, self->steps[b].sort));
    return apply(self, PW_OP_ADD, high, read_unsigned(self, b));
  }
  case PW_OP_EQUAL:
  case PW_OP_SIGNED_LESS: return apply(self, step->op, read_step(self, a), read_step(self, b));
  case PW_OP_UNSIGNED_LESS:
    return apply(self, PW_OP_SIGNED_LESS, read_unsigned(self, a), read_unsigned(self, b));
  default: break;
  }
  if (step->op >= PW_OP_ADD_FITS)
    return is_within(self, read_exactly(self, PW_OP_ADD + (step->op - PW_OP_ADD_FITS), step),
                     extent(step->from));
  if (step->op < PW_OP_ADD) return anything(self, at);
  if (step->op <= PW_OP_MULTIPLY) return read_arithmetic(self, at);
  return step->op <= PW_OP_UNSIGNED_REMAINDER ? read_division(self, at) : read_bitwise(self, at);
}

static pw_term read_afresh(reader *self, uint32_t at) {
  const pw_node *step = &self->steps[at];
  if (step->op == PW_OP_CONSTANT) {
    uint64_t bits = pw_node_value(step).bits;
    return step->sort ? number(self, pw_bits_signed(bits, step->sort)) : pw_term_bool(bits);
  }
  if (step->op == PW_OP_VARIABLE || step->from > 64) return anything(self, at);
  if (step->op != PW_OP_IF) return step->from ? read_operator(self, at) : read_logic(self, step);
  pw_term condition = read_step(self, step->words[0]), then = read_step(self, step->words[1]);
  return pw_term_if(self->terms, condition, then, read_step(self, step->words[2]));
}

static pw_term read_step(reader *self, uint32_t at) {
  if (!self->read[at]) self->read[at] = read_afresh(self, at);
  return self->read[at];
}

/* For c >= 0 and b > 0, a > c / b just where a * b > c. Programs guard products that way, and Z3
 * does not see it. */
static void relate(reader *self, operation quotient, operation product) {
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

static pw_answer ask(const reader *self, const pw_budget *budget, pw_value *values) {
  pw_listing listing = {0};
  uint32_t *roots = pw_memory_new(self->constraints.count, sizeof *roots);
  for (size_t i = 0; i < self->constraints.count; i++)
    roots[i] = pw_listing_add(&listing, self->terms, self->constraints.items[i]);
  pw_value *found = pw_memory_new(listing.variables.count + 1, sizeof *found);
  pw_z3_query query = {.listing = &listing, .roots = roots, .count = self->constraints.count};
  pw_answer answer = pw_z3_solve(self->solver->z3, self->terms, &query, budget, found);
  for (size_t i = 0; answer == PW_SAT && i < listing.variables.count; i++) {
    const pw_node *step = &self->steps[pw_term_open(self->terms, listing.variables.items[i]).index];
    if (step->op == PW_OP_VARIABLE)
      values[step->words[0]] = (pw_value){found[i].bits & pw_sort_mask(step->sort), PW_NO_TERM};
  }
  free(found);
  free(roots);
  pw_listing_free(&listing);
  return answer;
}

pw_answer pw_integers_solve(pw_solver *solver, const uint32_t *roots, size_t count,
                            const pw_budget *budget, pw_value *values) {
  const pw_listing *listing = &solver->listing;
  if (listing->steps.count > MOST_STEPS) return PW_UNKNOWN;
  for (size_t at = 0; at < listing->steps.count; at++)
    if (listing->steps.items[at].sort > PW_MAX_WIDTH) return PW_UNKNOWN;
  reader self = {.solver = solver,
                 .terms = solver->terms,
                 .steps = listing->steps.items,
                 .read = pw_memory_new(listing->steps.count, sizeof(pw_term))};
  for (size_t i = 0; i < count; i++) {
    pw_term constraint = read_step(&self, roots[i]);
    PW_PUSH(self.constraints, constraint);
  }
  for (size_t i = 0; i < self.quotients.count; i++)
    for (size_t k = 0; k < self.products.count; k++)
      relate(&self, self.quotients.items[i], self.products.items[k]);
  pw_answer answer = self.has_arithmetic ? ask(&self, budget, values) : PW_UNKNOWN;
  free(self.read);
  PW_RELEASE(self.constraints);
  PW_RELEASE(self.products);
  PW_RELEASE(self.quotients);
  return answer;
}

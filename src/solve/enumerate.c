#include "solve/enumerate.h"

#include "solve/domain.h"

enum { LANES = 64, MOST_STEPS = 1 << 13, BLOCKS_PER_POLL = 256, WIDE_STEP_WORK = 8 };

typedef uint64_t column[LANES];

/* The variables, as the digits of a counter. */
typedef struct digit {
  const pw_vertex *vertex;
  int64_t key;
  uint64_t *lanes;
} digit;

typedef struct counter {
  pw_solver *solver;
  digit *digits;
  column *columns; /* by step; NULL if some value needs more than 64 bits */
  bool *is_root;
  bool has_ended;
} counter;

static pw_number count_values(const pw_solver *solver, const pw_vertex *vertex) {
  if (!pw_vertex_is_byte(vertex)) return (pw_number)vertex->high - vertex->low + 1;
  pw_byte_set set = pw_domain_set(solver, vertex);
  int members = 0;
  for (unsigned i = 0; i < 4; i++) members += __builtin_popcountll(set.words[i]);
  return members;
}

static void advance(counter *self) {
  for (digit *at = self->digits; at->vertex; at++) {
    const pw_vertex *vertex = at->vertex;
    if (at->key < vertex->high) {
      at->key++;
      if (vertex->gaps) at->key = pw_domain_nearest(self->solver, vertex, at->key);
      return;
    }
    at->key = vertex->low;
  }
  self->has_ended = true;
}

/* The first lane in which every root holds, or -1. */
static int run_block(const counter *self) {
  const pw_listing *listing = &self->solver->listing;
  uint64_t alive = UINT64_MAX;
  for (size_t at = 0; alive && at < listing->steps.count; at++) {
    const pw_node *step = &listing->steps.items[at];
    const uint64_t *operands[3] = {0};
    for (unsigned i = 0; i < pw_term_ops[step->op].arity; i++)
      operands[i] = self->columns[step->words[i]];
    if (step->op > PW_OP_VARIABLE)
      pw_value_apply_many(self->solver->terms, step, operands, LANES, self->columns[at]);
    for (unsigned lane = 0; self->is_root[at] && lane < LANES; lane++)
      alive &= ~((self->columns[at][lane] ^ 1) << lane);
  }
  return alive ? __builtin_ctzll(alive) : -1;
}

static bool try_many(counter *self, pw_value *values) {
  for (unsigned lane = 0; lane < LANES; lane++) {
    for (const digit *at = self->digits; at->vertex; at++)
      at->lanes[lane] = pw_vertex_pattern(at->vertex, at->key);
    advance(self);
  }
  int lane = run_block(self);
  for (size_t i = 0; lane >= 0 && self->digits[i].vertex; i++)
    values[i] = (pw_value){self->digits[i].lanes[lane], PW_NO_TERM};
  return lane >= 0;
}

static bool try_one(counter *self, pw_value *values) {
  pw_solver *solver = self->solver;
  for (size_t i = 0; self->digits[i].vertex; i++)
    values[i] = pw_vertex_decode(self->digits[i].vertex, self->digits[i].key);
  advance(self);
  PW_RESERVE(solver->step_values, solver->listing.steps.count);
  pw_listing_run(&solver->listing, solver->terms, values, solver->step_values.items);
  for (size_t at = 0; at < solver->listing.steps.count; at++)
    if (self->is_root[at] && !solver->step_values.items[at].bits) return false;
  return true;
}

static void lay_out_columns(counter *self) {
  const pw_listing *listing = &self->solver->listing;
  self->columns = pw_memory_resize(NULL, listing->steps.count, sizeof(column));
  for (size_t at = 0; at < listing->steps.count; at++) {
    const pw_node *step = &listing->steps.items[at];
    if (step->op == PW_OP_VARIABLE) self->digits[step->words[0]].lanes = self->columns[at];
    for (unsigned lane = 0; step->op == PW_OP_CONSTANT && lane < LANES; lane++)
      self->columns[at][lane] = pw_node_value(step).bits;
  }
}

static bool fits_columns(const pw_listing *listing) {
  for (size_t at = 0; at < listing->steps.count; at++) {
    pw_sort sort = listing->steps.items[at].sort;
    if (sort > 64 && !pw_sort_is_float(sort)) return false;
  }
  return listing->steps.count <= MOST_STEPS;
}

static const pw_vertex *vertex_of(pw_solver *solver, size_t variable) {
  return pw_vertex_at(solver, pw_vertex_of(solver, solver->listing.variables.items[variable]));
}

pw_answer pw_enumerate_solve(pw_solver *solver, const uint32_t *roots, size_t count,
                             size_t least_work, size_t most_work, pw_value *values) {
  const pw_listing *listing = &solver->listing;
  size_t variables = listing->variables.count, steps = listing->steps.count;
  bool has_columns = fits_columns(listing);
  pw_number work = (pw_number)steps * (has_columns ? 1 : WIDE_STEP_WORK);
  for (size_t i = 0; i < variables; i++) {
    const pw_vertex *vertex = vertex_of(solver, i);
    work *= count_values(solver, vertex);
    if (pw_sort_is_float(vertex->sort) || work > most_work) return PW_UNKNOWN;
  }
  if (work <= least_work) return PW_UNKNOWN;

  counter self = {.solver = solver,
                  .digits = pw_memory_new(variables + 1, sizeof(digit)),
                  .is_root = pw_memory_new(steps, sizeof(bool))};
  for (size_t i = 0; i < variables; i++)
    self.digits[i] = (digit){.vertex = vertex_of(solver, i), .key = vertex_of(solver, i)->low};
  for (size_t i = 0; i < count; i++) self.is_root[roots[i]] = true;
  if (has_columns) lay_out_columns(&self);
  pw_answer answer = PW_UNSAT;
  for (size_t block = 1; answer == PW_UNSAT && !self.has_ended; block++) {
    if (has_columns ? try_many(&self, values) : try_one(&self, values))
      answer = PW_SAT;
    else if (block % BLOCKS_PER_POLL == 0 && pw_state_exhausted(solver))
      answer = PW_UNKNOWN;
  }
  free(self.digits);
  free(self.is_root);
  free(self.columns);
  return answer;
}

#include "worst/policy/collide.h"

#include "base/random.h"
#include "base/tunables.h"
#include "explore/target/variables.h"
#include "worst/core/effort.h"
#include "worst/policy/sieve.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { LONGEST_KEY = 64 };

/* The sieve reads the budget once in this many blocks. */
enum { BLOCKS_PER_TURN = 16 };

/* What one way of finding keys has given so far. */
typedef struct record {
  double effort;
  uint64_t keys;
  uint64_t failures, most_failures; /* since the last key that either way found */
} record;

typedef struct collider {
  pw_worst_context *context;
  pw_sieve sieve;
  record solving, sieving;
  pw_executor *executor;
  pw_inputs *inputs;
  pw_random random;
  pw_slot slot;
  pw_map used;
} collider;

static pw_term element(const collider *self, uint32_t group, size_t index) {
  return pw_term_variable(self->executor->terms, self->inputs->items[group].sort, group,
                          (uint32_t)index);
}

static void pin(const collider *self, uint32_t group, size_t index, uint64_t bits) {
  pw_terms *terms = self->executor->terms;
  pw_solver_add(self->executor->solver,
                pw_variables_same(terms, element(self, group, index),
                                  pw_term_constant(terms, self->inputs->items[group].sort, bits)));
}

static uint64_t random_bits(collider *self, const pw_input *input) {
  int64_t low, high;
  pw_input_range(input, &low, &high);
  return pw_input_encode(
      input, (int64_t)((uint64_t)low +
                       pw_random_below(&self->random, (uint64_t)high - (uint64_t)low + 1)));
}

/* Z3 would give the same key each time, so this confines it to a random part of the range. */
static void confine_randomly(collider *self, const pw_input *input, size_t first, size_t size) {
  pw_terms *terms = self->executor->terms;
  for (size_t i = 0; i < size / 2; i++)
    pin(self, self->slot.keys.group, first + i, random_bits(self, input));
  pw_term bound = pw_term_constant(terms, input->sort, random_bits(self, input));
  pw_term last = element(self, self->slot.keys.group, first + size - 1);
  pw_solver_add(self->executor->solver,
                pw_term_not(terms, pw_variables_less(terms, input, last, bound)));
  bound = pw_term_binary(
      terms, PW_OP_ADD, bound,
      pw_term_constant(terms, input->sort, UINT64_C(1) << PW_MIN(input->sort * 3 / 4, 62)));
  if (size == 1)
    pw_solver_add(self->executor->solver, pw_variables_less(terms, input, last, bound));
}

static bool is_new(collider *self, const uint64_t *key) {
  return !(*pw_map_at(&self->used, pw_hash_bytes(key, self->slot.keys.size * sizeof *key)))++;
}

/* Sets the solver's model to a random key, and has the solver repair it to meet the conditions. */
static bool find_key(collider *self, bool with_z3, uint64_t *key) {
  pw_solver *solver = self->executor->solver;
  const pw_input *input = &self->inputs->items[self->slot.keys.group];
  size_t size = self->slot.keys.size, first = self->slot.key * size, mark = pw_solver_mark(solver);
  assert(size <= LONGEST_KEY && first < input->count);
  for (size_t i = 0; i < size; i++)
    pin(self, self->slot.keys.group, first + i, random_bits(self, input));
  pw_solver_undo(solver, mark);
  if (with_z3) confine_randomly(self, input, first, size);
  pw_solver_options *settings = pw_solver_settings(solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = with_z3 ? query_seconds : 0;
  bool solved = true;
  for (size_t i = 0; solved && i < self->slot.conditions.count; i++)
    solved = pw_solver_add(solver, self->slot.conditions.items[i]) == PW_SAT;
  settings->query_seconds = query_seconds;
  for (size_t i = 0; i < size; i++)
    key[i] = pw_solver_bits(solver, element(self, self->slot.keys.group, first + i));
  pw_solver_undo(solver, mark);
  return solved && is_new(self, key);
}

static bool sieve_key(collider *self, uint64_t *key) {
  for (unsigned i = 0; i < BLOCKS_PER_TURN; i++)
    if (pw_sieve_next(&self->sieve, &self->random, key) && is_new(self, key)) return true;
  return false;
}

/* A small range has been gone through after a few tries for each of its keys. */
static uint64_t most_sieve_turns(const collider *self) {
  enum { TRIES_PER_KEY = 16 };
  int64_t low, high;
  pw_input_range(&self->inputs->items[self->slot.keys.group], &low, &high);
  double keys = pow((double)high - (double)low + 1, (double)self->slot.keys.size);
  double tries = PW_MIN(TRIES_PER_KEY * keys, (double)PW_TUNED(worst_key_sieve_tries));
  return self->sieve.columns ? (uint64_t)ceil(tries / (BLOCKS_PER_TURN * PW_LANES)) : 0;
}

static double price_of(const record *way) {
  return way->failures < way->most_failures ? way->effort / ((double)way->keys + 1) : INFINITY;
}

/* Each turn goes to the way whose keys have been cheaper. Z3 is asked once both have given up. */
static bool next_key(collider *self, uint64_t *key) {
  self->solving.failures = self->sieving.failures = 0;
  for (unsigned attempts = 0; pw_budget_poll(&self->executor->budget) == PW_LIMIT_NONE;) {
    record *way =
        price_of(&self->sieving) < price_of(&self->solving) ? &self->sieving : &self->solving;
    bool with_z3 = isinf(price_of(way));
    if (with_z3 && attempts++ == PW_TUNED(worst_key_z3_attempts)) return false;
    uint64_t before = pw_effort_spent(self->context);
    bool is_found = way == &self->sieving ? sieve_key(self, key) : find_key(self, with_z3, key);
    way->effort += (double)(pw_effort_spent(self->context) - before);
    way->keys += is_found;
    way->failures++;
    if (is_found) return true;
  }
  return false;
}

/* If the slot runs out of keys, the rest stay random. */
static bool replace_keys(collider *self) {
  pw_input *input = &self->inputs->items[self->slot.keys.group];
  size_t size = self->slot.keys.size, replaced = 0;
  for (uint32_t group = 0; group < self->inputs->count; group++)
    if (!self->inputs->items[group].rank) pin(self, group, 0, self->inputs->items[group].values[0]);
  if (size > LONGEST_KEY) return false;
  self->sieve = pw_sieve_new(self->executor, self->inputs, &self->slot);
  self->solving.most_failures = PW_TUNED(worst_key_guesses);
  self->sieving.most_failures = most_sieve_turns(self);
  uint64_t key[LONGEST_KEY];
  for (; replaced + size <= input->count && next_key(self, key); replaced += size)
    memcpy(input->values + replaced, key, size * sizeof *key);
  pw_sieve_free(&self->sieve);
  return replaced > size && (replaced + size > input->count ||
                             pw_budget_poll(&self->executor->budget) == PW_LIMIT_NONE);
}

bool pw_collide_keys(pw_worst_context *context, pw_inputs *inputs, pw_site *site) {
  collider self = {.context = context,
                   .executor = context->executor,
                   .inputs = inputs,
                   .random = {context->options->seed}};
  bool made = pw_slot_trace(context, inputs, NULL, &self.slot) && replace_keys(&self);
  *site = self.slot.site;
  pw_slot_free(&self.slot);
  pw_map_free(&self.used);
  return made;
}

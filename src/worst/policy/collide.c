#include "worst/policy/collide.h"

#include "base/random.h"
#include "base/tunables.h"
#include "explore/strategy/concolic.h"
#include "explore/target/variables.h"

#include <assert.h>
#include <string.h>

enum { LONGEST_KEY = 64 };

/* The elements of one input that a term depends on. */
typedef struct support {
  bool is_one_key;
  uint32_t group, key;
} support;

typedef struct collider {
  pw_executor *executor;
  pw_inputs *inputs;
  pw_random random;
  pw_concolic concolic;
  support key; /* the one whose slot all the others are to share */
  pw_site site;
  pw_term_list conditions;
  pw_map visited, used;
  pw_term_list stack;
} collider;

static size_t key_size(const pw_inputs *inputs, const pw_input *input) {
  if (input->rank > 1) return input->count / input->dimensions[0];
  return input->count >= inputs->size && input->count % inputs->size == 0
             ? input->count / inputs->size
             : 1;
}

/* Scalars, such as a seed, are no part of a key. */
static support support_of(collider *self, pw_term term) {
  const pw_terms *terms = self->executor->terms;
  support found = {0};
  pw_map_clear(&self->visited);
  self->stack.count = 0;
  for (PW_PUSH(self->stack, term); self->stack.count;) {
    pw_term next = PW_POP(self->stack);
    if ((*pw_map_at(&self->visited, next))++) continue;
    if (self->visited.count > PW_TUNED(worst_slot_terms)) return (support){0};
    pw_term_view view = pw_term_open(terms, next);
    for (unsigned i = 0; i < pw_term_op_info(view.op)->arity; i++)
      PW_PUSH(self->stack, view.operands[i]);
    if (view.op != PW_OP_VARIABLE) continue;
    if (view.group >= self->inputs->count) return (support){0};
    const pw_input *input = &self->inputs->items[view.group];
    if (!input->rank) continue;
    support own = {true, view.group, (uint32_t)(view.index / key_size(self->inputs, input))};
    if (found.is_one_key && (own.group != found.group || own.key != found.key)) return (support){0};
    found = own;
  }
  return found;
}

/* Takes the last key, since the table has by then grown to its final size. */
static void choose_key(collider *self, size_t first) {
  for (size_t i = first; i < self->concolic.replayer.stack.count; i++) {
    const pw_question *question = &self->concolic.replayer.stack.items[i];
    support found =
        question->kind == PW_QUESTION_VALUE ? support_of(self, question->asked) : (support){0};
    if (found.is_one_key && (!self->key.is_one_key || found.key > self->key.key)) self->key = found;
  }
}

/* Gathers what a colliding key must satisfy: the chosen key's first slot at each site, and the
 * tests that it passed before its very first slot. */
static void gather_conditions(collider *self, size_t first) {
  pw_map seen = {0};
  size_t slots = 0;
  for (size_t i = first;
       i < self->concolic.replayer.stack.count && slots < PW_TUNED(worst_slots_per_key); i++) {
    const pw_question *question = &self->concolic.replayer.stack.items[i];
    bool is_slot = question->kind == PW_QUESTION_VALUE;
    if (is_slot ? pw_map_find(&seen, question->site) != NULL : slots > 0) continue;
    support found = support_of(self, question->asked);
    if (!found.is_one_key || found.group != self->key.group || found.key != self->key.key) continue;
    PW_PUSH(self->conditions,
            pw_replayer_constraint(&self->concolic.replayer, question, question->answer));
    if (!is_slot) continue;
    pw_map_at(&seen, question->site);
    if (!slots++) self->site = question->site;
  }
  pw_map_free(&seen);
}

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
    pin(self, self->key.group, first + i, random_bits(self, input));
  pw_term bound = pw_term_constant(terms, input->sort, random_bits(self, input));
  pw_term last = element(self, self->key.group, first + size - 1);
  pw_solver_add(self->executor->solver,
                pw_term_not(terms, pw_variables_less(terms, input, last, bound)));
  bound = pw_term_binary(
      terms, PW_OP_ADD, bound,
      pw_term_constant(terms, input->sort, UINT64_C(1) << PW_MIN(input->sort * 3 / 4, 62)));
  if (size == 1)
    pw_solver_add(self->executor->solver, pw_variables_less(terms, input, last, bound));
}

/* Sets the solver's model to a random key, and has the solver repair it to meet the conditions. */
static bool find_key(collider *self, bool with_z3, uint64_t *key) {
  pw_solver *solver = self->executor->solver;
  const pw_input *input = &self->inputs->items[self->key.group];
  size_t size = key_size(self->inputs, input), first = self->key.key * size,
         mark = pw_solver_mark(solver);
  assert(size <= LONGEST_KEY && first < input->count);
  for (size_t i = 0; i < size; i++) pin(self, self->key.group, first + i, random_bits(self, input));
  pw_solver_undo(solver, mark);
  if (with_z3) confine_randomly(self, input, first, size);
  pw_solver_options *settings = pw_solver_settings(solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = with_z3 ? query_seconds : 0;
  bool solved = true;
  for (size_t i = 0; solved && i < self->conditions.count; i++)
    solved = pw_solver_add(solver, self->conditions.items[i]) == PW_SAT;
  settings->query_seconds = query_seconds;
  for (size_t i = 0; i < size; i++)
    key[i] = pw_solver_bits(solver, element(self, self->key.group, first + i));
  pw_solver_undo(solver, mark);
  return solved && !(*pw_map_at(&self->used, pw_hash_bytes(key, size * sizeof *key)))++;
}

/* If the slot runs out of keys, the rest stay random. */
static bool replace_keys(collider *self) {
  pw_input *input = &self->inputs->items[self->key.group];
  size_t size = key_size(self->inputs, input), replaced = 0;
  for (uint32_t group = 0; group < self->inputs->count; group++)
    if (!self->inputs->items[group].rank) pin(self, group, 0, self->inputs->items[group].values[0]);
  uint64_t key[LONGEST_KEY];
  for (unsigned failures = 0;
       size <= LONGEST_KEY && replaced < input->count &&
       failures < PW_TUNED(worst_key_guesses) + PW_TUNED(worst_key_z3_attempts);
       failures++) {
    if (pw_budget_poll(&self->executor->budget) != PW_LIMIT_NONE) return false;
    if (!find_key(self, failures >= PW_TUNED(worst_key_guesses), key)) continue;
    memcpy(input->values + replaced, key, size * sizeof *key);
    replaced += size;
    failures = 0;
  }
  return replaced > size;
}

bool pw_collide_keys(pw_worst_context *context, pw_inputs *inputs, pw_site *site) {
  collider self = {
      .executor = context->executor, .inputs = inputs, .random = {context->options->seed}};
  self.executor->picks_slots = true;
  pw_outcome outcome = pw_concolic_follow(&self.concolic, self.executor, inputs);
  if (outcome.end != PW_END_MEMORY) pw_worst_note_outcome(context, &outcome);
  bool made = outcome.end == PW_END_RETURNED;
  self.executor->picks_slots = false;
  size_t first = self.concolic.replayer.stack.count -
                 PW_MIN(self.concolic.replayer.stack.count, PW_TUNED(worst_slot_decisions));
  if (made) choose_key(&self, first);
  made = made && self.key.is_one_key;
  if (made) gather_conditions(&self, first);
  made = made && replace_keys(&self);
  *site = self.site;
  pw_concolic_free(&self.concolic);
  PW_RELEASE(self.conditions);
  PW_RELEASE(self.stack);
  pw_map_free(&self.visited);
  pw_map_free(&self.used);
  return made;
}

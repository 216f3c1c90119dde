#include "worst/policy/sieve.h"

#include "base/tunables.h"

#include <string.h>

pw_sieve pw_sieve_new(pw_executor *executor, const pw_inputs *inputs, const pw_slot *slot) {
  pw_sieve self = {.executor = executor, .inputs = inputs, .slot = slot};
  for (size_t i = 0; i < slot->conditions.count; i++) {
    uint32_t root = pw_dag_add(&self.dag, executor->terms, slot->conditions.items[i]);
    PW_PUSH(self.roots, root);
  }
  if (!pw_columns_fit(&self.dag)) return self;
  self.columns = pw_columns_new(&self.dag);
  self.keys = pw_memory_new(slot->keys.size, sizeof *self.keys);
  return self;
}

/* The keys of a block are random, and differ in one element, which counts up. */
static void draw_keys(const pw_sieve *self, pw_random *random) {
  const pw_key_layout *layout = &self->slot->keys;
  const pw_input *input = &self->inputs->items[layout->group];
  int64_t low, high;
  pw_input_range(input, &low, &high);
  size_t counting = pw_random_below(random, layout->size);
  for (size_t i = 0; i < layout->size; i++) {
    int64_t value =
        (int64_t)((uint64_t)low + pw_random_below(random, (uint64_t)high - (uint64_t)low + 1));
    uint64_t bits = pw_input_encode(input, value);
    for (unsigned lane = 0; lane < PW_LANES; lane++) {
      self->keys[i][lane] = bits;
      if (i != counting) continue;
      value = value < high ? value + 1 : low;
      bits = pw_input_encode(input, value);
    }
  }
}

static void read_variable(const pw_sieve *self, size_t at) {
  const pw_slot *slot = self->slot;
  pw_term_view variable = pw_term_open(self->executor->terms, self->dag.sources.items[at]);
  if (variable.group == slot->keys.group) {
    size_t element = variable.index - slot->keys.first - slot->key * slot->keys.size;
    memcpy(self->columns[at], self->keys[element], sizeof(pw_column));
    return;
  }
  for (unsigned lane = 0; lane < PW_LANES; lane++)
    self->columns[at][lane] = self->inputs->items[variable.group].values[variable.index];
}

static void try_block(pw_sieve *self, pw_random *random) {
  draw_keys(self, random);
  for (size_t at = 0; at < self->dag.nodes.count; at++) {
    if (self->dag.nodes.items[at].op == PW_OP_VARIABLE) read_variable(self, at);
    pw_columns_compute(&self->dag, self->executor->terms, at, self->columns);
  }
  self->executor->effort += self->dag.nodes.count * PW_TUNED(effort_block_node) / 2 + 1;
  self->passed = UINT64_MAX;
  for (size_t i = 0; i < self->roots.count; i++)
    for (unsigned lane = 0; lane < PW_LANES; lane++)
      self->passed &= ~((self->columns[self->roots.items[i]][lane] ^ 1) << lane);
}

bool pw_sieve_next(pw_sieve *sieve, pw_random *random, uint64_t *key) {
  if (!sieve->passed) try_block(sieve, random);
  if (!sieve->passed) return false;
  for (size_t i = 0; i < sieve->slot->keys.size; i++)
    key[i] = sieve->keys[i][__builtin_ctzll(sieve->passed)];
  sieve->passed &= sieve->passed - 1;
  return true;
}

void pw_sieve_free(pw_sieve *sieve) {
  pw_dag_free(&sieve->dag);
  PW_RELEASE(sieve->roots);
  free(sieve->columns);
  free(sieve->keys);
}

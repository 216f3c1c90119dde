#include "worst/search/flood.h"

#include "base/tunables.h"
#include "term/dag.h"
#include "worst/patterns/layout.h"
#include "worst/policy/slot.h"

enum { POLLED_WORDS = 4096 };

typedef struct flooder {
  pw_executor *executor;
  pw_inputs *inputs;
  pw_element *word;
  pw_key_layout keys;
  size_t offset, width; /* of the word in each key */
  pw_slot slot;
  pw_dag dag;
  PW_VECTOR(uint32_t) roots;
  pw_value *variables, *values;
} flooder;

/* The keys are the whole repetitions of the first unit that has a word. */
static bool find_words(flooder *self, pw_pattern_set *set) {
  for (uint32_t group = 0; group < PW_MIN(self->inputs->count, PW_MAX_INPUT_PATTERNS); group++) {
    pw_segment *unit = &set->inputs[group].parts[PW_PART_UNIT], before = *unit;
    before.size = pw_segment_find(unit, PW_FORM_WORD);
    pw_layout layout = pw_layout_of(&set->inputs[group], &self->inputs->items[group]);
    uint64_t count = layout.repeats[PW_PART_UNIT];
    if (before.size == unit->size || !count || pw_segment_find(unit, PW_FORM_STAIR) < unit->size)
      continue;
    self->word = &unit->elements[before.size];
    self->keys = (pw_key_layout){group, layout.lengths[PW_PART_PREFIX],
                                 pw_layout_part_length(unit, count) / count, count};
    self->offset = pw_layout_part_length(&before, count) / count;
    self->width = pw_layout_word_width(*self->word, count);
    return true;
  }
  return false;
}

static void spell(const flooder *self, uint64_t index, size_t key) {
  const pw_input *input = &self->inputs->items[self->keys.group];
  uint8_t letters[PW_MAX_WORD];
  pw_layout_word(*self->word, self->keys.count, index, letters);
  uint64_t *values = input->values + self->keys.first + key * self->keys.size + self->offset;
  for (size_t i = 0; i < self->width; i++)
    values[i] = pw_input_encode(input, pw_layout_byte(input, letters[i]));
}

/* Whether the word that now stands in the traced key's place has the same slot. */
static bool collides(const flooder *self) {
  pw_terms *terms = self->executor->terms;
  for (size_t i = 0; i < self->dag.variables.count; i++) {
    pw_term_view view = pw_term_open(terms, self->dag.variables.items[i]);
    self->variables[i] = (pw_value){self->inputs->items[view.group].values[view.index], PW_NO_TERM};
  }
  pw_dag_evaluate(&self->dag, terms, self->variables, self->values);
  self->executor->effort += PW_TUNED(worst_hash_node_steps) * self->dag.nodes.count;
  for (size_t i = 0; i < self->roots.count; i++)
    if (!self->values[self->roots.items[i]].bits) return false;
  return true;
}

/* Gives the share of the keys that there were words for, or -1 if the budget ran out. */
static double replace_words(flooder *self) {
  for (size_t i = 0; i < self->slot.conditions.count; i++)
    PW_PUSH(self->roots,
            pw_dag_add(&self->dag, self->executor->terms, self->slot.conditions.items[i]));
  self->variables = pw_memory_new(self->dag.variables.count + 1, sizeof(pw_value));
  self->values = pw_memory_new(self->dag.nodes.count + 1, sizeof(pw_value));
  PW_VECTOR(uint64_t) found = {0};
  bool has_time = true;
  for (uint64_t index = 0; has_time && found.count < self->keys.count &&
                           pw_layout_word_width(*self->word, index + 1) <= self->width;
       index++) {
    spell(self, index, self->slot.key);
    if (collides(self)) PW_PUSH(found, index);
    if (index % POLLED_WORDS == 0)
      has_time = pw_budget_poll(&self->executor->budget) == PW_LIMIT_NONE;
  }
  spell(self, self->slot.key, self->slot.key);
  for (size_t key = 0; key < found.count; key++) spell(self, found.items[key], key);
  double share = has_time ? (double)found.count / (double)self->keys.count : -1;
  PW_RELEASE(found);
  return share;
}

static double flood(pw_worst_context *context, pw_pattern_set *set, pw_inputs *inputs,
                    pw_site *site) {
  flooder self = {.executor = context->executor, .inputs = inputs};
  pw_pattern_set_fill(set, inputs);
  double share = find_words(&self, set) && pw_slot_trace(context, inputs, &self.keys, &self.slot)
                     ? replace_words(&self)
                     : -1;
  if (share >= 0 && share < PW_TUNED(worst_flooded_share))
    self.word->argument = (int16_t)(self.width + 1);
  *site = self.slot.site;
  pw_slot_free(&self.slot);
  pw_dag_free(&self.dag);
  PW_RELEASE(self.roots);
  free(self.variables);
  free(self.values);
  return self.width < PW_MAX_WORD ? share : -1;
}

bool pw_flood_words(pw_worst_context *context, pw_pattern_set *set, pw_inputs *inputs,
                    pw_site *site) {
  double share = 0;
  while (share >= 0 && share < PW_TUNED(worst_flooded_share))
    share = flood(context, set, inputs, site);
  return share >= 0;
}

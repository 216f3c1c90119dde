#include "worst/search/clues.h"

#include "base/tunables.h"
#include "explore/strategy/concolic.h"
#include "explore/target/pump.h"
#include "explore/target/variables.h"
#include "worst/patterns/layout.h"

#include <string.h>

#define TAKEN UINT64_MAX

typedef struct gatherer {
  const pw_worst_context *context;
  pw_executor *executor;
  pw_inputs inputs; /* without values */
  pw_clues *clues;
  pw_packed_sets *suggested;
  pw_pumps pumps;
  pw_concolic concolic;
  pw_map attempts; /* a decision's key -> TAKEN, or how often solving for it has failed */
  pw_map picked;   /* a site and a number -> one of its values; and at number 0, how many */
  pw_term newest;  /* the last element in the term whose shape was taken */
} gatherer;

/* A hash of the term without its elements' indexes, so that the same test of any byte has one key.
 */
static uint64_t shape_of(gatherer *self, pw_term term, unsigned depth) {
  const pw_terms *terms = self->executor->terms;
  pw_term_view view = pw_term_open(terms, term);
  if (view.op == PW_OP_CONSTANT) return pw_term_bits(terms, term);
  if (view.op == PW_OP_VARIABLE && view.group < self->inputs.count &&
      (!self->newest || view.index >= pw_term_open(terms, self->newest).index))
    self->newest = term;
  uint64_t shape = view.op;
  for (unsigned i = 0; depth && i < pw_term_op_info(view.op)->arity; i++)
    shape = pw_hash_mix(shape, shape_of(self, view.operands[i], depth - 1));
  return shape;
}

static void add_clue(gatherer *self, pw_inputs *solution) {
  pw_term_view newest = pw_term_open(self->executor->terms, self->newest);
  pw_clue clue = {.input = newest.group % PW_MAX_INPUT_PATTERNS};
  for (size_t group = 0; group < PW_MIN(solution->count, PW_MAX_INPUT_PATTERNS); group++) {
    const pw_input *input = &solution->items[group];
    pw_clue_values *start = &clue.values[group];
    start->size = (uint32_t)PW_MIN(PW_MAX(input->count, 1), PW_MAX_CLUE);
    for (size_t i = 0; i < PW_MIN(start->size, input->count) && !pw_input_is_float(input); i++)
      start->elements[i] = (int32_t)pw_input_integer(input, i);
  }
  clue.length = PW_MIN(newest.index + 1, clue.values[clue.input].size);
  PW_PUSH(*self->clues, clue);
}

static bool flip(gatherer *self, size_t index, uint64_t key, pw_term instead) {
  uint64_t *failures = pw_map_at(&self->attempts, key);
  if (*failures >= PW_TUNED(worst_clue_failures) || !self->newest) return false;
  pw_inputs solution = self->inputs;
  self->executor->effort += PW_TUNED(worst_clue_flip_steps);
  bool solved = pw_concolic_flip(&self->concolic, index, instead, &solution);
  *failures = solved ? TAKEN : *failures + 1;
  if (solved) add_clue(self, &solution);
  pw_inputs_free(&solution);
  return solved;
}

/* Asks for a value that the site has not had. */
static void flip_value(gatherer *self, size_t index, uint64_t key) {
  pw_terms *terms = self->executor->terms;
  const pw_question *taken = &self->concolic.replayer.stack.items[index];
  uint64_t bits = pw_term_bits(terms, taken->constant),
           count = *pw_map_at(&self->picked, pw_hash_mix(key, 0));
  if (count >= PW_TUNED(worst_clue_values)) return;
  bool is_new = true;
  for (uint64_t i = 1; i <= count; i++)
    is_new &= *pw_map_at(&self->picked, pw_hash_mix(key, i)) != bits;
  if (is_new) {
    *pw_map_at(&self->picked, pw_hash_mix(key, 0)) = ++count;
    *pw_map_at(&self->picked, pw_hash_mix(key, count)) = bits;
  }
  if (*pw_map_at(&self->attempts, key + count) >= PW_TUNED(worst_clue_failures)) return;
  pw_term other = PW_TRUE;
  for (uint64_t i = 1; i <= count; i++) {
    pw_term value = pw_term_constant(terms, pw_term_sort(terms, taken->asked),
                                     *pw_map_at(&self->picked, pw_hash_mix(key, i)));
    other = pw_term_binary(terms, PW_OP_AND, other,
                           pw_term_not(terms, pw_variables_same(terms, taken->asked, value)));
  }
  flip(self, index, key + count, other);
}

/* A decision's key includes the one before it at the same site. Otherwise a string comparison could
 * not get past a repeated letter. */
static void flip_new_decisions(gatherer *self) {
  pw_site last_site = 0;
  uint64_t last_shape = 0;
  for (size_t i = 0;
       i < self->concolic.replayer.stack.count && self->clues->count < PW_TUNED(worst_most_clues);
       i++) {
    const pw_question *question = &self->concolic.replayer.stack.items[i];
    if (question->kind == PW_QUESTION_ASSUMPTION) continue;
    self->newest = PW_NO_TERM;
    uint64_t shape = shape_of(self, question->asked, PW_TUNED(worst_clue_shape_depth));
    uint64_t key = pw_hash_mix(pw_hash_mix(question->site, shape),
                               question->site == last_site ? last_shape : 0);
    last_site = question->site, last_shape = shape;
    if (question->kind == PW_QUESTION_VALUE) {
      flip_value(self, i, key);
      continue;
    }
    bool held = question->answer;
    *pw_map_at(&self->attempts, key + held) = TAKEN;
    if (*pw_map_at(&self->attempts, key + !held) < PW_TUNED(worst_clue_failures))
      flip(self, i, key + !held,
           held ? pw_term_not(self->executor->terms, question->asked) : question->asked);
  }
}

void pw_clue_copy(const pw_clue_values *values, size_t from, size_t to, pw_segment *segment) {
  for (size_t i = from; i < to; i++)
    pw_segment_append(segment, &(pw_element){.value = values->elements[i]}, 1);
}

static void add_bytes(const pw_input *input, const char *bytes, pw_segment *segment) {
  for (; *bytes; bytes++)
    pw_segment_append(segment, &(pw_element){.value = pw_layout_byte(input, (uint8_t)*bytes)}, 1);
}

/* The pump takes the place of its text in the clue, or of the whole input if that text was
 * computed.
 */
static void add_pump(gatherer *self, const pw_clue *clue, const pw_pump *pump) {
  pw_term_view first = pw_term_open(self->executor->terms, pump->first),
               last = pw_term_open(self->executor->terms, pump->last);
  size_t count = PW_MIN(self->inputs.count, PW_MAX_INPUT_PATTERNS);
  bool starts_inside = first.op == PW_OP_VARIABLE && first.group < count;
  size_t input = starts_inside ? first.group : clue->input;
  const pw_clue_values *values = &clue->values[input];
  pw_pattern_set set = {0};
  for (size_t i = 0; i < count; i++)
    pw_clue_copy(&clue->values[i], 0, i != input, &set.inputs[i].parts[PW_PART_UNIT]);
  pw_segment *parts = set.inputs[input].parts;
  if (starts_inside)
    pw_clue_copy(values, 0, PW_MIN(first.index, values->size), &parts[PW_PART_PREFIX]);
  add_bytes(&self->inputs.items[input], pump->prefix, &parts[PW_PART_PREFIX]);
  add_bytes(&self->inputs.items[input], pump->unit, &parts[PW_PART_UNIT]);
  add_bytes(&self->inputs.items[input], pump->suffix, &parts[PW_PART_SUFFIX]);
  if (last.op == PW_OP_VARIABLE && last.group == input)
    pw_clue_copy(values, last.index + 1, values->size, &parts[PW_PART_SUFFIX]);
  pw_text packed = {0};
  pw_pattern_set_pack(&set, count, &packed);
  PW_PUSH(*self->suggested, packed);
}

static void add_pumps(gatherer *self, const pw_clue *clue) {
  if (!self->context->target->list_pumps) return;
  self->pumps.found.count = 0;
  self->context->target->list_pumps(self->executor->machine, &self->pumps);
  for (size_t i = 0; i < self->pumps.found.count; i++)
    add_pump(self, clue, &self->pumps.found.items[i]);
}

static void follow(gatherer *self, const pw_clue *clue, pw_budget budget) {
  pw_pattern_set pattern = {0};
  for (size_t i = 0; i < PW_MIN(self->inputs.count, PW_MAX_INPUT_PATTERNS); i++)
    pw_clue_copy(&clue->values[i], 0, clue->values[i].size, &pattern.inputs[i].parts[PW_PART_UNIT]);
  pw_inputs values = self->inputs;
  pw_inputs_allocate(&values);
  pw_pattern_set_fill(&pattern, &values);
  pw_executor_limit(self->executor, budget, PW_TUNED(worst_clue_path_steps));
  pw_outcome outcome = pw_concolic_follow(&self->concolic, self->executor, &values);
  pw_worst_note_outcome(self->context, &outcome);
  pw_inputs_free(&values);
  add_pumps(self, clue);
  flip_new_decisions(self);
}

/* The first input that is text starts with these bytes. */
static void add_seed(gatherer *self, const char *bytes, size_t size) {
  pw_clue seed = {0};
  for (uint32_t group = (uint32_t)PW_MIN(self->inputs.count, PW_MAX_INPUT_PATTERNS); group-- > 0;) {
    const pw_input *input = &self->inputs.items[group];
    pw_clue_values *start = &seed.values[group];
    start->size = (uint32_t)PW_MIN(PW_MAX(input->count, 1), PW_MAX_CLUE);
    for (size_t i = 0; input->is_text && i < start->size; i++) start->elements[i] = 'a';
    if (input->is_text && input->rank) seed.input = group;
  }
  pw_clue_values *start = &seed.values[seed.input];
  seed.length = (uint32_t)PW_MIN(PW_MAX(size, 1), start->size);
  for (size_t i = 0; i < PW_MIN(size, start->size); i++)
    start->elements[i] = pw_layout_byte(&self->inputs.items[seed.input], (uint8_t)bytes[i]);
  PW_PUSH(*self->clues, seed);
}

/* Every file gives its first line before any gives its second. */
static void add_corpus(gatherer *self, const pw_text *files, size_t count) {
  size_t *read = pw_memory_new(count, sizeof *read);
  for (bool more = true; more;) {
    more = false;
    for (size_t i = 0; i < count && self->clues->count < PW_TUNED(worst_corpus_lines); i++) {
      if (read[i] == files[i].size) continue;
      const char *line = files[i].bytes + read[i];
      size_t size = PW_MIN(files[i].size - read[i], PW_TUNED(worst_clue_elements));
      const char *end = memchr(line, '\n', size);
      if (end) size = (size_t)(end - line) + 1;
      add_seed(self, line, size);
      read[i] += size;
      more = true;
    }
  }
  free(read);
}

static bool choose_size(const pw_worst_context *context, pw_inputs *inputs) {
  for (uint64_t size = PW_TUNED(worst_clue_elements); size > 1; size--) {
    if (!pw_worst_describe_inputs(context, size, inputs)) continue;
    size_t longest = 0;
    for (size_t i = 0; i < inputs->count; i++) longest = PW_MAX(longest, inputs->items[i].count);
    if (longest <= PW_MAX_CLUE) return true;
  }
  return pw_worst_describe_inputs(context, PW_TUNED(worst_clue_elements), inputs) ||
         pw_worst_describe_inputs(context, context->options->size, inputs);
}

void pw_clues_gather(pw_worst_context *context, pw_budget budget, uint64_t steps, pw_clues *clues,
                     pw_packed_sets *suggested) {
  gatherer self = {
      .suggested = suggested, .context = context, .executor = context->executor, .clues = clues};
  if (!choose_size(context, &self.inputs) || !self.inputs.count) return;
  pw_solver_options *settings = pw_solver_settings(self.executor->solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = PW_TUNED(worst_clue_query_seconds);
  add_seed(&self, "", 0);
  add_corpus(&self, context->options->corpus, context->options->corpus_count);
  uint64_t limit = self.executor->effort + steps;
  for (size_t i = 0; i < clues->count && self.executor->effort < limit &&
                     pw_budget_poll(&budget) == PW_LIMIT_NONE;
       i++)
    follow(&self, &clues->items[i], budget);
  settings->query_seconds = query_seconds;
  pw_concolic_free(&self.concolic);
  pw_map_free(&self.attempts);
  pw_map_free(&self.picked);
  PW_RELEASE(self.pumps.found);
  pw_arena_free(&self.pumps.arena);
  pw_map_free(&self.pumps.listed);
}

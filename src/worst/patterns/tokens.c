#include "worst/patterns/tokens.h"

#include "explore/strategy/concolic.h"
#include "explore/target/variables.h"

#include <string.h>

enum {
  CLUE_ELEMENTS = 24,
  MOST_CLUES = 20000,
  MOST_SEEDS = 500,
  TRACE_EFFORT = 4000000,
  SOLVE_EFFORT = 1500, /* what leaving a path counts for */
  SHAPE_DEPTH = 4,
  MOST_FAILURES = 6, /* to take one turn, before it is given up */
  MOST_VALUES = 24   /* at one site that picks a value */
};

#define TAKEN UINT64_MAX
static const double QUERY_SECONDS = 0.02;

typedef struct gatherer {
  const pw_worst_context *context;
  pw_executor *executor;
  pw_inputs inputs; /* without values */
  pw_pattern_tokens *clues;
  pw_concolic trace;
  pw_map turns;   /* a kind of turn -> TAKEN, or how often solving for it has failed */
  pw_map picked;  /* a site and a number -> one of its values; and at number 0, how many */
  pw_term newest; /* the last element in the term whose shape was taken */
} gatherer;

/* A hash of the term without its elements' indexes, so the same test of any byte is one turn. */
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
  pw_pattern_token clue = {.strand = newest.group % PW_MAX_INPUT_PATTERNS};
  for (size_t group = 0; group < PW_MIN(solution->count, PW_MAX_INPUT_PATTERNS); group++) {
    const pw_input *input = &solution->items[group];
    pw_segment *segment = &clue.values[group];
    segment->size = (uint32_t)PW_MIN(PW_MAX(input->count, 1), PW_MAX_SEGMENT);
    for (size_t i = 0; i < PW_MIN(segment->size, input->count) && !pw_input_is_float(input); i++)
      segment->elements[i] = (int32_t)pw_input_integer(input, i);
  }
  clue.length = PW_MIN(newest.index + 1, clue.values[clue.strand].size);
  PW_PUSH(*self->clues, clue);
}

static bool leave(gatherer *self, size_t turn, uint64_t key, pw_term instead) {
  uint64_t *failures = pw_map_at(&self->turns, key);
  if (*failures >= MOST_FAILURES || !self->newest) return false;
  pw_inputs solution = self->inputs;
  self->executor->effort += SOLVE_EFFORT;
  bool solved = pw_concolic_flip(&self->trace, turn, instead, &solution);
  *failures = solved ? TAKEN : *failures + 1;
  if (solved) add_clue(self, &solution);
  pw_inputs_free(&solution);
  return solved;
}

/* Asks for a value that the site has not had. */
static void leave_value(gatherer *self, size_t turn, uint64_t key) {
  pw_terms *terms = self->executor->terms;
  const pw_question *taken = &self->trace.replayer.stack.items[turn];
  uint64_t bits = pw_term_bits(terms, taken->constant),
           count = *pw_map_at(&self->picked, pw_hash_mix(key, 0));
  if (count >= MOST_VALUES) return;
  bool is_new = true;
  for (uint64_t i = 1; i <= count; i++)
    is_new &= *pw_map_at(&self->picked, pw_hash_mix(key, i)) != bits;
  if (is_new) {
    *pw_map_at(&self->picked, pw_hash_mix(key, 0)) = ++count;
    *pw_map_at(&self->picked, pw_hash_mix(key, count)) = bits;
  }
  if (*pw_map_at(&self->turns, key + count) >= MOST_FAILURES) return;
  pw_term other = PW_TRUE;
  for (uint64_t i = 1; i <= count; i++) {
    pw_term value = pw_term_constant(terms, pw_term_sort(terms, taken->asked),
                                     *pw_map_at(&self->picked, pw_hash_mix(key, i)));
    other = pw_term_binary(terms, PW_OP_AND, other,
                           pw_term_not(terms, pw_variables_same(terms, taken->asked, value)));
  }
  leave(self, turn, key + count, other);
}

/* A turn is told apart by the one before it at the same site too, or a string comparison could not
 * get past a repeated letter. */
static void leave_new_turns(gatherer *self) {
  pw_site last_site = 0;
  uint64_t last_shape = 0;
  for (size_t i = 0; i < self->trace.replayer.stack.count && self->clues->count < MOST_CLUES; i++) {
    const pw_question *turn = &self->trace.replayer.stack.items[i];
    if (turn->kind == PW_QUESTION_ASSUMPTION) continue;
    self->newest = PW_NO_TERM;
    uint64_t shape = shape_of(self, turn->asked, SHAPE_DEPTH);
    uint64_t key =
        pw_hash_mix(pw_hash_mix(turn->site, shape), turn->site == last_site ? last_shape : 0);
    last_site = turn->site, last_shape = shape;
    if (turn->kind == PW_QUESTION_VALUE) {
      leave_value(self, i, key);
      continue;
    }
    bool held = turn->answer;
    *pw_map_at(&self->turns, key + held) = TAKEN;
    if (*pw_map_at(&self->turns, key + !held) < MOST_FAILURES)
      leave(self, i, key + !held,
            held ? pw_term_not(self->executor->terms, turn->asked) : turn->asked);
  }
}

static void follow(gatherer *self, const pw_pattern_token *clue, pw_budget budget) {
  pw_pattern_set pattern = {0};
  for (size_t i = 0; i < PW_MIN(self->inputs.count, PW_MAX_INPUT_PATTERNS); i++)
    pattern.inputs[i].parts[PW_PART_UNIT] = clue->values[i];
  pw_inputs values = self->inputs;
  pw_inputs_allocate(&values);
  pw_pattern_set_fill(&pattern, &values);
  pw_executor_limit(self->executor, budget, TRACE_EFFORT);
  pw_outcome outcome = pw_concolic_follow(&self->trace, self->executor, &values);
  pw_worst_note_outcome(self->context, &outcome);
  pw_inputs_free(&values);
  leave_new_turns(self);
}

/* The first input that is text starts with these bytes. */
static void add_seed(gatherer *self, const char *bytes, size_t size) {
  pw_pattern_token seed = {0};
  for (uint32_t group = (uint32_t)PW_MIN(self->inputs.count, PW_MAX_INPUT_PATTERNS); group-- > 0;) {
    const pw_input *input = &self->inputs.items[group];
    pw_segment *segment = &seed.values[group];
    segment->size = (uint32_t)PW_MIN(PW_MAX(input->count, 1), PW_MAX_SEGMENT);
    for (size_t i = 0; input->is_text && i < segment->size; i++) segment->elements[i] = 'a';
    if (input->is_text && input->rank) seed.strand = group;
  }
  pw_segment *segment = &seed.values[seed.strand];
  seed.length = (uint32_t)PW_MIN(PW_MAX(size, 1), segment->size);
  for (size_t i = 0; i < PW_MIN(size, segment->size); i++)
    segment->elements[i] =
        self->inputs.items[seed.strand].is_signed ? (int8_t)bytes[i] : (uint8_t)bytes[i];
  PW_PUSH(*self->clues, seed);
}

/* Every file gives its first line before any gives its second. */
static void add_corpus(gatherer *self, const pw_text *files, size_t count) {
  size_t *read = pw_memory_new(count, sizeof *read);
  for (bool more = true; more;) {
    more = false;
    for (size_t i = 0; i < count && self->clues->count < MOST_SEEDS; i++) {
      if (read[i] == files[i].size) continue;
      const char *line = files[i].bytes + read[i];
      size_t size = PW_MIN(files[i].size - read[i], CLUE_ELEMENTS);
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
  for (uint64_t size = CLUE_ELEMENTS; size > 1; size--) {
    if (!pw_worst_describe_inputs(context, size, inputs)) continue;
    size_t longest = 0;
    for (size_t i = 0; i < inputs->count; i++) longest = PW_MAX(longest, inputs->items[i].count);
    if (longest <= PW_MAX_SEGMENT) return true;
  }
  return pw_worst_describe_inputs(context, CLUE_ELEMENTS, inputs) ||
         pw_worst_describe_inputs(context, context->options->size, inputs);
}

void pw_tokens_gather(pw_worst_context *context, pw_budget budget, uint64_t effort,
                      pw_pattern_tokens *clues) {
  gatherer self = {.context = context, .executor = context->executor, .clues = clues};
  if (!choose_size(context, &self.inputs) || !self.inputs.count) return;
  pw_solver_options *settings = pw_solver_settings(self.executor->solver);
  double query_seconds = settings->query_seconds;
  settings->query_seconds = QUERY_SECONDS;
  add_seed(&self, "", 0);
  add_corpus(&self, context->options->corpus, context->options->corpus_count);
  uint64_t limit = self.executor->effort + effort;
  for (size_t i = 0; i < clues->count && self.executor->effort < limit &&
                     pw_budget_poll(&budget) == PW_LIMIT_NONE;
       i++)
    follow(&self, &clues->items[i], budget);
  settings->query_seconds = query_seconds;
  pw_concolic_free(&self.trace);
  pw_map_free(&self.turns);
  pw_map_free(&self.picked);
}

/* The search method: inputs that repeat a short unit, found by an evolutionary search. */
#include "base/tunables.h"
#include "worst/core/entry.h"
#include "worst/methods/rows.h"
#include "worst/patterns/evolve.h"
#include "worst/patterns/json.h"

/* The call has a string, an array of bytes or a square matrix, or nothing but scalars. */
static bool suits(const pw_worst_context *context) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, context->options->size, &inputs)) return false;
  bool has_text = false, has_matrix = false, has_only_scalars = inputs.count > 0;
  for (const pw_input *input = inputs.items; input < inputs.items + inputs.count; input++) {
    has_text |= input->rank == 1 && input->is_text;
    has_matrix |= input->rank == 2 && input->dimensions[0] == input->dimensions[1];
    has_only_scalars &= input->rank == 0;
  }
  return (has_text && PW_TUNED(worst_search_text)) ||
         (has_matrix && PW_TUNED(worst_search_matrices)) ||
         (has_only_scalars && PW_TUNED(worst_search_scalars));
}

static void discover(pw_worst_context *context, pw_proposals *proposals) {
  bool is_named = pw_method_is_named(context, &pw_method_search);
  pw_pattern_sets patterns = {0};
  pw_evolve_patterns(context, is_named ? PW_TUNED(worst_search_named_scale) : 1,
                     context->options->top + PW_TUNED(worst_spare_patterns), &patterns);
  for (size_t i = 0; i < patterns.count; i++)
    pw_proposals_add(proposals, &pw_method_search, &patterns.items[i]);
  if (is_named)
    pw_error_set(&proposals->why_none,
                 "the program failed or ran too long on every pattern that was tried");
  PW_RELEASE(patterns);
}

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  (void)context;
  pw_inputs_allocate(&attempt->inputs);
  pw_pattern_set_fill(state, &attempt->inputs);
  return true;
}

static size_t describe(const pw_worst_context *context, const void *state, const pw_inputs *inputs,
                       pw_text *text) {
  (void)context;
  pw_pattern_set_describe(state, inputs, text);
  return 0;
}

static void save(const void *state, size_t input_count, json_t *entry) {
  pw_pattern_set_save(state, input_count, entry);
}

static bool load(const json_t *entry, const pw_inputs *inputs, void *state) {
  return pw_entry_is_kind(entry, pw_method_search.name) &&
         pw_pattern_set_load(entry, inputs->count, state);
}

const pw_method pw_method_search = {
    .name = "search",
    .making = PW_MAKING_FILLS,
    .state_size = sizeof(pw_pattern_set),
    .suits = suits,
    .discover = discover,
    .make = make,
    .describe = describe,
    .save = save,
    .load = load,
};

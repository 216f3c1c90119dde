#include "worst/core/recipe.h"

#include "worst/core/effort.h"

#include <assert.h>
#include <string.h>

pw_recipe pw_recipe_new(const pw_method *method, const void *state) {
  assert(method->name && method->make);
  pw_recipe recipe = {method, method->state_size ? pw_memory_new(1, method->state_size) : NULL};
  if (state && recipe.state) memcpy(recipe.state, state, method->state_size);
  return recipe;
}

void pw_recipe_free(pw_recipe *recipe) {
  if (recipe->method->free) recipe->method->free(recipe->state);
  free(recipe->state);
}

bool pw_recipe_make(pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                    pw_budget budget, pw_text *smt, pw_attempt *attempt) {
  *attempt = (pw_attempt){.budget = budget, .smt = smt, .failure.answer = PW_UNKNOWN};
  if (!context->target->describe(context->target, size, &attempt->inputs, &attempt->failure.why))
    return false;
  if (recipe->method->make(context, recipe->state, attempt)) {
    attempt->failure.answer = PW_SAT;
    return true;
  }
  assert(attempt->failure.why.message[0]);
  pw_effort_note_lateness(context, &budget, "making an input");
  return false;
}

uint64_t pw_recipe_interpret(pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                             pw_budget budget, pw_profile *profile) {
  pw_attempt attempt;
  pw_outcome outcome = {0};
  if (pw_recipe_make(context, recipe, size, budget, NULL, &attempt)) {
    pw_executor_limit(context->executor, budget, UINT64_MAX);
    outcome = pw_executor_run_concrete(context->executor, &attempt.inputs, profile);
  }
  pw_inputs_free(&attempt.inputs);
  if (outcome.end == PW_END_TIME) pw_effort_note_lateness(context, &budget, "measuring an input");
  return outcome.end == PW_END_RETURNED ? outcome.cost : PW_NO_COST;
}

const char *pw_recipe_name(const pw_recipe *recipe) {
  return recipe->method->label ? recipe->method->label(recipe->state) : recipe->method->name;
}

bool pw_recipe_solves(const pw_recipe *recipe) { return recipe->method->making != PW_MAKING_FILLS; }

unsigned pw_recipe_period(const pw_recipe *recipe) {
  return recipe->method->period ? recipe->method->period(recipe->state) : 1;
}

size_t pw_recipe_describe(const pw_worst_context *context, const pw_recipe *recipe, pw_text *text) {
  pw_inputs inputs;
  if (!recipe->method->describe ||
      !pw_worst_describe_inputs(context, context->options->size, &inputs))
    return 0;
  return recipe->method->describe(context, recipe->state, &inputs, text);
}

void pw_proposals_add(pw_proposals *proposals, const pw_method *method, const void *state) {
  PW_PUSH(proposals->recipes, pw_recipe_new(method, state));
}

void pw_proposals_free(pw_proposals *proposals) {
  for (size_t i = 0; i < proposals->recipes.count; i++)
    pw_recipe_free(&proposals->recipes.items[i]);
  PW_RELEASE(proposals->recipes);
  PW_RELEASE(proposals->samples);
}

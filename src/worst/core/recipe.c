#include "worst/core/recipe.h"

#include "explore/target/variables.h"
#include "term/smtlib.h"
#include "worst/generator/describe.h"
#include "worst/generator/predict.h"
#include "worst/policy/collide.h"
#include "worst/policy/learn.h"

#include <inttypes.h>

/* Past this many decisions, small values are not worth the time that they take. */
enum { MOST_TIDIED = 1000000 };

static void write_smt(pw_terms *terms, pw_solver *solver, const pw_inputs *inputs, pw_text *smt) {
  const char *names[PW_MAX_INPUTS];
  for (size_t i = 0; i < inputs->count; i++) names[i] = inputs->items[i].name;
  pw_term_list constraints = {0};
  pw_solver_export(solver, &constraints);
  pw_smtlib_write(terms, constraints.items, constraints.count, names, inputs->count, smt);
  PW_RELEASE(constraints);
}

static void read_model(pw_terms *terms, pw_solver *solver, pw_text *smt, pw_attempt *attempt) {
  attempt->answer = PW_SAT;
  pw_variables_read(terms, solver, &attempt->inputs);
  if (smt) write_smt(terms, solver, &attempt->inputs, smt);
}

/* A prediction gets terms and a solver of its own, so that their memory goes when it is done. */
static void predict(const pw_worst_context *context, const pw_generator *generator,
                    pw_budget budget, pw_text *smt, pw_attempt *attempt) {
  pw_solver_options options = {budget, pw_budget_left(&budget), context->options->cross_check};
  pw_terms *terms = pw_terms_new();
  pw_solver *solver = pw_solver_new(terms, &options);
  attempt->answer = pw_generator_predict(generator, &attempt->inputs, terms, solver, &attempt->why);
  if (attempt->answer == PW_SAT) read_model(terms, solver, smt, attempt);
  pw_worst_add_counts(context, pw_solver_statistics(solver));
  pw_solver_free(solver);
  pw_terms_free(terms);
}

static void follow(const pw_worst_context *context, pw_policy *policy, pw_budget budget,
                   pw_text *smt, pw_attempt *attempt) {
  pw_executor *executor = context->executor;
  pw_executor_limit(executor, budget, UINT64_MAX);
  uint64_t before = executor->questions;
  pw_outcome outcome = pw_policy_follow(policy, executor, &attempt->inputs);
  /* The race and the scaling deal with their own limits. */
  if (outcome.end != PW_END_MEMORY) pw_worst_note_outcome(context, &outcome);
  if (outcome.end == PW_END_RETURNED) {
    if (executor->questions - before < MOST_TIDIED) pw_solver_minimize(executor->solver);
    read_model(executor->terms, executor->solver, smt, attempt);
    return;
  }
  pw_error cause;
  pw_worst_explain_outcome(&outcome, &cause);
  pw_error_set(&attempt->why, "the policy's path of size %" PRIu64 " did not reach its end: %s",
               attempt->inputs.size, cause.message);
}

static void collide(pw_worst_context *context, pw_policy *policy, pw_budget budget,
                    pw_attempt *attempt) {
  pw_executor_limit(context->executor, budget, UINT64_MAX);
  pw_rule rule = {.table = PW_HISTORY_ALWAYS};
  if (!pw_collide(context, &attempt->inputs, &rule.site)) {
    pw_error_set(&attempt->why, "no keys that share a slot were found at size %" PRIu64 "%s",
                 attempt->inputs.size, pw_budget_left(&budget) > 0 ? "" : " in the time allowed");
    return;
  }
  attempt->answer = PW_SAT;
  policy->rules.count = 0;
  PW_PUSH(policy->rules, rule);
}

/* Solving the path afresh gives small values, where the search's model has wandered. */
static void recall(const pw_worst_context *context, const pw_worst_series *explored,
                   pw_budget budget, pw_text *smt, pw_attempt *attempt) {
  const pw_worst_sample *sample = pw_samples_find(explored, attempt->inputs.size);
  if (!sample) {
    pw_error_set(&attempt->why, "no path of size %" PRIu64 " was run to its end",
                 attempt->inputs.size);
    return;
  }
  pw_executor *executor = context->executor;
  pw_executor_limit(executor, budget, UINT64_MAX);
  pw_solver_reset(executor->solver);
  pw_limit limit = pw_variables_bound(executor->terms, executor->solver, &sample->inputs);
  for (size_t i = 0; i < sample->constraints.count; i++)
    pw_solver_defer(executor->solver, sample->constraints.items[i]);
  if (limit == PW_LIMIT_NONE && pw_solver_settle(executor->solver) == PW_SAT) {
    read_model(executor->terms, executor->solver, smt, attempt);
    return;
  }
  pw_solver_reset(executor->solver);
  attempt->answer = PW_SAT;
  for (size_t i = 0; i < sample->inputs.count; i++) {
    const pw_input *input = &sample->inputs.items[i];
    attempt->inputs.items[i].values =
        pw_memory_copy(input->values, input->count * sizeof *input->values);
  }
}

/* A smaller size of the user's input is its start, in every dimension. */
static void truncate_input(const pw_inputs *whole, pw_attempt *attempt) {
  pw_inputs *inputs = &attempt->inputs;
  pw_error_set(&attempt->why, "the input has no part of size %" PRIu64, inputs->size);
  if (inputs->size > whole->size) return;
  pw_inputs_allocate(inputs);
  for (size_t group = 0; group < inputs->count; group++) {
    pw_input *part = &inputs->items[group];
    const pw_input *source = &whole->items[group];
    for (size_t i = 0; i < part->count; i++) {
      size_t from = 0, rest = i, stride = 1;
      for (unsigned axis = part->rank; axis-- > 0; stride *= source->dimensions[axis]) {
        if (part->dimensions[axis] > source->dimensions[axis]) return;
        from += rest % part->dimensions[axis] * stride;
        rest /= part->dimensions[axis];
      }
      part->values[i] = source->values[from];
    }
  }
  attempt->answer = PW_SAT;
}

bool pw_recipe_make(pw_worst_context *context, pw_recipe *recipe, uint64_t size, pw_budget budget,
                    pw_text *smt, pw_attempt *attempt) {
  *attempt = (pw_attempt){.answer = PW_UNKNOWN};
  if (!context->target->describe(context->target, size, &attempt->inputs, &attempt->why))
    return false;
  switch (recipe->method) {
  case PW_METHOD_EXHAUSTIVE: recall(context, recipe->explored, budget, smt, attempt); break;
  case PW_METHOD_GENERATOR: predict(context, &recipe->generator, budget, smt, attempt); break;
  case PW_METHOD_POLICY:
    if (recipe->collides)
      collide(context, &recipe->policy, budget, attempt);
    else
      follow(context, &recipe->policy, budget, smt, attempt);
    break;
  case PW_METHOD_INPUT: truncate_input(context->options->input, attempt); break;
  case PW_METHOD_SEARCH:
    pw_inputs_allocate(&attempt->inputs);
    pw_pattern_set_fill(recipe->pattern, &attempt->inputs);
    attempt->answer = PW_SAT;
    break;
  default: pw_baseline_fill(&recipe->baseline, &attempt->inputs); attempt->answer = PW_SAT;
  }
  return attempt->answer == PW_SAT;
}

const char *pw_recipe_name(const pw_recipe *recipe) {
  return recipe->method == PW_METHOD_BASELINE ? pw_baseline_name(recipe->baseline.kind)
                                              : pw_worst_method_name(recipe->method);
}

bool pw_recipe_solves(const pw_recipe *recipe) { return recipe->method < PW_METHOD_SEARCH; }

unsigned pw_recipe_period(const pw_recipe *recipe) {
  return recipe->method == PW_METHOD_GENERATOR ? recipe->generator.period : 1;
}

size_t pw_recipe_describe(const pw_worst_context *context, const pw_recipe *recipe, pw_text *text) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, context->options->size, &inputs)) return 0;
  if (recipe->collides && recipe->policy.rules.count) {
    pw_learn_describe_site(context->target, recipe->policy.rules.items[0].site, text);
    pw_text_add(text, "the same slot for every key, and no key twice\n");
  } else if (recipe->method == PW_METHOD_POLICY) {
    pw_learn_describe(&recipe->policy, context->target, text);
  }
  if (recipe->method == PW_METHOD_GENERATOR)
    pw_generator_describe(&recipe->generator, &inputs, text);
  if (recipe->method == PW_METHOD_SEARCH) pw_pattern_set_describe(recipe->pattern, &inputs, text);
  return recipe->generator.predicates.count + recipe->policy.rules.count;
}

void pw_recipe_free(pw_recipe *recipe) {
  pw_generator_free(&recipe->generator);
  pw_policy_free(&recipe->policy);
  free(recipe->pattern);
}

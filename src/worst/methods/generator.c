/* The generator method: predicts the worst path's condition at any size, and solves it once. It
 * discovers nothing itself, but is fitted to the paths of the methods that feed it. */
#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/core/entry.h"
#include "worst/generator/describe.h"
#include "worst/generator/fit.h"
#include "worst/generator/json.h"
#include "worst/generator/predict.h"
#include "worst/methods/rows.h"

#include <string.h>

static bool suits(const pw_worst_context *context) {
  (void)context;
  return PW_TUNED(worst_use_generator);
}

void pw_method_fit_generator(pw_worst_context *context, pw_worst_series *series,
                             pw_proposals *proposals) {
  if (!pw_method_is_wanted(context, &pw_method_generator)) return;
  double start = pw_budget_now();
  pw_worst_show_progress(context, "fitting a generator");
  pw_effort_stage stage = pw_effort_begin_stage(
      context, PW_TUNED(worst_fit_share),
      pw_worst_is_auto(context) ? PW_TUNED(worst_fit_effort) : PW_TUNED(worst_fit_named_effort));
  pw_executor_limit(context->executor, stage.budget, UINT64_MAX);
  pw_generator generator;
  pw_error why;
  if (pw_generator_fit(context, series, &generator, &why)) {
    pw_samples_list(series, &proposals->samples);
    pw_proposals_add(proposals, &pw_method_generator, &generator);
  } else {
    pw_error_set(&proposals->why_none, "no generator model fits the worst path: %s", why.message);
  }
  pw_effort_end_stage(context, &stage, "fitting a generator");
  proposals->fitting_seconds += pw_budget_now() - start;
}

/* A prediction gets terms and a solver of its own, so that their memory goes when it is done. It is
 * one query, so Z3 may have all of the budget for it. */
static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  pw_solver_options options = {attempt->budget,
                               pw_effort_left(context, &attempt->budget) / PW_EFFORT_PER_SECOND,
                               context->options->cross_check};
  pw_terms *terms = pw_terms_new();
  pw_solver *solver = pw_worst_open_solver(context, terms, &options);
  pw_make_failure *failure = &attempt->failure;
  failure->was_predicted = true;
  failure->answer = pw_generator_predict(state, &attempt->inputs, attempt->smt != NULL, terms,
                                         solver, &failure->why);
  if (failure->answer == PW_SAT) pw_attempt_read_model(attempt, terms, solver);
  pw_worst_close_solver(context);
  pw_terms_free(terms);
  return failure->answer == PW_SAT;
}

static unsigned period(const void *state) { return ((const pw_generator *)state)->period; }

static bool covers(const void *state, uint64_t size) { return pw_generator_covers(state, size); }

static size_t describe(const pw_worst_context *context, const void *state, const pw_inputs *inputs,
                       pw_text *text) {
  (void)context;
  const pw_generator *generator = state;
  pw_generator_describe(generator, inputs, text);
  return generator->predicates.count;
}

/* Generators that were fitted at different sizes hold different numbers, but read the same. */
static bool equals(const pw_worst_context *context, const void *left, const void *right) {
  pw_inputs inputs;
  if (!pw_worst_describe_inputs(context, context->options->size, &inputs)) return false;
  pw_text first = {0}, second = {0};
  pw_generator_describe(left, &inputs, &first);
  pw_generator_describe(right, &inputs, &second);
  bool is_same = strcmp(pw_text_string(&first), pw_text_string(&second)) == 0;
  pw_text_free(&first);
  pw_text_free(&second);
  return is_same;
}

static void save(const void *state, size_t input_count, json_t *entry) {
  (void)input_count;
  pw_generator_save(state, entry);
}

static bool load(const json_t *entry, const pw_inputs *inputs, void *state) {
  return pw_entry_is_kind(entry, pw_method_generator.name) &&
         pw_generator_load(entry, inputs, state);
}

static void free_state(void *state) { pw_generator_free(state); }

const pw_method pw_method_generator = {
    .name = "generator",
    .making = PW_MAKING_SOLVES,
    .is_closed_form = true,
    .state_size = sizeof(pw_generator),
    .suits = suits,
    .make = make,
    .period = period,
    .covers = covers,
    .equals = equals,
    .describe = describe,
    .save = save,
    .load = load,
    .free = free_state,
};

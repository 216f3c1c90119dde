/* The exhaustive method: the costliest of all the paths of a size. */
#include "base/tunables.h"
#include "explore/target/variables.h"
#include "worst/core/effort.h"
#include "worst/methods/baseline.h"
#include "worst/methods/rows.h"

#include <inttypes.h>
#include <math.h>

typedef struct explored {
  PW_VECTOR(pw_inputs) inputs; /* the costliest of each size that was explored */
  bool is_complete;            /* every path of the size asked for was run */
  pw_text smt;                 /* the condition of that size's path, if it is wanted */
} explored;

static bool explain_missing(uint64_t size, pw_error *why) {
  return pw_error_set(why, "no path of size %" PRIu64 " was run to its end", size);
}

/* Exploring leaves large values in the solver's model. Solving the path afresh gives small ones. */
static void solve_afresh(pw_worst_context *context, pw_worst_sample *sample, pw_text *smt) {
  pw_executor *executor = context->executor;
  pw_attempt attempt = {.budget =
                            pw_effort_budget(context, PW_TUNED(worst_extra_time_share), INFINITY),
                        .smt = context->options->want_smt ? smt : NULL,
                        .inputs = sample->inputs};
  for (size_t i = 0; i < attempt.inputs.count; i++) attempt.inputs.items[i].values = NULL;
  pw_executor_limit(executor, attempt.budget, UINT64_MAX);
  pw_solver_reset(executor->solver);
  pw_limit limit = pw_variables_bound(executor->terms, executor->solver, &attempt.inputs);
  for (size_t i = 0; i < sample->constraints.count; i++)
    pw_solver_defer(executor->solver, sample->constraints.items[i]);
  if (limit == PW_LIMIT_NONE && pw_solver_settle(executor->solver) == PW_SAT) {
    pw_attempt_read_model(&attempt, executor->terms, executor->solver);
    pw_inputs_free(&sample->inputs);
    sample->inputs = attempt.inputs;
  } else {
    pw_effort_note_lateness(context, &attempt.budget, "making an input");
  }
  pw_solver_reset(executor->solver);
}

/* Takes the inputs of the series, if it has the size asked for. */
static void propose(pw_worst_context *context, pw_worst_series *series, pw_proposals *proposals) {
  pw_worst_sample *wanted = pw_samples_find(series, context->options->size);
  if (!wanted) {
    explain_missing(context->options->size, &proposals->why_none);
    return;
  }
  explored state = {.is_complete = wanted->exhaustive};
  solve_afresh(context, wanted, &state.smt);
  for (size_t i = 0; i < series->samples.count; i++) {
    PW_PUSH(state.inputs, series->samples.items[i]->inputs);
    series->samples.items[i]->inputs.count = 0;
  }
  pw_proposals_add(proposals, &pw_method_exhaustive, &state);
}

/* When this method is named, the size asked for is explored however long that takes. */
static void explore(pw_worst_context *context, pw_worst_series *series) {
  uint64_t size = context->options->size, largest = PW_TUNED(worst_sweep_size);
  bool is_named = pw_method_is_named(context, &pw_method_exhaustive);
  pw_samples_sweep(context, is_named ? PW_MIN(size, largest) : largest, series);
  if (!is_named || pw_samples_find(series, size)) return;
  pw_executor_limit(context->executor,
                    pw_effort_budget(context, PW_TUNED(worst_final_time_share), INFINITY),
                    UINT64_MAX);
  if (!pw_samples_explore(context, size, true, series))
    pw_ledger_gap(context->ledger, PW_GAP_LIMIT,
                  "not every path of size %" PRIu64 " could be run within the limits", size);
}

static void discover(pw_worst_context *context, pw_proposals *proposals) {
  pw_worst_series series = {0};
  size_t held = context->executor->held.count;
  explore(context, &series);
  pw_samples_list(&series, &proposals->samples);
  if (series.samples.count && PW_TUNED(worst_sampled_constant))
    pw_baseline_propose_like(&PW_LAST(series.samples)->inputs, proposals);
  pw_method_fit_generator(context, &series, proposals);
  if (pw_method_is_wanted(context, &pw_method_exhaustive)) propose(context, &series, proposals);
  pw_samples_free(&series);
  context->executor->held.count = held;
}

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  const explored *self = state;
  pw_inputs *inputs = &attempt->inputs;
  for (size_t at = 0; at < self->inputs.count; at++) {
    const pw_inputs *found = &self->inputs.items[at];
    if (found->size != inputs->size) continue;
    for (size_t i = 0; i < found->count; i++)
      inputs->items[i].values =
          pw_memory_copy(found->items[i].values, found->items[i].count * sizeof(uint64_t));
    if (attempt->smt && inputs->size == context->options->size)
      pw_text_add(attempt->smt, pw_text_string(&self->smt));
    return true;
  }
  return explain_missing(inputs->size, &attempt->failure.why);
}

static bool is_proven(const void *state) { return ((const explored *)state)->is_complete; }

static void free_state(void *state) {
  explored *self = state;
  for (size_t i = 0; i < self->inputs.count; i++) pw_inputs_free(&self->inputs.items[i]);
  PW_RELEASE(self->inputs);
  pw_text_free(&self->smt);
}

const pw_method pw_method_exhaustive = {
    .name = "exhaustive",
    .making = PW_MAKING_SOLVES,
    .is_closed_form = true,
    .has_only_samples = true,
    .state_size = sizeof(explored),
    .discover = discover,
    .feeds = &pw_method_generator,
    .make = make,
    .is_proven = is_proven,
    .free = free_state,
};

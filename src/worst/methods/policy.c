/* The policy method: one symbolic run of the size wanted, guided by a branch policy. */
#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/core/entry.h"
#include "worst/methods/rows.h"
#include "worst/policy/json.h"
#include "worst/policy/learn.h"
#include "worst/policy/rules.h"

#include <inttypes.h>

static bool suits(const pw_worst_context *context) {
  (void)context;
  return PW_TUNED(worst_use_policy);
}

static void discover(pw_worst_context *context, pw_proposals *proposals) {
  bool is_named = pw_method_is_named(context, &pw_method_policy);
  size_t held = context->executor->held.count;
  pw_learned_policies policies = {0};
  pw_learn_policies(context,
                    is_named ? PW_TUNED(worst_learn_named_effort) : PW_TUNED(worst_learn_effort),
                    &policies);
  if (is_named) pw_error_set(&proposals->why_none, "no policy's path reached its end");
  for (size_t i = 0; i < policies.count; i++) {
    /* Sampling adds rules for the sites that it meets, so the recipe is a copy from before. */
    pw_policy learned = {0};
    pw_policy_copy(&learned, &policies.items[i]);
    if (pw_method_is_wanted(context, &pw_method_policy))
      pw_proposals_add(proposals, &pw_method_policy, &learned);
    else
      pw_policy_free(&learned);
    pw_worst_series guided = {.policy = &policies.items[i]};
    if (PW_TUNED(worst_guided_size)) pw_method_fit_generator(context, &guided, proposals);
    pw_samples_free(&guided);
    pw_policy_free(&policies.items[i]);
  }
  PW_RELEASE(policies);
  context->executor->held.count = held;
}

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  pw_executor *executor = context->executor;
  pw_executor_limit(executor, attempt->budget, UINT64_MAX);
  uint64_t before = executor->questions;
  pw_outcome outcome = pw_policy_follow(state, executor, &attempt->inputs);
  /* Running out of memory here loses one input, which the caller accounts for. */
  if (outcome.end != PW_END_MEMORY) pw_worst_note_outcome(context, &outcome);
  if (outcome.end == PW_END_RETURNED) {
    if (executor->questions - before < PW_TUNED(worst_tidy_decisions))
      pw_solver_minimize(executor->solver);
    pw_attempt_read_model(attempt, executor->terms, executor->solver);
    return true;
  }
  pw_error cause;
  pw_worst_explain_outcome(&outcome, &cause);
  return pw_error_set(&attempt->failure.why,
                      "the policy's path of size %" PRIu64 " did not reach its end: %s",
                      attempt->inputs.size,
                      pw_effort_is_spent(&attempt->budget) ? "it took too long" : cause.message);
}

static size_t describe(const pw_worst_context *context, const void *state, const pw_inputs *inputs,
                       pw_text *text) {
  (void)inputs;
  const pw_policy *policy = state;
  pw_rules_describe(policy, context->target, text);
  return policy->rules.count;
}

/* An entry with `collides` set is the collision method's. */
static void save(const void *state, size_t input_count, json_t *entry) {
  (void)input_count;
  json_object_set_new(entry, "collides", json_false());
  pw_policy_save(state, entry);
}

static bool load(const json_t *entry, const pw_inputs *inputs, void *state) {
  (void)inputs;
  return pw_entry_is_kind(entry, pw_method_policy.name) &&
         !json_is_true(json_object_get(entry, "collides")) && pw_policy_load(entry, state);
}

static void free_state(void *state) { pw_policy_free(state); }

const pw_method pw_method_policy = {
    .name = "policy",
    .making = PW_MAKING_EXECUTES,
    .state_size = sizeof(pw_policy),
    .suits = suits,
    .discover = discover,
    .feeds = &pw_method_generator,
    .make = make,
    .describe = describe,
    .save = save,
    .load = load,
    .free = free_state,
};

/* The collision method: keys that all fall into one slot of a hash table. To the user it is a
 * policy. Its state is a policy too, whose one rule only names the site where the slot is used. */
#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/core/entry.h"
#include "worst/methods/baseline.h"
#include "worst/methods/rows.h"
#include "worst/policy/collide.h"
#include "worst/policy/json.h"
#include "worst/policy/rules.h"

#include <inttypes.h>

/* The recipe is proposed if it works at a small size. */
static void discover(pw_worst_context *context, pw_proposals *proposals) {
  if (!PW_TUNED(worst_collision_size)) return;
  pw_effort_stage stage = pw_effort_begin_stage(context, PW_TUNED(worst_collision_share),
                                                PW_TUNED(worst_collision_effort));
  pw_recipe recipe = pw_recipe_new(&pw_method_collision, NULL);
  pw_attempt attempt;
  if (pw_recipe_make(context, &recipe, PW_TUNED(worst_collision_size), stage.budget, NULL,
                     &attempt))
    PW_PUSH(proposals->recipes, recipe);
  else
    pw_recipe_free(&recipe);
  pw_inputs_free(&attempt.inputs);
  pw_effort_end_stage(context, &stage, "the search for colliding keys");
}

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  pw_policy *policy = state;
  pw_rule rule = {.table = PW_HISTORY_ALWAYS};
  pw_baseline_fill_random(context->options->seed, &attempt->inputs);
  pw_executor_limit(context->executor, attempt->budget, UINT64_MAX);
  if (!pw_collide_keys(context, &attempt->inputs, &rule.site))
    return pw_error_set(
        &attempt->failure.why, "no keys that share a slot were found at size %" PRIu64 "%s",
        attempt->inputs.size,
        pw_budget_left(&attempt->budget) > 0 ? "" : " in the time and effort allowed");
  policy->rules.count = 0;
  PW_PUSH(policy->rules, rule);
  return true;
}

static size_t describe(const pw_worst_context *context, const void *state, const pw_inputs *inputs,
                       pw_text *text) {
  (void)inputs;
  const pw_policy *policy = state;
  if (!policy->rules.count) return 0;
  pw_rules_describe_site(context->target, policy->rules.items[0].site, text);
  pw_text_add(text, "the same slot for every key, and no key twice\n");
  return 1;
}

static void save(const void *state, size_t input_count, json_t *entry) {
  (void)input_count;
  json_object_set_new(entry, "collides", json_true());
  pw_policy_save(state, entry);
}

static bool load(const json_t *entry, const pw_inputs *inputs, void *state) {
  (void)inputs;
  return pw_entry_is_kind(entry, pw_method_collision.name) &&
         json_is_true(json_object_get(entry, "collides")) && pw_policy_load(entry, state);
}

static void free_state(void *state) { pw_policy_free(state); }

const pw_method pw_method_collision = {
    .name = "policy",
    .making = PW_MAKING_SOLVES,
    .state_size = sizeof(pw_policy),
    .discover = discover,
    .make = make,
    .describe = describe,
    .save = save,
    .load = load,
    .free = free_state,
};

#include "worst/methods/propose.h"

#include "worst/methods/discover.h"
#include "worst/methods/saved.h"

#include <string.h>

bool pw_propose_allows(const pw_worst_context *context, const pw_recipe *recipe) {
  return context->options->method == PW_METHOD_AUTO || context->options->method == recipe->method;
}

static bool says_the_same(const pw_worst_context *context, const pw_recipe *left,
                          const pw_recipe *right) {
  if (left->method != right->method) return false;
  if (left->method == PW_METHOD_BASELINE)
    return left->baseline.kind == right->baseline.kind &&
           memcmp(left->baseline.constants, right->baseline.constants,
                  sizeof left->baseline.constants) == 0;
  if (left->method != PW_METHOD_GENERATOR) return false;
  pw_text first = {0}, second = {0};
  pw_recipe_describe(context, left, &first);
  pw_recipe_describe(context, right, &second);
  bool same = strcmp(pw_text_string(&first), pw_text_string(&second)) == 0;
  pw_text_free(&first);
  pw_text_free(&second);
  return same;
}

/* Takes the recipe. */
static void add(const pw_worst_context *context, pw_proposals *proposals, pw_recipe recipe) {
  bool wanted = recipe.method == PW_METHOD_BASELINE || pw_propose_allows(context, &recipe);
  for (size_t i = 0; wanted && i < proposals->recipes.count; i++)
    wanted = !says_the_same(context, &proposals->recipes.items[i], &recipe);
  recipe.baseline.seed = context->options->seed;
  if (wanted)
    PW_PUSH(proposals->recipes, recipe);
  else
    pw_recipe_free(&recipe);
}

static void add_baseline(const pw_worst_context *context, pw_proposals *proposals,
                         pw_baseline baseline) {
  add(context, proposals, (pw_recipe){.method = PW_METHOD_BASELINE, .baseline = baseline});
}

static void discover(pw_worst_context *context, pw_proposals *proposals) {
  pw_recipes found = {0};
  pw_discover(context, proposals->explored, &found, &proposals->why_none);
  for (size_t i = 0; i < found.count; i++) add(context, proposals, found.items[i]);
  PW_RELEASE(found);
}

/* Sets `*reused` unless the saved recipes leave the method asked for without one for this size. */
static bool reuse(pw_worst_context *context, const pw_inputs *inputs, pw_proposals *proposals,
                  bool *reused, pw_error *error) {
  pw_recipes saved = {0};
  bool read = pw_saved_read(context->options->learned, inputs, &saved, error);
  bool first = true;
  for (size_t i = 0; i < saved.count; i++) {
    pw_recipe *recipe = &saved.items[i];
    bool usable = read && (recipe->method != PW_METHOD_GENERATOR ||
                           pw_generator_covers(&recipe->generator, inputs->size));
    if (pw_propose_allows(context, recipe) && first) *reused = usable, first = false;
    if (usable)
      add(context, proposals, *recipe);
    else
      pw_recipe_free(recipe);
  }
  PW_RELEASE(saved);
  if (read && *reused)
    pw_ledger_bound(context->options->ledger,
                    "only what an earlier run learned, with no new search");
  if (read && !*reused)
    pw_ledger_warn(context->options->ledger, "what the earlier run learned does not serve this "
                                             "size and method, so it was learned again");
  return read;
}

bool pw_propose(pw_worst_context *context, const pw_inputs *inputs, pw_proposals *proposals,
                pw_error *error) {
  bool reused = false;
  if (context->options->learned && !reuse(context, inputs, proposals, &reused, error)) return false;
  if (context->options->method == PW_METHOD_INPUT)
    add(context, proposals, (pw_recipe){.method = PW_METHOD_INPUT});
  else if (!reused)
    discover(context, proposals);
  for (pw_baseline_kind kind = 0; kind < PW_BASELINE_KINDS; kind++)
    add_baseline(context, proposals, (pw_baseline){.kind = kind});
  return true;
}

void pw_proposals_free(pw_proposals *proposals) {
  for (size_t i = 0; i < proposals->recipes.count; i++)
    pw_recipe_free(&proposals->recipes.items[i]);
  PW_RELEASE(proposals->recipes);
  for (int tie = 0; tie < PW_TIE_BREAKS; tie++) pw_samples_free(&proposals->explored[tie]);
}

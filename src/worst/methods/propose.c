#include "worst/methods/propose.h"

#include "worst/methods/discover.h"
#include "worst/methods/saved.h"
#include "worst/methods/table.h"

/* Keeps the saved recipes that can make this size. Sets `*is_enough` if the first that the method
 * asked for allows, which was its best, is among them. */
static bool reuse(pw_worst_context *context, const pw_inputs *inputs, pw_proposals *proposals,
                  bool *is_enough, pw_error *error) {
  pw_recipes saved = {0};
  bool is_read = pw_saved_read(context->options->learned, inputs, &saved, error), is_first = true;
  for (size_t i = 0; i < saved.count; i++) {
    pw_recipe *recipe = &saved.items[i];
    const pw_method *method = recipe->method;
    bool is_usable = is_read && (!method->covers || method->covers(recipe->state, inputs->size));
    if (is_first && pw_method_is_allowed(context, method)) *is_enough = is_usable, is_first = false;
    if (is_usable)
      PW_PUSH(proposals->recipes, *recipe);
    else
      pw_recipe_free(recipe);
  }
  PW_RELEASE(saved);
  if (is_read && *is_enough)
    pw_ledger_bound(context->ledger, "only what an earlier run learned, with no new search");
  if (is_read && !*is_enough)
    pw_ledger_warn(context->ledger, "what the earlier run learned does not serve this "
                                    "size and method, so it was learned again");
  return is_read;
}

static bool is_wanted(const pw_worst_context *context, const pw_recipe *recipe,
                      const pw_recipes *kept) {
  const pw_method *method = recipe->method;
  if (method->role != PW_METHOD_BASELINE && !pw_method_is_allowed(context, method)) return false;
  for (size_t i = 0; method->equals && i < kept->count; i++)
    if (kept->items[i].method == method &&
        method->equals(context, kept->items[i].state, recipe->state))
      return false;
  return true;
}

/* Puts the recipes in the order of the table, without repeats or those that are not allowed. */
static void sift(const pw_worst_context *context, pw_recipes *recipes) {
  pw_recipes kept = {0};
  for (const pw_method *const *method = pw_methods; *method; method++)
    for (size_t i = 0; i < recipes->count; i++) {
      pw_recipe *recipe = &recipes->items[i];
      if (recipe->method != *method) continue;
      if (is_wanted(context, recipe, &kept))
        PW_PUSH(kept, *recipe);
      else
        pw_recipe_free(recipe);
    }
  PW_RELEASE(*recipes);
  *recipes = kept;
}

bool pw_propose_recipes(pw_worst_context *context, const pw_inputs *inputs, pw_proposals *proposals,
                        pw_error *error) {
  const pw_worst_options *options = context->options;
  bool is_enough = false;
  if (options->learned && !reuse(context, inputs, proposals, &is_enough, error)) return false;
  bool discovers = !is_enough && !options->input;
  if (discovers) pw_discover_recipes(context, proposals);
  for (const pw_method *const *method = pw_methods; *method; method++)
    if ((*method)->role != PW_METHOD_SELECTABLE) (*method)->discover(context, proposals);
  sift(context, &proposals->recipes);
  for (const pw_method *const *method = pw_methods; discovers && *method; method++)
    if ((*method)->follow_up && pw_method_is_wanted(context, *method))
      (*method)->follow_up(context, proposals);
  sift(context, &proposals->recipes);
  return true;
}

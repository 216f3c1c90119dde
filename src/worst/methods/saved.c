#include "worst/methods/saved.h"

#include "worst/methods/table.h"

void pw_saved_write(const pw_recipe *recipe, size_t input_count, json_t *learned) {
  if (!recipe->method->save) return;
  json_t *entry = json_pack("{ss}", "kind", pw_recipe_name(recipe));
  recipe->method->save(recipe->state, input_count, entry);
  json_array_append_new(learned, entry);
}

static bool read_entry(const json_t *entry, const pw_inputs *inputs, pw_recipes *recipes) {
  for (const pw_method *const *method = pw_methods; *method; method++) {
    if (!(*method)->load) continue;
    pw_recipe recipe = pw_recipe_new(*method, NULL);
    if ((*method)->load(entry, inputs, recipe.state)) {
      PW_PUSH(*recipes, recipe);
      return true;
    }
    pw_recipe_free(&recipe);
  }
  return false;
}

bool pw_saved_read(const json_t *learned, const pw_inputs *inputs, pw_recipes *recipes,
                   pw_error *error) {
  if (!json_is_array(learned))
    return pw_error_set(error, "--from: the result's \"learned\" is not a list");
  for (size_t i = 0; i < json_array_size(learned); i++)
    if (!read_entry(json_array_get(learned, i), inputs, recipes))
      return pw_error_set(error,
                          "--from: entry %zu of the result's \"learned\" is damaged, or is not "
                          "about this call's inputs",
                          i + 1);
  return true;
}

/* Recipes as the `learned` field of a result, which later releases must still read. Each entry has
 * the recipe's name as its `kind`, and whatever its method saves. */
#ifndef PW_WORST_METHODS_SAVED_H
#define PW_WORST_METHODS_SAVED_H

#include "worst/core/recipe.h"

/* Appends the recipe to the array, if its method saves recipes. */
void pw_saved_write(const pw_recipe *recipe, size_t input_count, json_t *learned);
/* Appends the saved recipes. Fails if they are malformed or are not about these inputs. */
bool pw_saved_read(const json_t *learned, const pw_inputs *inputs, pw_recipes *recipes,
                   pw_error *error);

#endif

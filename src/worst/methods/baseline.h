/* The baseline method: sorted, reversed, constant and random inputs, which any learned one has to
 * beat. */
#ifndef PW_WORST_METHODS_BASELINE_H
#define PW_WORST_METHODS_BASELINE_H

#include "worst/core/recipe.h"

/* Proposes the constant input that repeats the commonest value of each of these inputs. */
void pw_baseline_propose_like(const pw_inputs *example, pw_proposals *proposals);
/* Gives random values to inputs that have none. */
void pw_baseline_fill_random(uint64_t seed, pw_inputs *inputs);
bool pw_baseline_is_random(const pw_recipe *recipe);

#endif

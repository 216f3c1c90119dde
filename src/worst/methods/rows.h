/* The methods, each in the file of its name. core/method.h says what a row holds. */
#ifndef PW_WORST_METHODS_ROWS_H
#define PW_WORST_METHODS_ROWS_H

#include "worst/core/recipe.h"
#include "worst/generator/samples.h"

extern const pw_method pw_method_exhaustive, pw_method_generator, pw_method_collision,
    pw_method_policy, pw_method_adversary, pw_method_search, pw_method_flood, pw_method_baseline,
    pw_method_input;

/* For a method that feeds the generator: proposes one that fits the series, if one is wanted. */
void pw_method_fit_generator(pw_worst_context *context, pw_worst_series *series,
                             pw_proposals *proposals);

#endif

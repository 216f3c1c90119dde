/* The first half of the analysis: each method proposes recipes. */
#ifndef PW_WORST_METHODS_PROPOSE_H
#define PW_WORST_METHODS_PROPOSE_H

#include "worst/core/recipe.h"

/* Zeroed is empty. */
typedef struct pw_proposals {
  pw_recipes recipes; /* baselines among them, whatever the method, to compare with */
  pw_worst_series explored[PW_TIE_BREAKS];
  pw_error why_none; /* the method asked for proposed nothing */
} pw_proposals;

/* False if what an earlier run learned cannot be read. */
bool pw_propose(pw_worst_context *context, const pw_inputs *inputs, pw_proposals *proposals,
                pw_error *error);
/* Whether the method asked for allows this recipe to give the answer. */
bool pw_propose_allows(const pw_worst_context *context, const pw_recipe *recipe);
void pw_proposals_free(pw_proposals *proposals);

#endif

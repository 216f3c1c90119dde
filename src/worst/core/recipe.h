/* A recipe is a way to make an input of any size: a method, and what that method learned. */
#ifndef PW_WORST_CORE_RECIPE_H
#define PW_WORST_CORE_RECIPE_H

#include "worst/core/method.h"
#include "worst/core/result.h"

typedef struct pw_recipe {
  const pw_method *method;
  void *state; /* owned */
} pw_recipe;

typedef PW_VECTOR(pw_recipe) pw_recipes;

/* Takes over the method's `state_size` bytes at `state`, with all that they hold. With NULL the
 * state is zeroed. */
pw_recipe pw_recipe_new(const pw_method *method, const void *state);
void pw_recipe_free(pw_recipe *recipe);

/* Makes the input of a size. If `smt` is not NULL, appends the path condition that was solved. The
 * caller frees the attempt's inputs, even if this fails. */
bool pw_recipe_make(pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                    pw_budget budget, pw_text *smt, pw_attempt *attempt);
/* Makes the input of a size and interprets it, within one budget. Gives its cost, or PW_NO_COST if
 * either fails. `profile` may be NULL. */
uint64_t pw_recipe_interpret(pw_worst_context *context, const pw_recipe *recipe, uint64_t size,
                             pw_budget budget, pw_profile *profile);

const char *pw_recipe_name(const pw_recipe *recipe);
/* Whether making an input takes the solver, and so perhaps much effort. */
bool pw_recipe_solves(const pw_recipe *recipe);
/* The recipe makes only sizes that differ from the one asked for by a multiple of this. */
unsigned pw_recipe_period(const pw_recipe *recipe);
/* Appends what was learned as lines of text, and returns how many predicates or sites it has. */
size_t pw_recipe_describe(const pw_worst_context *context, const pw_recipe *recipe, pw_text *text);

/* What methods have discovered. Zeroed is empty. */
struct pw_proposals {
  pw_recipes recipes;
  pw_cost_points samples; /* the small sizes that were explored */
  pw_error why_none;      /* what to say if the method asked for has proposed nothing */
  pw_search_figures search;
  double fitting_seconds; /* only for the report */
};

/* Adds a new recipe, as pw_recipe_new makes it. */
void pw_proposals_add(pw_proposals *proposals, const pw_method *method, const void *state);
void pw_proposals_free(pw_proposals *proposals);

#endif

/* A way to make an input of any size: the common form of what every method finds. */
#ifndef PW_WORST_CORE_RECIPE_H
#define PW_WORST_CORE_RECIPE_H

#include "worst/generator/generator.h"
#include "worst/generator/samples.h"
#include "worst/methods/baseline.h"
#include "worst/patterns/pattern.h"

/* Only the member for its method is used. A recipe owns its generator, policy and pattern. */
typedef struct pw_recipe {
  pw_method method;
  const pw_worst_series
      *explored; /* PW_METHOD_EXHAUSTIVE, which has only the sizes that were explored */
  pw_generator generator;
  pw_policy policy;
  bool collides; /* the policy is that of collide.h, and its one rule only names the site */
  pw_pattern_set *pattern;
  pw_baseline baseline;
} pw_recipe;

typedef PW_VECTOR(pw_recipe) pw_recipes;

/* What came of making an input. */
typedef struct pw_attempt {
  pw_inputs inputs; /* with values, if it succeeded; the caller frees them */
  pw_answer answer; /* PW_SAT if it succeeded */
  pw_error why;     /* if it did not */
} pw_attempt;

/* Makes the input of a size. If `smt` is not NULL, appends the path condition that was solved. */
bool pw_recipe_make(pw_worst_context *context, pw_recipe *recipe, uint64_t size, pw_budget budget,
                    pw_text *smt, pw_attempt *attempt);
const char *pw_recipe_name(const pw_recipe *recipe);
/* Whether making an input takes the solver, and so perhaps some time. */
bool pw_recipe_solves(const pw_recipe *recipe);
/* The recipe makes only sizes that differ from the one asked for by a multiple of this. */
unsigned pw_recipe_period(const pw_recipe *recipe);
/* Appends what was learned as lines of text, and returns how many predicates or sites it has. */
size_t pw_recipe_describe(const pw_worst_context *context, const pw_recipe *recipe, pw_text *text);
void pw_recipe_free(pw_recipe *recipe);

#endif

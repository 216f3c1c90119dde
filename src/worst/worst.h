/* Which input of size n is slowest? The analysis behind `pathwise worst`, for any target. */
#ifndef PW_WORST_WORST_H
#define PW_WORST_WORST_H

#include "base/text.h"
#include "explore/target/target.h"
#include "solve/solver.h"
#include "worst/growth/trend.h"

#include <jansson.h>

typedef enum pw_method {
  PW_METHOD_AUTO,
  PW_METHOD_EXHAUSTIVE,
  PW_METHOD_GENERATOR,
  PW_METHOD_POLICY,
  PW_METHOD_SEARCH,
  /* The rest cannot be asked for by name. */
  PW_METHOD_BASELINE, /* a sorted, reversed, constant or random input won */
  PW_METHOD_INPUT     /* the user's own input is measured */
} pw_method;

const char *pw_worst_method_name(pw_method method);

struct pw_worst_result;

typedef struct pw_worst_options {
  uint64_t size; /* at least 1 */
  pw_method method;
  uint64_t seed;
  unsigned jobs;
  size_t top;            /* how many inputs with different hot loops are wanted; at least 1 */
  pw_growth max_growth;  /* PW_GROWTH_UNKNOWN for no limit */
  const pw_text *corpus; /* the contents of files that seed the search */
  size_t corpus_count;
  const pw_inputs *input; /* for PW_METHOD_INPUT; of the size asked for */
  double verify_seconds;  /* the longest that one run on the real runtime should take */
  bool cross_check;
  bool want_smt;
  const json_t *learned; /* the `learned` of an earlier result, to use in place of exploring */
  pw_budget budget;
  pw_ledger *ledger; /* with no limit on growth, a result that has an input gets gaps as warnings */
  /* Told what is being done, such as "exploring size 6", as each step starts. May be NULL. */
  void (*progress)(void *context, const char *activity);
  /* Given the best result so far and its ledger, before a step that may take long. May be NULL. */
  void (*save)(void *context, const struct pw_worst_result *result, const pw_ledger *ledger);
  void *context; /* of both */
} pw_worst_options;

typedef struct pw_contender {
  const char *name; /* "generator", "policy", "sorted", "random"... */
  uint64_t cost;
} pw_contender;

/* Owns everything in it but the names of inputs and files, which are the target's. */
typedef struct pw_worst_result {
  bool found;
  /* If no input was found. Growth and costs may still be known, from smaller sizes. */
  pw_error why_not;

  pw_inputs inputs;
  pw_method method;
  const char *baseline; /* which one, if the method is PW_METHOD_BASELINE */
  bool proven; /* every path of the size asked for was run; else the cost is a lower bound */
  pw_growth growth;

  uint64_t measured;      /* on the real runtime, at the size asked for */
  uint64_t random;        /* likewise, of a random input */
  double predicted;       /* at the size asked for; negative if there is no prediction */
  uint64_t verified_size; /* 0 if no real run succeeded */
  uint64_t verified_cost, verified_random;

  size_t predicates;            /* templates of the generator, or sites of the policy */
  PW_VECTOR(char *) model_text; /* the generator or policy, one line at a time */
  const char *satisfiability;   /* "sat", "unsat" or "unknown"; NULL if nothing was solved */

  pw_cost_points samples; /* the small sizes that were explored */
  pw_cost_points curve;   /* the sizes that the growth was fitted to */
  uint64_t race_size;
  PW_VECTOR(pw_contender) race; /* costliest first */
  uint64_t profile_size;
  uint64_t profile_total;
  pw_profile hottest; /* costliest first */

  struct {
    double explore, model, predict, verify;
  } seconds;
  pw_solver_counts solver;
  json_t *learned; /* what a later run needs to skip exploring; NULL if nothing */
  pw_text smt;     /* the path condition that was solved, if wanted and there is one */
  PW_VECTOR(struct pw_worst_result) others; /* the rest of the `top` inputs, costliest first */
} pw_worst_result;

/* False on bad input: a size at which the call makes no sense, or a `learned` that does not fit.
 * Finding no input is not an error. Either way the caller frees the result. */
bool pw_worst_run(pw_target *target, const pw_worst_options *options, pw_worst_result *result,
                  pw_error *error);
void pw_worst_free(pw_worst_result *result);

#endif

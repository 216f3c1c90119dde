/* Z3, behind one call.
 *
 * Z3 does not always stop when it is interrupted, so it runs in a process of its own, which is
 * killed at the limit. A query that overruns, fills the memory or crashes costs only its answer. */
#ifndef PW_SOLVE_PROVER_H
#define PW_SOLVE_PROVER_H

#include "solve/solver.h"
#include "term/listing.h"

typedef struct pw_z3 pw_z3;

typedef enum pw_floats {
  PW_FLOATS_EXACT,
  PW_FLOATS_REAL,  /* a model is only a guess, and PW_UNSAT proves nothing */
  PW_FLOATS_OPAQUE /* arithmetic on them gives anything: only PW_UNSAT counts */
} pw_floats;

/* The conjunction of some Boolean steps of a listing. */
typedef struct pw_z3_query {
  const pw_listing *listing;
  const uint32_t *roots;
  size_t count;
  pw_floats floats;
  /* Unless it is 0, integer variables have only this many bits, and PW_UNSAT says no more. */
  unsigned word_width;
} pw_z3_query;

pw_z3 *pw_z3_new(void);
void pw_z3_free(pw_z3 *z3);
/* On PW_SAT, fills in a value for each of the listing's variables. Passing the budget, an interrupt
 * and any error in Z3 all give PW_UNKNOWN. */
pw_answer pw_z3_solve(pw_z3 *z3, pw_terms *terms, const pw_z3_query *query, const pw_budget *budget,
                      pw_value *values);

#endif

/* Propagation-based local search: it finds models, and never refutes.
 *
 * Each step guesses a value from a violated constraint (solve/local/invert.h), moves the variable
 * there, and goes on from whatever is then violated. Domains and arcs hold throughout. After a few
 * steps it restarts. */
#ifndef PW_SOLVE_LOCAL_LOCAL_SEARCH_H
#define PW_SOLVE_LOCAL_LOCAL_SEARCH_H

#include "solve/local/violation.h"

/* The attempts to make, as a half-open range; later ones are longer and more random. */
typedef struct pw_attempts {
  unsigned first, end;
  uint64_t effort; /* after this much, no other starts */
} pw_attempts;

/* Searches near the model for one in which pw_violation_find finds nothing. If it fails, the model
 * is as it was. */
bool pw_local_search_run(pw_store *store, const pw_unchecked *unchecked, pw_attempts attempts);

#endif

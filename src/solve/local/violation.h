/* Finding a disequality or a general constraint that the model violates, without checking them all.
 */
#ifndef PW_SOLVE_LOCAL_VIOLATION_H
#define PW_SOLVE_LOCAL_VIOLATION_H

#include "solve/core/store.h"

/* The constraints that have not been checked since they were stored, as half-open ranges of their
 * stacks. */
typedef struct pw_unchecked {
  uint32_t first_general, end_general, first_disequality, end_disequality;
} pw_unchecked;

/* A violated constraint among those, or among those of a vertex that has moved; or PW_NO_TERM. */
pw_term pw_violation_find(pw_store *store, const pw_unchecked *unchecked);
/* Replaces the list with about `most` such constraints, and the violated arcs of the vertices that
 * have moved. It is empty only if there are none. Solving must not be deferred. */
void pw_violation_collect(pw_store *store, const pw_unchecked *unchecked, size_t most,
                          pw_term_list *violated);
/* Whether any of them at all is violated. */
bool pw_violation_exists(pw_store *store);

#endif

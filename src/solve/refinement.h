/* Lazy refinement, for the constraints that parsers and decoders put on bytes.
 *
 * Those link each byte to the next, so a slice is most of the path, though few of its constraints
 * matter. Here only the violated ones are solved, with the domains of their variables. If they have
 * no model, the path has none. Otherwise whatever their model violates joins them, and they are
 * solved again. The queries stay small, and so the cache knows most of them by their shape.
 * Checksums join only if rewriting their fields does not do (solve/local/field.h). */
#ifndef PW_SOLVE_REFINEMENT_H
#define PW_SOLVE_REFINEMENT_H

#include "solve/local/violation.h"
#include "solve/portfolio.h"

/* Whether the violated constraint is one for refinement: on bits alone, some of them bytes. */
bool pw_refinement_applies(pw_store *store, pw_term violated);
/* As pw_local_search_run, but it may refute. Unless the answer is PW_SAT, the model is as it was.
 */
pw_answer pw_refinement_solve(pw_store *store, pw_portfolio *portfolio,
                              const pw_unchecked *unchecked);

#endif

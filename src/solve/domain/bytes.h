/* Conditions on one variable of at most 8 bits, solved by trying all its values.
 *
 * The resulting set is memoized by term and by the term's shape, so the same test of another byte
 * is not evaluated again. */
#ifndef PW_SOLVE_DOMAIN_BYTES_H
#define PW_SOLVE_DOMAIN_BYTES_H

#include "solve/domain/domain.h"

/* Finds the values for which the condition holds, and returns the vertex of `variable`, which is
 * pw_support_single the condition. Returns 0 if that is no byte, or the condition is too large. */
pw_vertex_id pw_bytes_solve(pw_store *store, pw_term condition, pw_term variable,
                            pw_byte_set *allowed);
/* The fast path for scanners: stores a test of a byte that shares no constraint with another
 * variable, and repairs the model. The test must be an equation, or one that pw_bytes_solve has
 * seen. Otherwise nothing is stored, and the answer is PW_UNKNOWN. */
pw_answer pw_bytes_add_fast(pw_store *store, pw_term constraint);

#endif

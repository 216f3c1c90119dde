/* Recognizing difference logic in comparisons of computed keys, such as `x << 24 | 7`, `x * 1000 +
 * i` or `-x`.
 *
 * A key is read as an affine function of one variable, in modular arithmetic, if the variable's
 * domain shows that the function does not wrap. Two keys of the same slope order as their variables
 * do, but for an offset. Bytes are left to solve/domain/bytes.h. */
#ifndef PW_SOLVE_CONSTRAINT_AFFINE_H
#define PW_SOLVE_CONSTRAINT_AFFINE_H

#include "solve/constraint/linear.h"

/* For a comparison of numbers, gives a form that is negative if its left side is less and, for an
 * equation, 0 if its sides are equal. It may change the signedness of vertices, unless it fails. */
bool pw_affine_compare(pw_store *store, const pw_node *comparison, pw_linear *form);

/* Some keys of one vertex. */
typedef struct pw_key_range {
  pw_vertex_id vertex;
  pw_wide_key first, last;
} pw_key_range;

/* For a check that arithmetic on a key and a constant does not overflow, the keys that pass it. */
bool pw_affine_fitting_keys(pw_store *store, const pw_node *check, pw_key_range *range);

/* As pw_difference_add_fast, for an ordering of two keys that need no change to be read. */
bool pw_affine_add_fast(pw_store *store, pw_term constraint);
/* If an ordering of two keys could be read but that they may wrap, or pack a second variable,
 * narrows the domains around the model until it can be. Each key keeps `room` values, or all that
 * it had. */
void pw_affine_narrow(pw_store *store, pw_term constraint, uint64_t room);

#endif

/* Recognizing difference logic in bit-vector and integer terms.
 *
 * A term is read as x - y + c only if the domains show that nothing in it wraps. A sum of two
 * variables can be read too, once it is made a vertex (see pw_sum). */
#ifndef PW_SOLVE_CONSTRAINT_LINEAR_H
#define PW_SOLVE_CONSTRAINT_LINEAR_H

#include "solve/core/store.h"

/* The number key(plus) - key(minus) + offset, which lies in low..high. Either vertex may be 0. */
typedef struct pw_linear {
  pw_vertex_id plus, minus;
  pw_wide_key offset, low, high;
} pw_linear;

typedef struct pw_linear_options {
  bool is_unsigned;
  bool makes_sums; /* a sum may be made a vertex */
} pw_linear_options;

/* Reads left - right, with no wrapping; false if it has no such form. Even if it fails, it may have
 * changed the signedness of vertices, and added sums. */
bool pw_linear_difference(pw_store *store, pw_term left, pw_term right, pw_linear_options how,
                          pw_linear *form);
/* key(plus) - key(minus) + offset, for vertices that are not derived. Either may be 0. */
pw_linear pw_linear_of_keys(const pw_store *store, pw_vertex_id plus, pw_vertex_id minus,
                            pw_wide_key offset);
/* Stores the constraint that the signed sum does not overflow, by making the sum a vertex. False if
 * it cannot be one. */
bool pw_linear_assume_sum(pw_store *store, pw_term sum);

#endif

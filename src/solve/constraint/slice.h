/* Independence slicing: the stored constraints that share variables with a new one. The others
 * cannot affect its answer, so their variables keep their values. */
#ifndef PW_SOLVE_CONSTRAINT_SLICE_H
#define PW_SOLVE_CONSTRAINT_SLICE_H

#include "solve/core/store.h"

/* Some vertices and the constraints on them. A zeroed slice is empty. */
typedef struct pw_slice {
  pw_vertex_list vertices;
  pw_term_list constraints;
} pw_slice;

/* Replaces the slice with the constraint and all that share variables with it, however indirectly.
 * Past `limit` constraints it is false, and the slice holds the nearest of them. */
bool pw_slice_component(pw_store *store, pw_term constraint, size_t limit, pw_slice *slice);
/* The same for only the constraints on its own variables. Equations hold any further variables of
 * those at their present values. There must be no sums. */
bool pw_slice_neighbourhood(pw_store *store, pw_term constraint, size_t limit, pw_slice *slice);
void pw_slice_free(pw_slice *slice);

#endif

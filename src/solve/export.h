/* Stored constraints as terms again. */
#ifndef PW_SOLVE_EXPORT_H
#define PW_SOLVE_EXPORT_H

#include "solve/state.h"

pw_term pw_export_edge(pw_solver *solver, uint32_t edge);
pw_term pw_export_distinct(pw_solver *solver, uint32_t distinct);

/* Some vertices and the constraints on them. A zeroed slice is empty. */
typedef struct pw_slice {
  pw_vertex_list vertices;
  pw_term_list constraints;
} pw_slice;

/* The constraint, and all that it shares variables with, however indirectly. Gives up and is false
 * past `limit` constraints. */
bool pw_export_component(pw_solver *solver, pw_term constraint, size_t limit, pw_slice *slice);
/* The constraint and the others on its variables, with any further variables held at their present
 * values. There must be no sums. */
bool pw_export_neighbourhood(pw_solver *solver, pw_term constraint, size_t limit, pw_slice *slice);
void pw_slice_free(pw_slice *slice);

#endif

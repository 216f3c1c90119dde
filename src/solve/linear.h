/* Reading terms as differences of vertices, and making vertices of sums so that they can be. */
#ifndef PW_SOLVE_LINEAR_H
#define PW_SOLVE_LINEAR_H

#include "solve/order.h"

/* The number key(plus) - key(minus) + offset, which lies in low..high. A vertex may be 0. */
typedef struct pw_linear {
  pw_vertex_id plus, minus;
  pw_number offset, low, high;
} pw_linear;

typedef struct pw_reading {
  bool is_unsigned;
  bool makes_sums;
} pw_reading;

/* The difference of two terms as numbers, with no wrapping; false if it has no such form. This may
 * change how vertices are read, and add sums, even if it fails. */
bool pw_linear_difference(pw_solver *solver, pw_term left, pw_term right, pw_reading how,
                          pw_linear *form);
/* Stores the constraint that the signed sum fits, as a vertex for it; false if it cannot be one. */
bool pw_linear_assume_sum(pw_solver *solver, pw_term sum);

#endif

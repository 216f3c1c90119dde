/* A query as it is put to Z3. */
#ifndef PW_SOLVE_Z3_QUERY_H
#define PW_SOLVE_Z3_QUERY_H

#include "solve/core/answer.h"
#include "term/dag.h"

/* How floats are translated. */
typedef enum pw_z3_floats {
  PW_FLOATS_EXACT,
  PW_FLOATS_REAL,  /* as real numbers: a model is only a guess, and PW_UNSAT proves nothing */
  PW_FLOATS_OPAQUE /* arithmetic on them may give any value: only PW_UNSAT counts */
} pw_z3_floats;

/* The conjunction of the Boolean nodes at `roots`. */
typedef struct pw_z3_query {
  const pw_dag *dag;
  const uint32_t *roots;
  size_t count;
  pw_z3_floats floats;
  /* If it is not 0, unbounded integers become bit-vectors, and their variables have this many bits.
   * PW_UNSAT then only says that there is no model of that width. */
  unsigned word_width;
} pw_z3_query;

#endif

/* When to put a query on unbounded integers to Z3 as one on bit-vectors, which is an
 * under-approximation. */
#ifndef PW_SOLVE_Z3_BOUNDED_H
#define PW_SOLVE_Z3_BOUNDED_H

#include "term/dag.h"

typedef enum pw_bounded_use {
  PW_BOUNDED_NEVER,
  PW_BOUNDED_LAST, /* after the exact query has failed: it multiplies variables */
  PW_BOUNDED_FIRST /* before the exact query: it takes integers apart into bits */
} pw_bounded_use;

pw_bounded_use pw_bounded_choose(const pw_dag *dag);
/* Whether the roots plainly keep each integer variable within a signed word of this width. A
 * refutation at that width is then a proof. */
bool pw_bounded_suffices(const pw_dag *dag, const uint32_t *roots, size_t count, unsigned width);

#endif

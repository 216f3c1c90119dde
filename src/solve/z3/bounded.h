/* When to put a query on unbounded integers to Z3 as one on bit-vectors, which is an
 * under-approximation. */
#ifndef PW_SOLVE_Z3_BOUNDED_H
#define PW_SOLVE_Z3_BOUNDED_H

#include "term/dag.h"

typedef enum pw_bounded_use {
  PW_BOUNDED_NEVER,
  PW_BOUNDED_LAST,  /* after the exact query has failed: it multiplies variables */
  PW_BOUNDED_FIRST, /* before the exact query: it takes integers apart into bits */
  PW_BOUNDED_ONLY   /* there is no exact query: it has bitwise operators on integers */
} pw_bounded_use;

pw_bounded_use pw_bounded_choose(const pw_dag *dag);
/* The bits that hold each integer constant, without its sign. */
unsigned pw_bounded_constant_bits(const pw_terms *terms, const pw_dag *dag);
/* A number of bits such that, if there is a model, there is one whose integer variables have only
 * those and a sign. A refutation at that width is a proof. UINT_MAX if none is known. */
unsigned pw_bounded_proof_bits(const pw_terms *terms, const pw_dag *dag, const uint32_t *roots,
                               size_t count);

#endif

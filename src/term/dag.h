/* A linearized DAG: terms laid out in an array in topological order, operands first.
 *
 * This is the form in which terms are printed, translated and evaluated many times over. Terms that
 * differ only in the names of their variables have the same nodes. */
#ifndef PW_TERM_DAG_H
#define PW_TERM_DAG_H

#include "base/vector.h"
#include "term/value.h"

/* A zeroed DAG is empty. It must be cleared after a sweep. */
typedef struct pw_dag {
  /* Operands are positions in `nodes`. A variable's first word is its position in `variables`. */
  PW_VECTOR(pw_node) nodes;
  PW_VECTOR(pw_term) sources; /* the term of each node */
  PW_VECTOR(pw_term) variables;
  PW_VECTOR(uint32_t) positions; /* by handle; an entry is valid only if `sources` agrees */
  PW_VECTOR(pw_term) pending;    /* the traversal's stack */
} pw_dag;

/* Appends the term's nodes that the DAG lacks, and returns the term's position. */
uint32_t pw_dag_add(pw_dag *dag, const pw_terms *terms, pw_term term);
/* Makes the nodes a cache key that stays valid across sweeps, and returns its size in bytes. A
 * sweep may reuse the handles within large constants, so an extra node past the last holds the
 * number of sweeps if there are any. */
size_t pw_dag_make_key(pw_dag *dag, const pw_terms *terms);
/* Fills in a value for each node, given one for each variable. */
void pw_dag_evaluate(const pw_dag *dag, pw_terms *terms, const pw_value *variables,
                     pw_value *values);
void pw_dag_clear(pw_dag *dag);
void pw_dag_free(pw_dag *dag);

#endif

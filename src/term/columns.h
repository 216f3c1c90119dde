/* Evaluating a DAG under 64 assignments at a time, which takes far less than one by one. */
#ifndef PW_TERM_COLUMNS_H
#define PW_TERM_COLUMNS_H

#include "term/dag.h"

enum { PW_LANES = 64 };

/* A node's values under a block of assignments, one in each lane. */
typedef uint64_t pw_column[PW_LANES];

/* Whether every value of the DAG fits in a lane. */
bool pw_columns_fit(const pw_dag *dag);
/* A column for each node, which the caller frees. Only those of constants are filled in. */
pw_column *pw_columns_new(const pw_dag *dag);
/* Fills in the column of the node at this position from those of its operands, if it has any. */
void pw_columns_compute(const pw_dag *dag, pw_terms *terms, size_t at, pw_column *columns);

#endif

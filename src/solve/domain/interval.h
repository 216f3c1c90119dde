/* Forward interval propagation: bounds on a term that follow from the domains of its variables. It
 * decides most checks of overflow and of array bounds. */
#ifndef PW_SOLVE_DOMAIN_INTERVAL_H
#define PW_SOLVE_DOMAIN_INTERVAL_H

#include "solve/core/model.h"

/* Bounds on a Boolean, an integer, the signed value of a bit-vector of at most 64 bits, or the key
 * of a float. */
pw_interval pw_interval_of(pw_store *store, pw_term term);
/* The same for each node of the DAG, given a vertex with bounds for each of its variables. */
void pw_interval_of_dag(const pw_terms *terms, const pw_dag *dag, const pw_vertex *variables,
                        pw_interval *ranges);

#endif

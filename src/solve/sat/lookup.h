/* Lookups in tables of constants, as circuits.
 *
 * Each table is turned once into a shared BDD with complemented edges, with a root for each bit of
 * a cell. A lookup then takes a gate for each node: few for a table with long runs, and only XORs
 * for one that is linear, as a CRC's is. */
#ifndef PW_SOLVE_SAT_LOOKUP_H
#define PW_SOLVE_SAT_LOOKUP_H

#include "solve/sat/circuit.h"

/* The diagrams of the tables that have been met. It is empty when zeroed, and is emptied when full.
 */
typedef struct pw_diagrams {
  pw_map tables; /* to one more than the place of the table's first root */
  PW_VECTOR(uint32_t) roots;
  PW_VECTOR(struct pw_diagram_node) nodes;
  uint32_t lookups; /* how many have been built */
} pw_diagrams;

void pw_diagrams_free(pw_diagrams *diagrams);

/* Writes the low `width` bits of a node of PW_OP_LOOKUP, given those of its index. */
void pw_lookup_build(pw_circuit *circuit, pw_diagrams *diagrams, const pw_terms *terms,
                     const pw_node *lookup, const pw_bit *index, unsigned width, pw_bit *result);

#endif

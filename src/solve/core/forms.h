/* The forms in which constraints are stored: domains, a difference graph, and general constraints.
 *
 * Each vector is a stack, so that undoing constraints is popping. Where lists link a stack's
 * entries, entry 0 is a dummy, and the index 0 ends a list. */
#ifndef PW_SOLVE_CORE_FORMS_H
#define PW_SOLVE_CORE_FORMS_H

#include "solve/core/answer.h"
#include "solve/core/vertex.h"

/* ---- Domains ---- */

/* The values that a byte may take, indexed by bit pattern. */
typedef struct pw_byte_set {
  uint64_t words[4];
} pw_byte_set;

/* Excludes span + 1 bit patterns from `start` on, wrapping around. */
typedef struct pw_hole {
  uint64_t start, span;
  uint32_t next;
} pw_hole;

/* What a domain was before it was narrowed. */
typedef struct pw_saved_domain {
  int64_t low, high;
  pw_vertex_id vertex;
  uint32_t excluded : 31, is_unsigned : 1;
} pw_saved_domain;

typedef struct pw_domains {
  PW_VECTOR(pw_byte_set) sets;
  PW_VECTOR(pw_hole) holes;
  PW_VECTOR(pw_saved_domain) trail;
} pw_domains;

/* ---- The difference graph ---- */

/* The difference constraint ends[0] + weight <= ends[1], on keys. A disequality has the same form,
 * with != for <=. */
typedef struct pw_arc {
  pw_vertex_id ends[2];
  uint32_t next[2]; /* in the list of each end */
  uint32_t weight;  /* an index into the graph's weights */
} pw_arc;

typedef struct pw_weight {
  int64_t amount;
  bool defines_sum; /* the arc only restates the bounds of a derived variable */
} pw_weight;

/* The weights that are always there. An equation is two arcs of PW_WEIGHT_SAME, whose amount is 0.
 */
enum { PW_WEIGHT_ZERO, PW_WEIGHT_ONE, PW_WEIGHT_SAME, PW_WEIGHT_FIXED_COUNT };

/* A change of variables: total = base + part + offset, on keys. The total becomes a vertex and the
 * part is derived from it, so a comparison of the sum with another variable is a difference
 * constraint. The part's bounds become two arcs between the total and the base. */
typedef struct pw_sum {
  pw_wide_key offset;
  pw_vertex_id total, base, part;
  bool assumed; /* a constraint says that it does not overflow; otherwise the bounds imply that */
} pw_sum;

typedef struct pw_graph {
  PW_VECTOR(pw_arc) arcs, disequalities;
  PW_VECTOR(pw_weight) weights;
  PW_VECTOR(pw_sum) sums;
} pw_graph;

/* ---- General constraints ---- */

/* Says that a general constraint depends on a vertex. Those of one constraint are adjacent. */
typedef struct pw_general_watch {
  pw_vertex_id vertex;
  uint32_t general, next;
} pw_general_watch;

typedef struct pw_generals {
  pw_term_list constraints;
  PW_VECTOR(pw_general_watch) watches;
  uint32_t unchecked; /* while settling, the constraints from here on need not hold yet */
} pw_generals;

#endif

/* What a solver holds. Private to src/solve.
 *
 * Every variable is a vertex with a value and a domain. A constraint is stored as a narrower
 * domain, as edges between vertices, or, failing those, as a general constraint that its variables
 * watch. Each kind has its own stack, whose entry 0 is a dummy so that 0 can end a list. */
#ifndef PW_SOLVE_STATE_H
#define PW_SOLVE_STATE_H

#include "base/random.h"
#include "solve/circuit.h"
#include "term/listing.h"

typedef uint32_t pw_vertex_id;
/* Wide enough that sums of keys and weights never overflow. */
typedef pw_signed_wide pw_number;

typedef enum pw_direction { PW_UP, PW_DOWN } pw_direction;

static inline int pw_direction_sign(pw_direction direction) { return direction == PW_UP ? 1 : -1; }

/* Integer bounds and weights stay within the first, and keys within the second. */
#define PW_INTEGER_CONSTANTS ((int64_t)1 << 61)
#define PW_INTEGER_KEYS ((int64_t)1 << 62)

/* A variable, or a sum that stands in for one of its variables.
 *
 * Values are held as keys, which order as the values do: a bit-vector read as signed or unsigned
 * (less 2^63 if it is unsigned and 64 bits wide), an integer itself, a float's rank among floats
 * with NaN last. For an integer, a bound at the end of int64_t means no bound. */
typedef struct pw_vertex {
  int64_t key, low, high;
  pw_term term;
  pw_term exact;         /* the value, where no key can tell it: -0.0, or a large number */
  uint32_t gaps;         /* of a byte, its set; of a wider vertex, its newest hole; or 0 */
  uint32_t edges[2];     /* the newest edge that pushes on when this moves up, and down */
  uint32_t distincts[2]; /* the newest disequality with this as its first end, and its second */
  uint32_t watches;
  uint32_t sum;     /* the sum that this is, or that it is derived from; or 0 */
  uint32_t scratch; /* an index into the list of whichever algorithm is running */
  pw_sort sort;
  bool is_unsigned;
  bool is_derived;
} pw_vertex;

/* ends[0] + weight <= ends[1], on keys; or for a disequality, !=. */
typedef struct pw_edge {
  pw_vertex_id ends[2];
  uint32_t next[2];
  uint32_t weight; /* an index into the solver's weights */
} pw_edge;

typedef struct pw_weight {
  int64_t amount;
  bool defines_sum; /* the edge restates a derived variable's bounds */
} pw_weight;

/* The weights that are always there. An equation is two edges of PW_WEIGHT_SAME. */
enum { PW_WEIGHT_ZERO, PW_WEIGHT_ONE, PW_WEIGHT_SAME, PW_WEIGHT_FIXED_COUNT };

/* total = base + part + offset, on keys. The part is derived from the other two. */
typedef struct pw_sum {
  pw_number offset;
  pw_vertex_id total, base, part;
  bool assumed; /* that it does not overflow is a constraint, and not a consequence of bounds */
} pw_sum;

/* The span + 1 bit patterns from `start` on, wrapping around, are excluded. */
typedef struct pw_hole {
  uint64_t start, span;
  uint32_t next;
} pw_hole;

/* Indexed by bit pattern. */
typedef struct pw_byte_set {
  uint64_t words[4];
} pw_byte_set;

typedef struct pw_saved_domain {
  int64_t low, high;
  pw_vertex_id vertex;
  uint32_t gaps : 31, is_unsigned : 1;
} pw_saved_domain;

typedef struct pw_watch {
  pw_vertex_id vertex;
  uint32_t general, next;
} pw_watch;

/* What a vertex was before it moved. */
typedef struct pw_move {
  uint64_t pattern;
  pw_vertex_id vertex;
  pw_term exact;
} pw_move;

/* The height of each stack. */
typedef struct pw_frame {
  uint32_t edges, distincts, weights, sums, holes, sets, domains, generals, watches;
} pw_frame;

typedef struct pw_push {
  uint64_t distance;
  int64_t key;
  pw_vertex_id vertex;
  bool rounded;
} pw_push;

/* Signed bounds on a term; for an integer, the ends of int64_t mean none. */
typedef struct pw_range {
  int64_t low, high;
} pw_range;

/* Memos are indexed by handle, and believed only while their stamp is current. */
typedef struct pw_value_memo {
  pw_value value;
  uint64_t stamp;
} pw_value_memo;

typedef struct pw_range_memo {
  pw_range range;
  uint64_t stamp : 56, height : 8;
} pw_range_memo;

typedef struct pw_variable_memo {
  uint32_t stamp;
  pw_term variable;
} pw_variable_memo;

typedef struct pw_byte_memo {
  uint32_t stamp;
  pw_term variable; /* PW_NO_TERM if the term is not a test of one byte */
  uint32_t shape;
} pw_byte_memo;

/* Answers to earlier queries, by the steps of their listings. */
typedef struct pw_query_cache {
  pw_names queries;
  PW_VECTOR(uint32_t) answers; /* 0 for unsatisfiable; else one more than an index into `models` */
  PW_VECTOR(uint64_t) models;
  size_t bytes;
} pw_query_cache;

typedef PW_VECTOR(pw_vertex_id) pw_vertex_list;
typedef PW_VECTOR(pw_value) pw_value_list;

struct pw_solver {
  pw_terms *terms;
  pw_solver_options options;
  pw_solver_counts counts;
  pw_layer layer; /* the last that the present query needed */

  PW_VECTOR(pw_vertex) vertices;
  pw_vertex_list spare_vertices;
  PW_VECTOR(uint32_t) slots; /* by handle: a term's vertex, or its place among the generals */
  PW_VECTOR(pw_move) moves;  /* of the present query */
  uint64_t version;          /* of the model */
  bool has_exact;

  PW_VECTOR(pw_edge) edges, distincts;
  PW_VECTOR(pw_weight) weights;
  PW_VECTOR(pw_sum) sums;
  PW_VECTOR(pw_hole) holes;
  PW_VECTOR(pw_byte_set) sets;
  PW_VECTOR(pw_saved_domain) domains;
  pw_term_list generals;
  PW_VECTOR(pw_watch) watches;
  PW_VECTOR(pw_frame) marks;

  bool deferring; /* constraints are stored, but the model is left behind */
  bool refuted;   /* a deferred constraint cannot hold */
  pw_term_list postponed;
  uint32_t unchecked; /* generals from here on are not yet expected to hold */

  PW_VECTOR(pw_push) pushes;
  pw_direction last_direction;
  uint64_t crowding; /* work spent in long cascades since values were last spread */
  int64_t spacing;   /* between values when they were; 0 if they never were */
  uint64_t unused_value;
  pw_random random;

  uint32_t sweeps;
  PW_VECTOR(pw_value_memo) value_memos;
  PW_VECTOR(pw_range_memo) range_memos;
  uint64_t range_stamp, oldest_range;
  PW_VECTOR(pw_variable_memo) variable_memos;
  PW_VECTOR(pw_byte_memo) byte_memos;
  pw_names byte_shapes;
  PW_VECTOR(pw_byte_set) shape_sets;
  pw_query_cache cache;

  pw_listing listing;
  pw_value_list step_values;
  pw_term_list conjuncts, spine, pending;
  pw_solver *abstraction;
  pw_circuit circuit;
  struct pw_z3 *z3;
};

/* Makes a vector that is indexed by handle reach `term`, with zeroes. */
#define PW_COVER(vector, term)                                                                     \
  ((term) >= (vector).count ? (void)((vector).items = pw_state_cover(                              \
                                         (vector).items, &(vector).count, &(vector).capacity,      \
                                         (term), sizeof *(vector).items))                          \
                            : (void)0)
void *pw_state_cover(void *items, size_t *count, size_t *capacity, pw_term term, size_t size);

static inline uint32_t pw_state_slot(const pw_solver *solver, pw_term term) {
  return term < solver->slots.count ? solver->slots.items[term] : 0;
}

static inline pw_frame pw_state_frame(const pw_solver *solver) {
  return (pw_frame){(uint32_t)solver->edges.count,   (uint32_t)solver->distincts.count,
                    (uint32_t)solver->weights.count, (uint32_t)solver->sums.count,
                    (uint32_t)solver->holes.count,   (uint32_t)solver->sets.count,
                    (uint32_t)solver->domains.count, (uint32_t)solver->generals.count,
                    (uint32_t)solver->watches.count};
}

static inline void pw_state_credit(pw_solver *solver, pw_layer layer) {
  if (layer > solver->layer) solver->layer = layer;
}

static inline bool pw_state_exhausted(pw_solver *solver) {
  return pw_budget_poll(&solver->options.budget) != PW_LIMIT_NONE;
}

/* Drops what was stored since the frame. Derived variables go back to the values that they had when
 * their sums were made. */
void pw_state_restore(pw_solver *solver, const pw_frame *frame);

#endif

/* A vertex: one variable of the constraint graph, with its value, its domain and its constraints.
 *
 * Values are held as 64-bit keys, which order as the values do, so one set of algorithms serves
 * every sort:
 *
 *   bit-vector  its signed or unsigned value, less 2^63 if it is unsigned and 64 bits wide
 *   integer     itself; a bound at either end of int64_t means no bound
 *   float       its rank among the floats of its sort, with both zeros as 0 and NaN last */
#ifndef PW_SOLVE_CORE_VERTEX_H
#define PW_SOLVE_CORE_VERTEX_H

#include "base/vector.h"
#include "term/value.h"

typedef uint32_t pw_vertex_id;
/* Wide enough that sums of keys and weights never overflow. */
typedef pw_signed_wide pw_wide_key;

typedef enum pw_direction { PW_UP, PW_DOWN } pw_direction;

static inline int pw_direction_sign(pw_direction direction) { return direction == PW_UP ? 1 : -1; }

/* The largest magnitude of a bound or weight on unbounded integers, and of their keys. */
#define PW_INTEGER_CONSTANTS ((int64_t)1 << 61)
#define PW_INTEGER_KEYS ((int64_t)1 << 62)

/* Inclusive signed bounds. For an unbounded integer, the ends of int64_t mean none. */
typedef struct pw_interval {
  int64_t low, high;
} pw_interval;

/* A variable, or a sum that stands in for one of its addends (see pw_sum). The lists are indexes
 * into the store's stacks, newest first, and 0 ends them. */
typedef struct pw_vertex {
  int64_t key;       /* the value in the model */
  int64_t low, high; /* the least and greatest keys of the domain */
  pw_term term;
  pw_term exact;     /* the value, if the key does not determine it: -0.0, or a large number */
  uint32_t excluded; /* for a byte, its set of values; otherwise its list of holes; or 0 */
  uint32_t arcs[2];  /* by direction: the arcs that moving this vertex that way may violate */
  uint32_t disequalities[2]; /* the disequalities that have this as their first end, and second */
  uint32_t watches;          /* the general constraints to check when this vertex moves */
  uint32_t sum;              /* the sum that this is the total or the part of; or 0 */
  uint32_t scratch;          /* a position in the list of whichever algorithm is running */
  pw_sort sort;
  bool is_unsigned;
  bool is_derived; /* it is the part of its sum, so its value is computed and not stored */
} pw_vertex;

typedef PW_VECTOR(pw_vertex_id) pw_vertex_list;

static inline bool pw_vertex_is_byte(const pw_vertex *vertex) { return vertex->sort <= 8; }

/* Whether the value is too large for a key, so that arcs cannot be checked on keys. */
static inline bool pw_vertex_is_large(const pw_vertex *vertex) {
  return vertex->exact && !pw_sort_is_float(vertex->sort);
}

/* Whether an arc or a disequality ends at the vertex. */
static inline bool pw_vertex_is_linked(const pw_vertex *vertex) {
  return vertex->arcs[0] | vertex->arcs[1] | vertex->disequalities[0] | vertex->disequalities[1];
}

/* What must be added to the key to give the value. */
static inline pw_wide_key pw_vertex_bias(const pw_vertex *vertex) {
  return vertex->is_unsigned && vertex->sort == 64 ? (pw_wide_key)1 << 63 : 0;
}

static inline uint64_t pw_vertex_mask(const pw_vertex *vertex) {
  return vertex->sort < 64 ? pw_sort_mask(vertex->sort) : UINT64_MAX;
}

/* A pattern is a bit-vector's bits, whichever way it is read; for other sorts it is the key. */
static inline uint64_t pw_vertex_pattern(const pw_vertex *vertex, int64_t key) {
  return ((uint64_t)key + (uint64_t)pw_vertex_bias(vertex)) & pw_vertex_mask(vertex);
}

static inline int64_t pw_vertex_key(const pw_vertex *vertex, uint64_t pattern) {
  if (vertex->sort < 64 && !vertex->is_unsigned) return pw_bits_signed(pattern, vertex->sort);
  return (int64_t)(pattern - (uint64_t)pw_vertex_bias(vertex));
}

/* The least and greatest keys of the vertex's sort. */
pw_interval pw_vertex_extent(const pw_vertex *vertex);
/* Switches between signed and unsigned keys, and keeps the value. The bounds are left to the
 * caller. */
void pw_vertex_flip(pw_vertex *vertex);

int64_t pw_key_from_float(pw_sort sort, pw_value value);
pw_value pw_key_to_float(pw_sort sort, int64_t key);
/* The key of NaN, which is one more than that of infinity. */
int64_t pw_key_of_nan(pw_sort sort);

pw_value pw_vertex_decode(const pw_vertex *vertex, int64_t key);
/* The key of the value. Sets `exact` if decoding the key would not give the value back. */
int64_t pw_vertex_encode(const pw_terms *terms, const pw_vertex *vertex, pw_value value,
                         bool *exact);

#endif

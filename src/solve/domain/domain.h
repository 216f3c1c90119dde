/* The values that one vertex may take: a bit set for a byte, and otherwise an interval with holes.
 *
 * The bounds of a domain are always members of it. Narrowing a domain is undone with its scope, and
 * never changes the model. */
#ifndef PW_SOLVE_DOMAIN_DOMAIN_H
#define PW_SOLVE_DOMAIN_DOMAIN_H

#include "solve/core/model.h"

static inline bool pw_byte_set_has(const pw_byte_set *set, uint64_t pattern) {
  return set->words[pattern >> 6] >> (pattern & 63) & 1;
}

bool pw_hole_covers(const pw_vertex *vertex, const pw_hole *hole, int64_t key);

/* The slow part of pw_domain_seek, for a key within the bounds. */
bool pw_domain_skip_excluded(const pw_store *store, const pw_vertex *vertex, pw_wide_key from,
                             pw_direction direction, int64_t *key);

/* Finds the first allowed key at or beyond `from`. */
static inline bool pw_domain_seek(const pw_store *store, const pw_vertex *vertex, pw_wide_key from,
                                  pw_direction direction, int64_t *key) {
  from = direction == PW_UP ? PW_MAX(from, vertex->low) : PW_MIN(from, vertex->high);
  if (from < vertex->low || from > vertex->high) return false;
  if (vertex->excluded) return pw_domain_skip_excluded(store, vertex, from, direction, key);
  *key = (int64_t)from;
  return true;
}

bool pw_domain_allows(const pw_store *store, const pw_vertex *vertex, pw_wide_key key);
/* The least allowed key that is at least `wanted`; or if there is none, the greatest. */
int64_t pw_domain_nearest(const pw_store *store, const pw_vertex *vertex, pw_wide_key wanted);
/* For a float, a round number at or just beyond the allowed key, if one is allowed; else the key.
 */
int64_t pw_domain_round(const pw_store *store, const pw_vertex *vertex, int64_t key,
                        pw_direction direction);
/* Whether every key between the bounds is allowed. */
bool pw_domain_is_interval(const pw_store *store, const pw_vertex *vertex);
pw_byte_set pw_domain_set(const pw_store *store, const pw_vertex *byte);

/* Whether the variable's domain holds only its value in the model. */
bool pw_domain_is_fixed(const pw_store *store, pw_term variable);

/* These narrow a domain. They are false if it would be empty, and the caller must then backtrack.
 */
bool pw_domain_intersect(pw_store *store, pw_vertex_id byte, const pw_byte_set *allowed);
/* Excludes span + 1 bit patterns from `start` on, wrapping around. */
bool pw_domain_exclude_patterns(pw_store *store, pw_vertex_id id, uint64_t start, uint64_t span);
/* Excludes the keys first..last. */
bool pw_domain_exclude(pw_store *store, pw_vertex_id id, pw_wide_key first, pw_wide_key last);

/* Switches a bit-vector between signed and unsigned keys. Its arcs are left to the caller. */
void pw_domain_flip(pw_store *store, pw_vertex_id id);

#endif

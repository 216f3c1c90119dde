/* A hashed coverage map, as a fuzzer has: the edges and the concrete states that a search has met.
 * An edge is one answer at one site. The map only orders the work, so it may confuse or forget
 * things, and threads share it without a lock. */
#ifndef PW_EXPLORE_SEARCH_COVERAGE_MAP_H
#define PW_EXPLORE_SEARCH_COVERAGE_MAP_H

#include "base/map.h"
#include "base/tunables.h"

#include <stdatomic.h>
#include <stdbool.h>

enum {
  PW_COVERAGE_MAP_EDGE_BITS = 18,
  PW_COVERAGE_MAP_STATE_BITS = 20,
  PW_COVERAGE_MAP_STREAK_BITS = 18,
  PW_COVERAGE_MAP_TAKEN = 255
};

/* Zeroed is empty. */
typedef struct pw_coverage_map {
  atomic_uchar edges[1 << PW_COVERAGE_MAP_EDGE_BITS]; /* failed tries, or PW_COVERAGE_MAP_TAKEN */
  atomic_uint states[1 << PW_COVERAGE_MAP_STATE_BITS];
  atomic_bool streaks[1 << PW_COVERAGE_MAP_STREAK_BITS];
} pw_coverage_map;

typedef uint32_t pw_edge;

static inline pw_edge pw_edge_of(size_t entry, uint64_t site, uint32_t answer) {
  uint64_t mixed = (site + (entry << 22)) * 0x9e3779b97f4a7c15ULL + answer * 0xff51afd7ed558ccdULL;
  return (pw_edge)(mixed >> (64 - PW_COVERAGE_MAP_EDGE_BITS));
}

/* Marks the edge as taken. True the first time. */
static inline bool pw_coverage_map_take(pw_coverage_map *coverage_map, pw_edge edge) {
  if (atomic_load_explicit(&coverage_map->edges[edge], memory_order_relaxed) ==
      PW_COVERAGE_MAP_TAKEN)
    return false;
  atomic_store_explicit(&coverage_map->edges[edge], PW_COVERAGE_MAP_TAKEN, memory_order_relaxed);
  return true;
}

static inline bool pw_coverage_map_is_sought(pw_coverage_map *coverage_map, pw_edge edge) {
  return atomic_load_explicit(&coverage_map->edges[edge], memory_order_relaxed) <
         PW_TUNED(search_edge_tries);
}

static inline void pw_coverage_map_miss(pw_coverage_map *coverage_map, pw_edge edge) {
  unsigned char tries = atomic_load_explicit(&coverage_map->edges[edge], memory_order_relaxed);
  if (tries < PW_TUNED(search_edge_tries))
    atomic_compare_exchange_strong(&coverage_map->edges[edge], &tries, tries + 1);
}

/* Marks the streak, which is any hash, as claimed. True the first time. */
static inline bool pw_coverage_map_claim(pw_coverage_map *coverage_map, uint64_t streak) {
  atomic_bool *slot = &coverage_map->streaks[streak >> (64 - PW_COVERAGE_MAP_STREAK_BITS)];
  return !atomic_load_explicit(slot, memory_order_relaxed) &&
         !atomic_exchange_explicit(slot, true, memory_order_relaxed);
}

/* Marks the state as seen. True the first time. */
static inline bool pw_coverage_map_visit(pw_coverage_map *coverage_map, size_t entry,
                                         uint64_t state) {
  uint64_t hash = pw_hash_mix(entry, state);
  unsigned print = (unsigned)hash | 1;
  atomic_uint *slot = &coverage_map->states[hash >> (64 - PW_COVERAGE_MAP_STATE_BITS)];
  return atomic_exchange_explicit(slot, print, memory_order_relaxed) != print;
}

#endif

/* What a search has met so far: sides of branches, and concrete states. It only orders the work, so
 * it may confuse or forget things, and threads share it without a lock. */
#ifndef PW_EXPLORE_NOVELTY_H
#define PW_EXPLORE_NOVELTY_H

#include "base/map.h"

#include <stdatomic.h>
#include <stdbool.h>

enum {
  PW_NOVELTY_SIDE_BITS = 18,
  PW_NOVELTY_STATE_BITS = 20,
  PW_NOVELTY_STREAK_BITS = 18,
  PW_NOVELTY_PATIENCE = 8, /* failed tries, after which a side is no longer sought first */
  PW_NOVELTY_TAKEN = 255
};

/* Zeroed is empty. */
typedef struct pw_novelty {
  atomic_uchar sides[1 << PW_NOVELTY_SIDE_BITS]; /* failed tries, or PW_NOVELTY_TAKEN */
  atomic_uint states[1 << PW_NOVELTY_STATE_BITS];
  atomic_bool streaks[1 << PW_NOVELTY_STREAK_BITS];
} pw_novelty;

typedef uint32_t pw_side;

static inline pw_side pw_novelty_side(size_t entry, uint64_t site, uint32_t answer) {
  uint64_t mixed = (site + (entry << 22)) * 0x9e3779b97f4a7c15ULL + answer * 0xff51afd7ed558ccdULL;
  return (pw_side)(mixed >> (64 - PW_NOVELTY_SIDE_BITS));
}

/* Marks the side as taken. True the first time. */
static inline bool pw_novelty_take(pw_novelty *novelty, pw_side side) {
  if (atomic_load_explicit(&novelty->sides[side], memory_order_relaxed) == PW_NOVELTY_TAKEN)
    return false;
  atomic_store_explicit(&novelty->sides[side], PW_NOVELTY_TAKEN, memory_order_relaxed);
  return true;
}

static inline bool pw_novelty_is_sought(pw_novelty *novelty, pw_side side) {
  return atomic_load_explicit(&novelty->sides[side], memory_order_relaxed) < PW_NOVELTY_PATIENCE;
}

static inline void pw_novelty_miss(pw_novelty *novelty, pw_side side) {
  unsigned char tries = atomic_load_explicit(&novelty->sides[side], memory_order_relaxed);
  if (tries < PW_NOVELTY_PATIENCE)
    atomic_compare_exchange_strong(&novelty->sides[side], &tries, tries + 1);
}

/* Marks the streak, which is any hash, as claimed. True the first time. */
static inline bool pw_novelty_claim(pw_novelty *novelty, uint64_t streak) {
  atomic_bool *slot = &novelty->streaks[streak >> (64 - PW_NOVELTY_STREAK_BITS)];
  return !atomic_load_explicit(slot, memory_order_relaxed) &&
         !atomic_exchange_explicit(slot, true, memory_order_relaxed);
}

/* Marks the state as seen. True the first time. */
static inline bool pw_novelty_visit(pw_novelty *novelty, size_t entry, uint64_t state) {
  uint64_t hash = pw_hash_mix(entry, state);
  unsigned print = (unsigned)hash | 1;
  atomic_uint *slot = &novelty->states[hash >> (64 - PW_NOVELTY_STATE_BITS)];
  return atomic_exchange_explicit(slot, print, memory_order_relaxed) != print;
}

#endif

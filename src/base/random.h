/* Seeded pseudo-random numbers that are the same on every platform. */
#ifndef PW_BASE_RANDOM_H
#define PW_BASE_RANDOM_H

#include "base/map.h"

/* Initialise with any seed: `pw_random random = {seed};`. */
typedef struct pw_random {
  uint64_t state;
} pw_random;

static inline uint64_t pw_random_next(pw_random *random) {
  random->state += 0x9e3779b97f4a7c15ULL;
  return pw_hash_mix(pw_hash_mix(0, random->state), 0);
}

/* A number in 0..bound-1. A bound of 0 stands for 2^64. */
static inline uint64_t pw_random_below(pw_random *random, uint64_t bound) {
  return bound ? pw_random_next(random) % bound : pw_random_next(random);
}

#endif

/* The patterns that the search keeps, as a fuzzer keeps a corpus. For each counter it holds the
 * shortest pattern that reaches it, the shortest that repeats it at each rate, the one that repeats
 * it most for its length, and the one whose count bends upwards most. Cheap linear patterns are the
 * steps that lead to quadratic ones. */
#ifndef PW_WORST_SEARCH_POOL_H
#define PW_WORST_SEARCH_POOL_H

#include "base/random.h"
#include "worst/gauge/culprits.h"
#include "worst/patterns/pattern.h"

/* Stands for the sum of all counters. */
#define PW_POOL_TOTAL UINT32_MAX

typedef struct pw_pool_entry {
  pw_text packed; /* empty once others have taken all its places */
  uint32_t length, places;
  double density; /* the rise of its total, for each element */
  pw_place hottest;
  bool is_steep;        /* its total bends upwards */
  uint64_t probed_size; /* the largest at which it has been run */
} pw_pool_entry;

/* Positions among the places. */
typedef PW_VECTOR(uint32_t) pw_pool_group;

typedef enum pw_pool_gain { PW_POOL_REFUSED, PW_POOL_BETTER, PW_POOL_NEWS } pw_pool_gain;

/* Zeroed is empty. */
typedef struct pw_pool {
  size_t input_count;
  PW_VECTOR(pw_pool_entry) entries;
  size_t live;
  PW_VECTOR(struct pw_pool_places) places; /* the total's, and then each counter's */
  PW_VECTOR(pw_pool_group) groups;         /* for each function that has been reached */
  pw_map group_numbers;                    /* by function, plus 1 */
  PW_VECTOR(uint8_t) reached, repeated;    /* for each edge */
  size_t covered;                          /* the edges reached, but for auxiliary ones */
} pw_pool;

/* Offers a pattern whose two readings are `step` repetitions apart. */
pw_pool_gain pw_pool_offer(pw_pool *pool, const pw_gauge *gauge, const pw_pattern_set *set,
                           pw_slope slope, uint64_t step);
/* Notes the edges of a run that is not offered. */
void pw_pool_cover(pw_pool *pool, const pw_gauge *gauge, const pw_reading *reading);
/* The position of any live entry, or of a parent, which is more often a leader or a late one. There
 * must be one. */
size_t pw_pool_draw(const pw_pool *pool, pw_random *random);
size_t pw_pool_pick(const pw_pool *pool, pw_random *random);
/* The entry that bends this counter most, or NULL. */
const pw_pool_entry *pw_pool_steepest(const pw_pool *pool, uint32_t counter);
void pw_pool_free(pw_pool *pool);

#endif

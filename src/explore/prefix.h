/* Divides the paths of one search among processes that do not talk to each other.
 *
 * A path belongs to the shard that a hash of its first answers selects. Every shard runs those
 * beginnings, and goes on only below its own. */
#ifndef PW_EXPLORE_PREFIX_H
#define PW_EXPLORE_PREFIX_H

#include "base/map.h"

/* Zeroed, it is closed and owns every path. */
typedef struct pw_prefix {
  uint32_t shard, shard_count;
  uint32_t left; /* answers still to be added */
  uint64_t hash;
} pw_prefix;

/* The prefix at the start of a path. It ends within `depth_limit`, unless that is 0: past it, a
 * path goes where its input happens to lead. */
static inline pw_prefix pw_prefix_start(uint32_t shard, uint32_t shard_count,
                                        uint32_t depth_limit) {
  if (shard_count < 2) return (pw_prefix){0};
  /* Up to about a thousand beginnings for each shard, since their subtrees differ in size. */
  uint32_t length = 10;
  for (uint32_t rest = shard_count - 1; rest; rest /= 2) length++;
  return (pw_prefix){shard, shard_count, depth_limit ? PW_MIN(length, depth_limit) : length, 0};
}

static inline void pw_prefix_add(pw_prefix *prefix, uint64_t answer) {
  prefix->hash = pw_hash_mix(prefix->hash, answer);
  prefix->left--;
}

/* Whether a path with no more answers than these is another shard's. */
static inline bool pw_prefix_is_foreign(const pw_prefix *prefix) {
  return prefix->shard_count && prefix->hash % prefix->shard_count != prefix->shard;
}

#endif

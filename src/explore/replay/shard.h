/* Divides the paths of one search among processes that do not talk to each other.
 *
 * A path belongs to the shard that a hash of its first answers selects. Every shard runs those
 * prefixes, and goes on only below its own. */
#ifndef PW_EXPLORE_REPLAY_SHARD_H
#define PW_EXPLORE_REPLAY_SHARD_H

#include "base/map.h"

/* Zeroed, it is closed and owns every path. */
typedef struct pw_shard_filter {
  uint32_t shard, shard_count;
  uint32_t left; /* answers still to be added */
  uint64_t hash;
} pw_shard_filter;

/* The filter at the start of a path. It ends within `depth_limit`, unless that is 0: past it, a
 * path goes where its input happens to lead. */
static inline pw_shard_filter pw_shard_filter_start(uint32_t shard, uint32_t shard_count,
                                                    uint32_t depth_limit) {
  if (shard_count < 2) return (pw_shard_filter){0};
  /* Up to about a thousand prefixes for each shard, since their subtrees differ in size. */
  uint32_t length = 10;
  for (uint32_t rest = shard_count - 1; rest; rest /= 2) length++;
  return (pw_shard_filter){shard, shard_count, depth_limit ? PW_MIN(length, depth_limit) : length,
                           0};
}

static inline void pw_shard_filter_add(pw_shard_filter *filter, uint64_t answer) {
  filter->hash = pw_hash_mix(filter->hash, answer);
  filter->left--;
}

/* Whether a path with no more answers than these is another shard's. */
static inline bool pw_shard_filter_is_foreign(const pw_shard_filter *filter) {
  return filter->shard_count && filter->hash % filter->shard_count != filter->shard;
}

#endif

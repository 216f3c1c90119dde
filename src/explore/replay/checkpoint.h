/* Resuming a path in its middle, in the search for faults.
 *
 * Most paths start with the answers of the one before. A target that can copy its state takes a
 * checkpoint along with a copy, and may later start from both in place of asking all that again.
 * The copy's terms are not kept: it is void after a sweep. */
#ifndef PW_EXPLORE_REPLAY_CHECKPOINT_H
#define PW_EXPLORE_REPLAY_CHECKPOINT_H

#include "explore/replay/shard.h"
#include "explore/target/path.h"

typedef struct pw_checkpoint {
  size_t position; /* how many questions the path had asked */
  size_t fresh, seeded;
  uint64_t prefix_number;
  pw_shard_filter shard_filter;
  const char *narrowing;
  uint32_t cells, sweeps;
  bool is_joined;
} pw_checkpoint;

/* Where the running path counts its questions; or NULL, and it has no checkpoints. */
const size_t *pw_checkpoint_position(const pw_path *path);
/* For the start of a path: how many of its first answers are those of the last one. */
size_t pw_checkpoint_shared(const pw_path *path);
pw_checkpoint pw_checkpoint_take(const pw_path *path);
/* For the start of a path. False, having done nothing, if the path does not pass the checkpoint,
 * which must then be dropped. */
bool pw_checkpoint_resume(pw_path *path, const pw_checkpoint *checkpoint);

#endif

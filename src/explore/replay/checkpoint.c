#include "explore/replay/checkpoint.h"

#include "explore/replay/replayer.h"

static pw_replayer *replayer_of(const pw_path *path) { return path->executor->strategy->resumable; }

const size_t *pw_checkpoint_position(const pw_path *path) {
  return path->executor->strategy && replayer_of(path) ? &replayer_of(path)->position : NULL;
}

/* Backtracking has changed the last answer. */
size_t pw_checkpoint_shared(const pw_path *path) {
  size_t count = replayer_of(path)->stack.count;
  return count ? count - 1 : 0;
}

pw_checkpoint pw_checkpoint_take(const pw_path *path) {
  const pw_replayer *replayer = replayer_of(path);
  return (pw_checkpoint){.position = replayer->position,
                         .fresh = path->executor->fresh.count,
                         .seeded = replayer->seeded.count,
                         .prefix_number = replayer->prefix_number,
                         .shard_filter = replayer->shard_filter,
                         .narrowing = path->executor->narrowing,
                         .cells = path->outcome.cells,
                         .sweeps = pw_terms_peek(path->terms)->sweeps,
                         .is_joined = path->executor->joined};
}

/* The lists of variables still hold what the shared beginning put in them. */
bool pw_checkpoint_resume(pw_path *path, const pw_checkpoint *checkpoint) {
  pw_replayer *replayer = replayer_of(path);
  bool is_before_all = !checkpoint->position && !checkpoint->seeded;
  if (checkpoint->sweeps != pw_terms_peek(path->terms)->sweeps ||
      checkpoint->position > pw_checkpoint_shared(path) ||
      (checkpoint->prefix_number != replayer->prefix_number && !is_before_all))
    return false;
  replayer->position = checkpoint->position;
  replayer->seeded.count = checkpoint->seeded;
  replayer->shard_filter = checkpoint->shard_filter;
  path->executor->fresh.count = checkpoint->fresh;
  path->executor->narrowing = checkpoint->narrowing;
  path->executor->joined = checkpoint->is_joined;
  path->outcome.cells = checkpoint->cells;
  return true;
}

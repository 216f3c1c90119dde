#include "explore/bookmark.h"

#include "explore/replay/replayer.h"

static pw_replayer *replayer_of(const pw_path *path) { return path->walker->strategy->resumable; }

const size_t *pw_bookmark_position(const pw_path *path) {
  return path->walker->strategy && replayer_of(path) ? &replayer_of(path)->position : NULL;
}

/* Backtracking has changed the last answer. */
size_t pw_bookmark_shared(const pw_path *path) {
  size_t count = replayer_of(path)->stack.count;
  return count ? count - 1 : 0;
}

pw_bookmark pw_bookmark_take(const pw_path *path) {
  const pw_replayer *replayer = replayer_of(path);
  return (pw_bookmark){.position = replayer->position,
                       .fresh = path->walker->fresh.count,
                       .seeded = replayer->seeded.count,
                       .prefix_number = replayer->prefix_number,
                       .shard_filter = replayer->shard_filter,
                       .narrowing = path->walker->narrowing,
                       .cells = path->outcome.cells,
                       .sweeps = pw_terms_peek(path->terms)->sweeps,
                       .is_joined = path->walker->joined};
}

/* The lists of variables still hold what the shared beginning put in them. */
bool pw_bookmark_resume(pw_path *path, const pw_bookmark *bookmark) {
  pw_replayer *replayer = replayer_of(path);
  bool is_before_all = !bookmark->position && !bookmark->seeded;
  if (bookmark->sweeps != pw_terms_peek(path->terms)->sweeps ||
      bookmark->position > pw_bookmark_shared(path) ||
      (bookmark->prefix_number != replayer->prefix_number && !is_before_all))
    return false;
  replayer->position = bookmark->position;
  replayer->seeded.count = bookmark->seeded;
  replayer->shard_filter = bookmark->shard_filter;
  path->walker->fresh.count = bookmark->fresh;
  path->walker->narrowing = bookmark->narrowing;
  path->walker->joined = bookmark->is_joined;
  path->outcome.cells = bookmark->cells;
  return true;
}

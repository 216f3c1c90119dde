#include "explore/bookmark.h"

#include "explore/trail.h"

static pw_trail *trail_of(const pw_path *path) { return (pw_trail *)path->walker->strategy; }

const size_t *pw_bookmark_position(const pw_path *path) {
  return path->wants.finds_faults && path->walker->strategy->is_trail ? &trail_of(path)->position
                                                                      : NULL;
}

/* Backtracking has changed the last answer. */
size_t pw_bookmark_shared(const pw_path *path) {
  size_t count = trail_of(path)->questions.count;
  return count ? count - 1 : 0;
}

pw_bookmark pw_bookmark_take(const pw_path *path) {
  const pw_trail *trail = trail_of(path);
  return (pw_bookmark){.position = trail->position,
                       .fresh = path->walker->fresh.count,
                       .seeded = trail->seeded.count,
                       .task = trail->task_number,
                       .prefix = trail->prefix,
                       .narrowing = path->walker->narrowing,
                       .cells = path->outcome.cells,
                       .sweeps = pw_terms_peek(path->terms)->sweeps,
                       .is_joined = path->walker->joined};
}

/* The lists of variables still hold what the shared beginning put in them. */
bool pw_bookmark_resume(pw_path *path, const pw_bookmark *bookmark) {
  pw_trail *trail = trail_of(path);
  bool is_before_all = !bookmark->position && !bookmark->seeded;
  if (bookmark->sweeps != pw_terms_peek(path->terms)->sweeps ||
      bookmark->position > pw_bookmark_shared(path) ||
      (bookmark->task != trail->task_number && !is_before_all))
    return false;
  trail->position = bookmark->position;
  trail->seeded.count = bookmark->seeded;
  trail->prefix = bookmark->prefix;
  path->walker->fresh.count = bookmark->fresh;
  path->walker->narrowing = bookmark->narrowing;
  path->walker->joined = bookmark->is_joined;
  path->outcome.cells = bookmark->cells;
  return true;
}

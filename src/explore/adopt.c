#include "explore/adopt.h"

#include "explore/walk.h"

void pw_path_seed(pw_path *path, pw_term variable, pw_term seed) {
  pw_strategy *strategy = path->walker->strategy;
  if (path->hunting && !pw_path_ended(path)) strategy->seed(strategy, variable, seed);
}

void pw_path_adopt(pw_path *path, pw_term variable, pw_taste taste) {
  PW_PUSH(path->walker->fresh, (pw_fresh){variable, taste});
}

/* Schedules, for a target whose paths have several actors: processes, threads, or a clock.
 *
 * Where more than one actor can take the next step, the target asks which does. That is a turn.
 * Unlike other questions it does not fork. Once the path has ended, the target looks for races
 * among its steps, and offers the search another actor for each turn at which one could be
 * reversed. This is the engine's half of dynamic partial-order reduction. */
#ifndef PW_EXPLORE_TARGET_SCHEDULE_H
#define PW_EXPLORE_TARGET_SCHEDULE_H

#include "base/vector.h"
#include "explore/target/path.h"

/* Updates commute with each other, as additions to a counter do, but not with reads. */
typedef enum pw_use { PW_USE_READ, PW_USE_UPDATE, PW_USE_WRITE } pw_use;

/* A use of shared state. The target numbers its kinds. An object or a key of 0 stands for all. */
typedef struct pw_shared_access {
  uint32_t object, key;
  uint8_t kind, use;
} pw_shared_access;

static inline bool pw_accesses_conflict(pw_shared_access a, pw_shared_access b) {
  return a.kind == b.kind && (a.use != b.use || a.use == PW_USE_WRITE) &&
         (a.object == b.object || !a.object || !b.object) && (a.key == b.key || !a.key || !b.key);
}

enum { PW_FOOTPRINT_SIZE = 16 };

/* All that an actor's step uses, whatever the input. */
typedef struct pw_footprint {
  uint32_t actor, count;
  pw_shared_access accesses[PW_FOOTPRINT_SIZE];
} pw_footprint;

typedef PW_VECTOR(pw_footprint) pw_footprints;

typedef struct pw_turn {
  uint64_t point;    /* a hash of the answers before it */
  uint32_t position; /* how many questions came before it */
  uint32_t actor;
  bool is_searched;  /* offers are of use */
  bool is_reordered; /* the actor is there because of an offer */
} pw_turn;

/* `first` takes the turn unless it is reordered. The footprints of the actors that were given this
 * turn earlier are then appended to `asleep`, if they are known: other paths cover their steps. */
pw_turn pw_path_take_turn(pw_path *path, uint32_t first, pw_footprints *asleep);
/* Whether the search has run the path this far before, or has other work that starts here. */
bool pw_path_is_retracing(const pw_path *path);
/* For a reordered turn, once its step is over. */
void pw_path_tell_footprint(pw_path *path, const pw_turn *turn, const pw_footprint *footprint);

typedef struct pw_offer {
  pw_turn turn;
  const pw_footprint *footprint; /* of the step that was taken; NULL if it is not known */
  const uint32_t *actors;        /* any one will do, and the first is preferred */
  size_t actor_count;
  uint32_t preemptions, reorderings; /* of the schedule that is offered; few come first */
  /* NULL unless the schedule is past a bound. The search may then leave it out, and state this,
   * which must last as long as the target. */
  const char *bound;
} pw_offer;

/* Does nothing if one of the actors has had that turn. It may be called once the path has ended. */
void pw_path_offer(pw_path *path, const pw_offer *offer);

#endif

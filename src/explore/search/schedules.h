/* The search's side of target/schedule.h: which actors each turn has been given to, and the tasks
 * for the schedules that are offered.
 *
 * A turn's actors are ordered by when they were offered, and each has those before it in its sleep
 * set. That order is all that the reduction needs, so the tasks may run in any order and on any
 * worker. Only turns that have had an offer take memory. */
#ifndef PW_EXPLORE_SEARCH_SCHEDULES_H
#define PW_EXPLORE_SEARCH_SCHEDULES_H

#include "base/map.h"
#include "explore/replay/replayer.h"
#include "explore/search/frontier.h"
#include "explore/target/schedule.h"

#include <pthread.h>

typedef struct pw_turn_taker {
  pw_footprint footprint; /* only its actor, until it is known */
  uint32_t next;          /* the index of the turn's next, or 0 */
  bool is_known;
} pw_turn_taker;

/* What the workers of a search share. */
typedef struct pw_schedules {
  pthread_mutex_t lock;
  pw_map turns; /* a turn's point -> the index of its first taker, plus 1 */
  PW_VECTOR(pw_turn_taker) takers;
  pw_map extras; /* an entry -> how many of its schedules are past their bound */
} pw_schedules;

/* The offers of the path that a worker has just run. Zeroed is empty. */
typedef struct pw_offers {
  pw_arena arena;
  PW_VECTOR(pw_offer) all;
} pw_offers;

void pw_schedules_init(pw_schedules *schedules);
void pw_schedules_free(pw_schedules *schedules);

/* These two are as target/schedule.h describes. */
void pw_schedules_list_asleep(pw_schedules *schedules, const pw_turn *turn, pw_footprints *asleep);
void pw_schedules_tell_footprint(pw_schedules *schedules, const pw_turn *turn,
                                 const pw_footprint *footprint);

/* Keeps a copy. */
void pw_offers_add(pw_offers *offers, const pw_offer *offer);
void pw_offers_clear(pw_offers *offers);
void pw_offers_free(pw_offers *offers);

/* Appends a task for each offer that is new, and whose turn is still on the replayer's stack. The
 * stack's depths have been measured and its model saved. */
void pw_schedules_publish(pw_schedules *schedules, const pw_offers *offers, pw_replayer *replayer,
                          pw_tasks *tasks);

#endif

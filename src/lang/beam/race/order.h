/* The happens-before order of a history's steps, as vector clocks, and the races in it.
 *
 * Two steps depend on each other if their accesses conflict. Two messages to one process do so
 * only if a receive took the first and would have taken the second: these are the observers of
 * Aronis, Jonsson, Lång and Sagonas. A race is a pair of dependent steps of two actors that nothing
 * else orders. */
#ifndef PW_LANG_BEAM_RACE_ORDER_H
#define PW_LANG_BEAM_RACE_ORDER_H

#include "lang/beam/process/history.h"

typedef struct pw_beam_race {
  uint32_t earlier, later;
} pw_beam_race;

/* All of it is in the path's heap. */
typedef struct pw_beam_order {
  size_t width;    /* the actors that take a step, each of which has a lane */
  uint32_t *lanes; /* by step */
  /* For each step and lane: 1 more than the index of the lane's last step that happens before it or
   * is it, or else 0. */
  uint32_t *clocks;
  pw_beam_race *races;
  size_t race_count, race_capacity;
} pw_beam_order;

/* It may ask what race/trial.h does. */
pw_beam_order pw_beam_order_of(pw_beam *beam, pw_beam_history *history);

/* A step happens before itself. */
static inline bool pw_beam_happens_before(const pw_beam_order *order, uint32_t step,
                                          uint32_t other) {
  return order->clocks[other * order->width + order->lanes[step]] > step;
}

#endif

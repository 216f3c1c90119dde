/* The order in which entry points are run, so that they share as much of their beginnings as they
 * can. It depends on the program alone, and so do the results. */
#ifndef PW_LANG_PHP_DRIVER_SCHEDULE_H
#define PW_LANG_PHP_DRIVER_SCHEDULE_H

#include "lang/php/run/worker.h"

typedef struct pw_php_turn {
  pw_php_task task;
  size_t entry; /* the caller's number for it */
  uint64_t key;
} pw_php_turn;

/* Turns that start alike. Those from `next` on are still to be taken. */
typedef struct pw_php_batch {
  size_t next, end;
  uint32_t rank; /* of its bootstrap */
} pw_php_batch;

/* Zeroed at first. It is not safe for two threads at once. */
typedef struct pw_php_plan {
  PW_VECTOR(pw_php_turn) turns, misfits;
  PW_VECTOR(pw_php_batch) batches;
  size_t started_batches;
  PW_VECTOR(pw_php_bootstrap *) bootstraps;
  pw_arena arena;
} pw_php_plan;

void pw_php_plan_add(pw_php_plan *plan, const pw_php_file *file, size_t entry);
/* Optional. Runs the first steps of each entry point, and so needs a worker's stack. */
void pw_php_plan_find_bootstraps(pw_php_plan *plan, pw_php_program *program, pw_budget *budget);
/* After this, turns can be taken. */
void pw_php_plan_arrange(pw_php_plan *plan);
/* `own` is the taker's batch, at first NULL. False if no turn is left. */
bool pw_php_plan_take(pw_php_plan *plan, pw_php_batch **own, pw_php_turn *turn);
/* A turn that did not fit its bootstrap comes again at the end, without it. */
void pw_php_plan_put_back(pw_php_plan *plan, pw_php_turn turn);
void pw_php_plan_free(pw_php_plan *plan);

#endif

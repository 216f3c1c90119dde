/* The order in which entry points are run, so that they share as many bootstraps and prologues as
 * they can. What is shared depends on the program alone, and so do the results. */
#ifndef PW_LANG_PHP_DRIVER_SCHEDULE_H
#define PW_LANG_PHP_DRIVER_SCHEDULE_H

#include "lang/php/run/worker.h"

typedef struct pw_php_job {
  pw_php_task task;
  size_t entry; /* the caller's number for it */
  uint64_t key; /* of its prologue */
} pw_php_job;

/* Jobs with one prologue. Those from `next` on are still to be taken. */
typedef struct pw_php_batch {
  size_t next, end;
  uint32_t rank; /* of its bootstrap */
} pw_php_batch;

/* Zeroed at first. It is not safe for two threads at once. */
typedef struct pw_php_schedule {
  PW_VECTOR(pw_php_job) jobs, reruns;
  PW_VECTOR(pw_php_batch) batches;
  size_t started_batches;
  PW_VECTOR(pw_php_bootstrap *) bootstraps;
  pw_arena arena;
} pw_php_schedule;

void pw_php_schedule_add(pw_php_schedule *schedule, const pw_php_file *file, size_t entry);
/* Whether any job may get a bootstrap. A named entry point never does. */
bool pw_php_schedule_may_share(const pw_php_schedule *schedule, const pw_php_program *program);
/* Runs the first steps of every file of the application, whichever of them are entry points, and so
 * needs a worker's stack. */
void pw_php_schedule_find_bootstraps(pw_php_schedule *schedule, pw_php_program *program,
                                     pw_budget *budget);
/* After this, jobs can be taken. */
void pw_php_schedule_arrange(pw_php_schedule *schedule);
/* `own` is the taker's batch, at first NULL. False if no job is left. */
bool pw_php_schedule_take(pw_php_schedule *schedule, pw_php_batch **own, pw_php_job *job);
/* A job whose bootstrap did not hold comes again at the end, without it. */
void pw_php_schedule_put_back(pw_php_schedule *schedule, pw_php_job job);
void pw_php_schedule_free(pw_php_schedule *schedule);

#endif

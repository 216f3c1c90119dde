/* Limits on time and memory. A budget is a plain value: each stage or worker polls its own copy. */
#ifndef PW_BASE_BUDGET_H
#define PW_BASE_BUDGET_H

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef enum pw_limit { PW_LIMIT_NONE, PW_LIMIT_TIME, PW_LIMIT_MEMORY } pw_limit;

/* About how much effort, or how many interpreted instructions, one core gets through in a second.
 */
#define PW_EFFORT_PER_SECOND 5e8

/* A clock that counts effort, and so reads the same on a slow or busy machine. */
typedef struct pw_meter {
  uint64_t (*read)(const struct pw_meter *meter);
} pw_meter;

typedef struct pw_budget {
  double deadline;               /* on pw_budget_now's clock */
  size_t memory;                 /* resident bytes of the whole process */
  const atomic_int *interrupted; /* if set, time is up; may be NULL */
  const pw_meter *meter; /* once it reads more than `last_effort`, time is up; may be NULL */
  uint64_t last_effort;
  double next_memory_check;
} pw_budget;

/* Monotonic seconds. */
double pw_budget_now(void);
pw_budget pw_budget_start(double seconds, size_t memory);
/* A budget that ends after `seconds`, or with `whole` if that is sooner. */
pw_budget pw_budget_part(const pw_budget *whole, double seconds);
/* For work that is still wanted once `whole` has ended: a budget that ends after `seconds`, or
 * `grace` after `whole` if that is sooner. An interrupt from now on does not end it. */
pw_budget pw_budget_overtime(const pw_budget *whole, double seconds, double grace);
/* Seconds left; 0 once past the deadline or the last effort, or interrupted. */
double pw_budget_left(const pw_budget *budget);
/* Which limit has been passed. Reads the clock on each call, and memory use every few ms. */
pw_limit pw_budget_poll(pw_budget *budget);

#endif

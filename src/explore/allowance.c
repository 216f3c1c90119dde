#include "explore/allowance.h"

/* A first try's allowance. Each retry multiplies effort by 8, and forks and time by 4. */
enum { FIRST_EFFORT = 4000000, FIRST_FORKS = 2048, FORKS_PAST_DEPTH = 256 };
static const double FIRST_SECONDS = 0.05;
enum { MOST_RETRIES_COUNTED = 12 };

static void set_limits(const pw_allowance *self, pw_walker *walker, double now) {
  walker->effort_limit = walker->effort + self->effort;
  walker->time_limit = self->seconds ? now + self->seconds : 0;
}

void pw_allowance_begin(pw_allowance *allowance, pw_walker *walker, unsigned retries,
                        uint32_t depth_limit) {
  retries = PW_MIN(retries, MOST_RETRIES_COUNTED);
  size_t forks = depth_limit ? (size_t)depth_limit + FORKS_PAST_DEPTH : FIRST_FORKS;
  double seconds = FIRST_SECONDS * (double)(1U << 2 * retries);
  allowance->effort = PW_MAX((uint64_t)FIRST_EFFORT << 3 * retries, 2 * allowance->most_effort);
  allowance->forks_left = allowance->forks =
      PW_MAX(forks << 2 * retries, 2 * allowance->most_forks);
  /* Under a limit on depth a path has few questions, and what it finds must not depend on time. */
  allowance->seconds = depth_limit ? 0 : PW_MAX(seconds, 2 * allowance->most_seconds);
  allowance->effort_at_start = walker->effort;
  allowance->started = pw_budget_now();
  set_limits(allowance, walker, allowance->started);
}

void pw_allowance_renew(const pw_allowance *allowance, pw_walker *walker) {
  set_limits(allowance, walker, pw_budget_now());
}

void pw_allowance_finish(pw_allowance *allowance, const pw_walker *walker) {
  allowance->most_effort =
      PW_MAX(allowance->most_effort, walker->effort - allowance->effort_at_start);
  allowance->most_forks = PW_MAX(allowance->most_forks, allowance->forks - allowance->forks_left);
  /* Most paths are too short to be worth reading the clock again. */
  if (allowance->seconds > FIRST_SECONDS)
    allowance->most_seconds = PW_MAX(allowance->most_seconds, pw_budget_now() - allowance->started);
}

bool pw_allowance_was_long(const pw_allowance *allowance, const pw_walker *walker) {
  return walker->effort - allowance->effort_at_start >= FIRST_EFFORT;
}

#include "explore/search/path_budget.h"

#include "base/tunables.h"

/* Each retry multiplies effort by 8, and forks and time by 4, as far as that cannot overflow. */
enum { MOST_RETRIES_COUNTED = 12 };

static void set_limits(const pw_path_budget *self, pw_executor *executor, double now) {
  executor->effort_limit = executor->effort + self->effort;
  executor->time_limit = self->seconds ? now + self->seconds : 0;
}

void pw_path_budget_begin(pw_path_budget *budget, pw_executor *executor, unsigned retries,
                          uint32_t depth_limit) {
  retries = PW_MIN(retries, MOST_RETRIES_COUNTED);
  size_t forks = depth_limit ? (size_t)depth_limit + PW_TUNED(path_forks_past_depth)
                             : PW_TUNED(path_first_forks);
  double seconds = PW_TUNED(path_first_seconds) * (double)(1U << 2 * retries);
  budget->effort =
      PW_MAX((uint64_t)PW_TUNED(path_first_effort) << 3 * retries, 2 * budget->most_effort);
  budget->forks_left = budget->forks = PW_MAX(forks << 2 * retries, 2 * budget->most_forks);
  /* Under a limit on depth a path has few questions, and what it finds must not depend on time. */
  budget->seconds = depth_limit ? 0 : PW_MAX(seconds, 2 * budget->most_seconds);
  budget->effort_at_start = executor->effort;
  budget->started = pw_budget_now();
  set_limits(budget, executor, budget->started);
}

void pw_path_budget_renew(const pw_path_budget *budget, pw_executor *executor) {
  set_limits(budget, executor, pw_budget_now());
}

void pw_path_budget_finish(pw_path_budget *budget, const pw_executor *executor) {
  budget->most_effort = PW_MAX(budget->most_effort, executor->effort - budget->effort_at_start);
  budget->most_forks = PW_MAX(budget->most_forks, budget->forks - budget->forks_left);
  /* Most paths are too short to be worth reading the clock again. */
  if (budget->seconds > PW_TUNED(path_first_seconds))
    budget->most_seconds = PW_MAX(budget->most_seconds, pw_budget_now() - budget->started);
}

bool pw_path_budget_was_long(const pw_path_budget *budget, const pw_executor *executor) {
  return executor->effort - budget->effort_at_start >= PW_TUNED(path_first_effort);
}

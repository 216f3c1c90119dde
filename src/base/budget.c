#include "base/budget.h"

#include "base/system.h"

#include <stdbool.h>
#include <time.h>

static const double SECONDS_BETWEEN_MEMORY_CHECKS = 0.005;

double pw_budget_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

pw_budget pw_budget_start(double seconds, size_t memory) {
  return (pw_budget){.deadline = pw_budget_now() + seconds, .memory = memory};
}

pw_budget pw_budget_part(const pw_budget *whole, double seconds) {
  pw_budget part = *whole;
  double deadline = pw_budget_now() + seconds;
  if (deadline < part.deadline) part.deadline = deadline;
  return part;
}

pw_budget pw_budget_overtime(const pw_budget *whole, double seconds, double grace) {
  double left = pw_budget_left(whole) + grace;
  return pw_budget_start(left < seconds ? left : seconds, whole->memory);
}

static bool is_stopped(const pw_budget *budget) {
  return (budget->interrupted && *budget->interrupted) ||
         (budget->meter && budget->meter->read(budget->meter) > budget->last_effort);
}

double pw_budget_left(const pw_budget *budget) {
  double left = budget->deadline - pw_budget_now();
  return left > 0 && !is_stopped(budget) ? left : 0;
}

pw_limit pw_budget_poll(pw_budget *budget) {
  double now = pw_budget_now();
  if (now >= budget->deadline || is_stopped(budget)) return PW_LIMIT_TIME;
  if (!budget->memory || now < budget->next_memory_check) return PW_LIMIT_NONE;
  /* While over the limit no check is put off, so that every caller up the stack hears of it. */
  if (pw_system_resident_memory() > budget->memory) return PW_LIMIT_MEMORY;
  budget->next_memory_check = now + SECONDS_BETWEEN_MEMORY_CHECKS;
  return PW_LIMIT_NONE;
}

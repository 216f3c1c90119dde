#include "worst/core/effort.h"

#include "base/tunables.h"

#include <assert.h>

static double timeout(const pw_worst_context *context) {
  double given = context->options->timeout;
  return given > 0 ? given : PW_TUNED(worst_usual_timeout);
}

uint64_t pw_effort_spent(const pw_worst_context *context) {
  return context->meter.read(&context->meter);
}

double pw_effort_allowance(const pw_worst_context *context) {
  return timeout(context) * PW_EFFORT_PER_SECOND;
}

double pw_effort_scale(const pw_worst_context *context) {
  return PW_MAX(timeout(context) / PW_TUNED(worst_usual_timeout), 1);
}

pw_budget pw_effort_limit(const pw_worst_context *context, pw_budget whole, double effort) {
  assert(effort >= 0 && (!whole.meter || whole.meter == &context->meter));
  if (effort >= 0x1p63) return whole;
  uint64_t last = pw_effort_spent(context) + (uint64_t)effort;
  whole.last_effort = whole.meter ? PW_MIN(whole.last_effort, last) : last;
  whole.meter = &context->meter;
  return whole;
}

static double seconds_left(const pw_budget *budget) {
  pw_budget unmetered = *budget;
  unmetered.meter = NULL;
  return pw_budget_left(&unmetered);
}

static pw_budget share_time(const pw_budget *whole, double share) {
  return pw_budget_part(whole, seconds_left(whole) * share);
}

pw_budget pw_effort_budget(const pw_worst_context *context, double time_share, double effort) {
  return pw_effort_limit(context, share_time(&context->options->budget, time_share), effort);
}

double pw_effort_left(const pw_worst_context *context, const pw_budget *budget) {
  double allowance = pw_effort_allowance(context);
  if (!budget->meter) return allowance;
  uint64_t spent = pw_effort_spent(context);
  double left = (double)(budget->last_effort - PW_MIN(spent, budget->last_effort));
  return PW_MIN(left, allowance);
}

bool pw_effort_is_spent(const pw_budget *budget) {
  return budget->meter && budget->meter->read(budget->meter) > budget->last_effort;
}

bool pw_effort_is_late(const pw_budget *budget) { return seconds_left(budget) <= 0; }

static void note_timeout(const pw_worst_context *context, const char *activity) {
  pw_ledger_gap(context->ledger, PW_GAP_TIME, "%s was cut short; raise --timeout", activity);
}

void pw_effort_note_lateness(const pw_worst_context *context, const pw_budget *budget,
                             const char *activity) {
  if (pw_effort_is_late(budget)) note_timeout(context, activity);
}

pw_effort_stage pw_effort_begin_stage(const pw_worst_context *context, double share,
                                      double effort) {
  double most = share * pw_effort_allowance(context), wanted = effort * pw_effort_scale(context);
  if (pw_worst_is_gate(context)) wanted *= PW_TUNED(worst_gate_factor);
  if (context->options->cross_check) wanted *= PW_TUNED(worst_cross_check_factor);
  double time_share =
      PW_MIN(share * PW_TUNED(worst_stage_time_factor), PW_TUNED(worst_stage_time_share));
  pw_budget time =
      pw_budget_part(&context->stage_limit, time_share * pw_budget_left(&context->options->budget));
  return (pw_effort_stage){.budget = pw_effort_limit(context, time, PW_MIN(wanted, most)),
                           .is_squeezed = most < effort};
}

pw_budget pw_effort_begin_part(const pw_worst_context *context, const pw_effort_stage *stage,
                               double share) {
  return pw_effort_limit(context, share_time(&stage->budget, share),
                         share * pw_effort_left(context, &stage->budget));
}

void pw_effort_end_part(pw_effort_stage *stage, const pw_budget *part) {
  stage->was_spent |= pw_effort_is_spent(part);
  stage->was_late |= pw_effort_is_late(part);
}

void pw_effort_end_stage(const pw_worst_context *context, pw_effort_stage *stage,
                         const char *activity) {
  pw_effort_end_part(stage, &stage->budget);
  if (pw_budget_poll(&stage->budget) == PW_LIMIT_MEMORY)
    pw_ledger_gap(context->ledger, PW_GAP_MEMORY, "%s was cut short; raise --memory", activity);
  else if (stage->was_late || (stage->was_spent && stage->is_squeezed))
    note_timeout(context, activity);
  else if (stage->was_spent)
    pw_ledger_bound(context->ledger, "%s ended at its limit on effort, which grows with --timeout",
                    activity);
}

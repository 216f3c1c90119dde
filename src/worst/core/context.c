#include "worst/core/context.h"

#include <stdarg.h>
#include <stdio.h>

/* Z3's limit for one decision on a path: a path has many, and another way on is usually as good. */
static const double QUERY_SECONDS = 0.25;
/* The stages' times suit this --timeout. */
static const double USUAL_TIMEOUT = 60;
/* A gate runs on busy machines, and its silence matters more than its speed. */
static const double GATE_STRETCH = 2;
static const double CROSS_CHECK_STRETCH = 10;

void pw_worst_open_context(pw_worst_context *context) {
  pw_solver_options solving = {context->options->budget, QUERY_SECONDS,
                               context->options->cross_check};
  context->executor = pw_executor_new(context->target, &solving);
}

void pw_worst_close_context(pw_worst_context *context) {
  pw_worst_add_counts(context, pw_solver_statistics(context->executor->solver));
  pw_ledger_merge(context->options->ledger, &context->executor->ledger);
  pw_executor_free(context->executor);
  context->executor = NULL;
}

void pw_worst_show_progress(const pw_worst_context *context, const char *format, ...) {
  if (!context->options->progress) return;
  char activity[120];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(activity, sizeof activity, format, arguments);
  va_end(arguments);
  context->options->progress(context->options->context, activity);
}

pw_budget pw_worst_budget(const pw_worst_context *context, double share, double seconds) {
  double part = pw_budget_left(&context->options->budget) * share;
  return pw_budget_part(&context->options->budget, PW_MIN(part, seconds));
}

bool pw_worst_is_gate(const pw_worst_context *context) {
  return context->options->max_growth.kind != PW_GROWTH_UNKNOWN;
}

pw_stage pw_worst_stage(const pw_worst_context *context, double share, double seconds) {
  double left = pw_budget_left(&context->options->budget);
  double stretch = PW_MAX(left / USUAL_TIMEOUT, 1) *
                   (pw_worst_is_gate(context) ? GATE_STRETCH : 1) *
                   (context->options->cross_check ? CROSS_CHECK_STRETCH : 1);
  return (pw_stage){pw_worst_budget(context, share, seconds * stretch), left * share < seconds};
}

void pw_worst_end_stage(const pw_worst_context *context, pw_stage stage, bool was_late,
                        const char *activity) {
  pw_ledger *ledger = context->options->ledger;
  pw_limit limit = pw_budget_poll(&stage.budget);
  was_late |= limit == PW_LIMIT_TIME;
  if (limit == PW_LIMIT_MEMORY)
    pw_ledger_gap(ledger, PW_GAP_MEMORY, "%s was cut short; raise --memory", activity);
  else if (was_late && stage.is_squeezed)
    pw_ledger_gap(ledger, PW_GAP_TIME, "%s was cut short; raise --timeout", activity);
  else if (was_late)
    pw_ledger_bound(ledger, "%s ended at its share of --timeout", activity);
}

bool pw_worst_describe_inputs(const pw_worst_context *context, uint64_t size, pw_inputs *inputs) {
  pw_error ignored;
  return context->target->describe(context->target, size, inputs, &ignored);
}

void pw_worst_explain_outcome(const pw_outcome *outcome, pw_error *why) {
  const char *cause = outcome->message[0] ? outcome->message : pw_end_name(outcome->end);
  const char *kind = outcome->end == PW_END_UNSUPPORTED ? "not supported: "
                     : pw_end_is_fault(outcome->end)    ? "the program fails: "
                                                        : "";
  if (outcome->place.file)
    pw_error_set(why, "%s:%u: %s%s", outcome->place.file, outcome->place.line, kind, cause);
  else
    pw_error_set(why, "%s%s", kind, cause);
}

void pw_worst_note_outcome(const pw_worst_context *context, const pw_outcome *outcome) {
  pw_ledger *ledger = context->options->ledger;
  pw_end end = outcome->end;
  if (end == PW_END_SOLVER)
    pw_ledger_bound(ledger, "paths on which the solver gave up were not followed");
  if (end == PW_END_MEMORY)
    pw_ledger_gap(ledger, PW_GAP_MEMORY, "some paths were cut for want of memory; raise --memory");
  if (end != PW_END_UNSUPPORTED && !pw_end_is_fault(end)) return;
  /* A fault's message may hold an offset or a size, which would make each a new warning. */
  pw_outcome general = *outcome;
  if (pw_end_is_fault(end)) general.message[0] = '\0';
  pw_error why;
  pw_worst_explain_outcome(&general, &why);
  /* A path that never ends is no mere failure: it costs more than any limit allows. */
  if (end == PW_END_UNSUPPORTED || end == PW_END_HANG) {
    pw_ledger_gap(ledger, end == PW_END_HANG ? PW_GAP_GROWTH : PW_GAP_UNSUPPORTED,
                  "%s; inputs that get there were left out", why.message);
    return;
  }
  pw_ledger_warn(ledger, "%s; inputs that get there were left out", why.message);
  pw_ledger_bound(ledger, "only inputs on which the program does not fail");
}

uint64_t pw_worst_align_size(const pw_worst_context *context, uint64_t size, unsigned period) {
  uint64_t phase = context->options->size % period;
  uint64_t first = phase ? phase : period;
  return size < first ? first : size - (size - first) % period;
}

void pw_worst_add_counts(const pw_worst_context *context, const pw_solver_counts *counts) {
  pw_solver_counts *total = &context->result->solver;
  for (size_t layer = 0; layer < PW_LAYER_COUNT; layer++)
    total->answered[layer] += counts->answered[layer];
  total->unknown += counts->unknown;
  total->disagreements += counts->disagreements;
}

#include "worst/core/context.h"

#include "base/tunables.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

static uint64_t read_meter(const pw_meter *meter) {
  const pw_worst_context *context = (const pw_worst_context *)meter;
  return context->executor->effort + pw_solver_statistics(context->executor->solver)->effort +
         context->solver_counts.effort +
         (context->side_solver ? pw_solver_statistics(context->side_solver)->effort : 0);
}

void pw_worst_open_context(pw_worst_context *context, pw_executor *lent) {
  assert(!context->executor);
  const pw_worst_options *options = context->options;
  pw_solver_options solving = {options->budget, PW_TUNED(worst_query_seconds),
                               options->cross_check};
  context->meter.read = read_meter;
  context->stage_limit = options->budget;
  context->borrows_executor = lent != NULL;
  context->executor = lent ? lent : pw_executor_new(context->target, &solving);
}

void pw_worst_close_context(pw_worst_context *context) {
  assert(!context->side_solver);
  if (context->borrows_executor) {
    /* The executor must not keep a budget that points to this context's meter. */
    pw_executor_limit(context->executor, context->options->budget, UINT64_MAX);
  } else {
    pw_worst_add_counts(context, pw_solver_statistics(context->executor->solver));
    pw_ledger_merge(context->ledger, &context->executor->ledger);
    pw_executor_free(context->executor);
  }
  context->executor = NULL;
}

pw_solver *pw_worst_open_solver(pw_worst_context *context, pw_terms *terms,
                                const pw_solver_options *options) {
  assert(!context->side_solver);
  return context->side_solver = pw_solver_new(terms, options);
}

void pw_worst_close_solver(pw_worst_context *context) {
  pw_worst_add_counts(context, pw_solver_statistics(context->side_solver));
  pw_solver_free(context->side_solver);
  context->side_solver = NULL;
}

void pw_worst_add_counts(pw_worst_context *context, const pw_solver_counts *counts) {
  pw_solver_counts *total = &context->solver_counts;
  for (size_t layer = 0; layer < PW_LAYER_COUNT; layer++)
    total->answered[layer] += counts->answered[layer];
  total->unknown += counts->unknown;
  total->disagreements += counts->disagreements;
  total->effort += counts->effort;
}

void pw_worst_show_progress(const pw_worst_context *context, const char *format, ...) {
  if (context->is_quiet || !context->options->progress) return;
  char activity[120];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(activity, sizeof activity, format, arguments);
  va_end(arguments);
  context->options->progress(context->options->context, activity);
}

bool pw_worst_is_gate(const pw_worst_context *context) {
  return context->options->max_growth.kind != PW_GROWTH_UNKNOWN;
}

bool pw_worst_is_auto(const pw_worst_context *context) {
  return !context->options->method && !context->options->input;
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
  pw_ledger *ledger = context->ledger;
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
  /* A path that never ends costs more than any limit on growth allows, so it is a gap too. */
  if (end == PW_END_UNSUPPORTED || end == PW_END_HANG) {
    pw_ledger_gap(ledger, end == PW_END_HANG ? PW_GAP_GROWTH : PW_GAP_UNSUPPORTED,
                  "%s; inputs that get there were left out", why.message);
    return;
  }
  pw_ledger_warn(ledger, "%s; inputs that get there were left out", why.message);
  pw_ledger_bound(ledger, "only inputs on which the program does not fail");
}

uint64_t pw_worst_align_size(const pw_worst_context *context, uint64_t size, unsigned period) {
  assert(period > 0);
  uint64_t phase = context->options->size % period;
  uint64_t first = phase ? phase : period;
  return size < first ? first : size - (size - first) % period;
}

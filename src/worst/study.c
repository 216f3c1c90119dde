#include "worst/study.h"

#include <stdarg.h>
#include <stdio.h>

/* Z3's limit for one decision on a path: a path has many, and another way on is usually as good. */
static const double QUERY_SECONDS = 0.25;

void pw_study_open(pw_study *study) {
  pw_solver_options solving = {study->options->budget, QUERY_SECONDS, study->options->cross_check};
  study->walker = pw_walk_new(study->target, &solving);
}

void pw_study_close(pw_study *study) {
  pw_study_count(study, pw_solver_statistics(study->walker->solver));
  pw_walk_free(study->walker);
  study->walker = NULL;
}

void pw_study_progress(const pw_study *study, const char *format, ...) {
  if (!study->options->progress) return;
  char activity[120];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(activity, sizeof activity, format, arguments);
  va_end(arguments);
  study->options->progress(study->options->progress_context, activity);
}

pw_budget pw_study_budget(const pw_study *study, double share, double seconds) {
  double part = pw_budget_left(&study->options->budget) * share;
  return pw_budget_part(&study->options->budget, PW_MIN(part, seconds));
}

pw_budget pw_study_stage(const pw_study *study, double share, double seconds) {
  double stretch = PW_MAX(pw_budget_left(&study->options->budget) / 60, 1);
  return pw_study_budget(study, share, seconds * stretch * (study->options->cross_check ? 10 : 1));
}

bool pw_study_inputs(const pw_study *study, uint64_t size, pw_inputs *inputs) {
  pw_error ignored;
  return study->target->describe(study->target, size, inputs, &ignored);
}

void pw_study_explain(const pw_outcome *outcome, pw_error *why) {
  const char *cause = outcome->message[0] ? outcome->message : pw_end_name(outcome->end);
  const char *kind = outcome->end == PW_END_UNSUPPORTED ? "not supported: "
                     : pw_end_is_fault(outcome->end)    ? "the program fails: "
                                                        : "";
  if (outcome->place.file)
    pw_error_set(why, "%s:%u: %s%s", outcome->place.file, outcome->place.line, kind, cause);
  else
    pw_error_set(why, "%s%s", kind, cause);
}

void pw_study_note(const pw_study *study, const pw_outcome *outcome) {
  if (outcome->end != PW_END_UNSUPPORTED && !pw_end_is_fault(outcome->end)) return;
  /* A fault's message may hold an offset or a size, which would make each a new warning. */
  pw_outcome general = *outcome;
  if (pw_end_is_fault(outcome->end)) general.message[0] = '\0';
  pw_error why;
  pw_study_explain(&general, &why);
  pw_ledger_warn(study->options->ledger, "%s; inputs that get there were left out", why.message);
}

uint64_t pw_study_align(const pw_study *study, uint64_t size, unsigned period) {
  uint64_t phase = study->options->size % period;
  uint64_t first = phase ? phase : period;
  return size < first ? first : size - (size - first) % period;
}

void pw_study_count(const pw_study *study, const pw_solver_counts *counts) {
  pw_solver_counts *total = &study->result->solver;
  for (size_t layer = 0; layer < PW_LAYER_COUNT; layer++)
    total->answered[layer] += counts->answered[layer];
  total->unknown += counts->unknown;
  total->disagreements += counts->disagreements;
}

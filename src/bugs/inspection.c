#include "bugs/inspection.h"

#include "base/tunables.h"

#include <math.h>
#include <string.h>

#include <limits.h>

pw_failure *pw_failure_of_case(const pw_fields *fields, pw_span input, pw_end end) {
  pw_failure *failure = pw_memory_new(1, sizeof *failure);
  pw_witness *witness = &failure->witness;
  pw_case opened;
  pw_case_open(&opened, fields, input);
  witness->inputs = pw_memory_new(1, sizeof *witness->inputs);
  pw_case_to_inputs(&opened, fields->count, witness->inputs);
  for (size_t k = 0; k < witness->inputs->count; k++)
    witness->inputs->items[k].name = pw_witness_keep(witness, witness->inputs->items[k].name);
  witness->end = end;
  witness->reason = "";
  witness->finding.kind = pw_end_name(end);
  witness->finding.message = "a native run fails, in a way that the interpreter could not follow";
  witness->is_unexplained = true;
  failure->cells = (uint32_t)input.size;
  return failure;
}

void pw_inspect_path(pw_round *round, pw_tracer *tracer) {
  pw_executor *executor = tracer->replayer.executor;
  if (executor->path.outcome.end == PW_END_UNSUPPORTED)
    pw_executor_record_end(executor, PW_GAP_UNSUPPORTED, "not supported");
  if (!pw_end_is_fault(executor->path.outcome.end)) return;
  pw_search_leave_time(round->search, true);
  if (pw_groups_add(round->groups, &tracer->replayer, false))
    pw_drafts_add(round->drafts, executor);
}

/* A concrete run cannot tell which parts of its reason are the input's, as the search's paths do.
 * So a symbolic run of the same case names the reason. The editor has made the case simple. */
static void record_structured(pw_round *round, pw_tracer *tracer, pw_span input,
                              const pw_budget *budget) {
  pw_outcome *outcome = &tracer->replayer.executor->path.outcome;
  pw_outcome first = *outcome;
  pw_budget part = pw_budget_part(budget, PW_TUNED(simplify_input_seconds));
  pw_tracer_run(tracer, input, true, &part, PW_TUNED(inspection_effort));
  bool agrees = outcome->end == first.end && outcome->reason &&
                !pw_place_compare(outcome->place, first.place);
  char *reason = agrees ? pw_memory_copy(outcome->reason, strlen(outcome->reason)) : NULL;
  pw_tracer_run(tracer, input, false, budget, PW_TUNED(inspection_effort));
  if (reason) outcome->reason = reason;
  pw_inspect_path(round, tracer);
  outcome->reason = NULL;
  free(reason);
}

/* Only a symbolic path can have its input simplified by the solver. */
static void record_fault(pw_round *round, pw_tracer *tracer, pw_span input,
                         const pw_budget *budget) {
  const pw_path *path = &tracer->replayer.executor->path;
  pw_end end = path->outcome.end;
  const pw_outcome *outcome = &path->outcome;
  if (!pw_groups_would_keep(round->groups, path->entry, outcome)) return;
  if (tracer->fields.is_structured) {
    record_structured(round, tracer, input, budget);
    return;
  }
  pw_budget part = pw_budget_part(budget, PW_TUNED(simplify_input_seconds));
  if (pw_tracer_run(tracer, input, true, &part, PW_TUNED(inspection_effort))->end != end)
    pw_tracer_run(tracer, input, false, budget, PW_TUNED(inspection_effort));
  pw_inspect_path(round, tracer);
}

static void pass_on(pw_round *round, pw_tracer *tracer, pw_span input, pw_end seen) {
  pw_executor *executor = tracer->replayer.executor;
  pw_end end = executor->path.outcome.end;
  if (seen == PW_END_TIME && end == PW_END_RETURNED) return;
  if (round->target->runs_interpreted && (seen != PW_END_TIME || end != PW_END_EFFORT)) return;
  pw_search_leave_time(round->search, true);
  if (seen == PW_END_TIME && end == PW_END_EFFORT)
    pw_drafts_suspect(round->drafts, executor, UINT_MAX);
  else
    pw_drafts_add_unexplained(
        round->drafts,
        pw_failure_of_case(&tracer->fields, input, seen == PW_END_TIME ? PW_END_HANG : seen),
        end == PW_END_RETURNED || seen == PW_END_TIME);
}

void pw_inspect_case(pw_round *round, pw_tracer *tracer, pw_span input, pw_end seen,
                     const pw_budget *budget) {
  /* With no native runner, only the interpreter can describe a failure. */
  pw_budget longer = pw_budget_overtime(budget, INFINITY, PW_TUNED(simplify_input_seconds));
  if (round->target->runs_interpreted && pw_end_is_fault(seen)) budget = &longer;
  pw_end end = pw_tracer_run(tracer, input, false, budget, PW_TUNED(inspection_effort))->end;
  if (pw_end_is_fault(end)) {
    /* A structured seed that fails has been handed on already, and made simple. */
    if (seen != PW_END_NONE || !tracer->fields.is_structured)
      record_fault(round, tracer, input, budget);
    return;
  }
  pw_inspect_path(round, tracer);
  if (seen != PW_END_NONE) pass_on(round, tracer, input, seen);
  if (end != PW_END_TIME && !round->target->runs_interpreted) pw_tracer_learn_fields(tracer);
}

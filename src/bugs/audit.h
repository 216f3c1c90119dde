/* The audit of a complete search: random testing of pathwise itself.
 *
 * If every feasible path was run, no concrete input can fail in a new place or run an instruction
 * that the search did not. One that does shows a fault in the interpreter or the solver. */
#ifndef PW_BUGS_AUDIT_H
#define PW_BUGS_AUDIT_H

#include "bugs/bugs.h"
#include "bugs/sampler.h"

/* Audits each entry whose tally is complete, with a share of the search's effort. A disagreement is
 * a gap, and withdraws that; a failure that was met joins the result's groups. */
void pw_audit_run(const pw_target *target, const pw_inputs *inputs, const pw_bugs_options *options,
                  pw_sampler *sampler, uint64_t search_effort, const pw_budget *budget,
                  pw_bugs_result *result);

#endif

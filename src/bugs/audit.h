/* The audit of a complete search: random testing of pathwise itself.
 *
 * If every feasible path was run, no concrete input can fail in a new place or run an instruction
 * that the search did not. One that does shows a fault in the interpreter or the solver. */
#ifndef PW_BUGS_AUDIT_H
#define PW_BUGS_AUDIT_H

#include "bugs/round.h"

/* Audits each entry whose tally is complete, with a share of the round's effort. A disagreement is
 * a gap, and withdraws that; a failure that was met joins the round's groups. An entry that only
 * the depth cut is run on small inputs, and those that take long become suspects. */
void pw_audit_run(pw_round *round, const pw_budget *budget, pw_bugs_result *result);
/* Likewise if the search is complete, and a confirmed failure was found only by the fuzzer. */
void pw_audit_findings(const pw_bugs_options *options, pw_bugs_result *result);

#endif

/* Puts a fuzzer's cases to the interpreter, whose checks are exact, so that a failure which the
 * fuzzer has found is grouped, simplified and explained like any other. */
#ifndef PW_BUGS_INSPECTION_H
#define PW_BUGS_INSPECTION_H

#include "bugs/round.h"
#include "fuzz/tracer.h"

/* `seen` is how the runner saw the case end, or PW_END_NONE. A fault that the interpreter does not
 * meet is left for the real runtime to judge. */
void pw_inspect_case(pw_round *round, pw_tracer *tracer, pw_span input, pw_end seen,
                     const pw_budget *budget);
/* Records the fault that has ended the tracer's last path, if one has. */
void pw_inspect_path(pw_round *round, pw_tracer *tracer);
/* A witness with no path: only the case's inputs, and how it ended. */
pw_failure *pw_failure_of_case(const pw_fields *fields, pw_span input, pw_end end);

#endif

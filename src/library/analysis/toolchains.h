/* Checks this build's libraries, and tries each language's toolchain on a tiny program. */
#ifndef PW_LIBRARY_ANALYSIS_TOOLCHAINS_H
#define PW_LIBRARY_ANALYSIS_TOOLCHAINS_H

#include "base/budget.h"
#include "report/text/json.h"

/* The result of `pathwise doctor`, as a new document. */
json_t *pw_toolchains_check(const pw_budget *budget, bool *all_ready);

#endif

/* Sets up and runs `bugs`, which seeks the inputs that make a call fail, and writes its
 * reproducers. */
#ifndef PW_LIBRARY_ANALYSIS_BUGS_H
#define PW_LIBRARY_ANALYSIS_BUGS_H

#include "library/analysis/analysis.h"

/* A pw_analyser. */
bool pw_analyse_bugs(const pw_settings *settings, const pw_client *client, pw_error *error);

#endif

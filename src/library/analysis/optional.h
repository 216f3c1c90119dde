/* The analysis that a build may lack: without PHP, nothing of `output` is compiled. */
#ifndef PW_LIBRARY_ANALYSIS_OPTIONAL_H
#define PW_LIBRARY_ANALYSIS_OPTIONAL_H

#include "library/analysis/analysis.h"

/* A pw_analyser. It runs `output`, or says what to install for it. */
bool pw_analyse_output_if_built(const pw_settings *settings, const pw_client *client,
                                pw_error *error);

#endif

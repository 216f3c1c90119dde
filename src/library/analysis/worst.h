/* Sets up and runs `worst`, which seeks the slowest input of a size, and writes its reproducers. */
#ifndef PW_LIBRARY_ANALYSIS_WORST_H
#define PW_LIBRARY_ANALYSIS_WORST_H

#include "library/analysis/analysis.h"

/* A pw_analyser. */
bool pw_analyse_worst(const pw_settings *settings, const pw_client *client, pw_error *error);

#endif

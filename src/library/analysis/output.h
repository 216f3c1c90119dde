/* Sets up and runs `output`, which models the pages of a PHP application, and exports the models.
 */
#ifndef PW_LIBRARY_ANALYSIS_OUTPUT_H
#define PW_LIBRARY_ANALYSIS_OUTPUT_H

#include "library/analysis/analysis.h"

/* A pw_analyser. */
bool pw_analyse_output(const pw_settings *settings, const pw_client *client, pw_error *error);

#endif

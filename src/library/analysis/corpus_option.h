/* What `bugs` does with the folder of --corpus. */
#ifndef PW_LIBRARY_ANALYSIS_CORPUS_OPTION_H
#define PW_LIBRARY_ANALYSIS_CORPUS_OPTION_H

#include "library/analysis/settings.h"

/* Whether it is the one that --out would write, whether or not it exists yet. */
bool pw_corpus_option_is_in_out(const pw_settings *settings);
/* If so, or if the user asks, the analysis keeps it up to date. */
bool pw_corpus_option_is_updated(const pw_settings *settings);

#endif

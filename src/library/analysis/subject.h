/* The call that `worst` or `bugs` analyses: from the settings to a language, and on to an open
 * target. */
#ifndef PW_LIBRARY_ANALYSIS_SUBJECT_H
#define PW_LIBRARY_ANALYSIS_SUBJECT_H

#include "explore/call/sizes.h"
#include "library/analysis/analysis.h"

typedef struct pw_subject {
  pw_analysis *analysis;
  pw_target_request request;   /* the analyser adds its own part before it chooses a language */
  const pw_language *language; /* NULL if the settings bring a target */
  pw_language_options options; /* those of the settings, until the analyser changes them */
  pw_target *target;           /* NULL until it is open */
  double compile_seconds;
  pw_named_sizes sizes;
} pw_subject;

pw_subject pw_subject_start(pw_analysis *analysis);
/* Checks the files, and compiles nothing. */
bool pw_subject_choose_language(pw_subject *subject, pw_error *error);
/* Compiles the program. False on bad input. If the time runs out first, it is true with no target.
 */
bool pw_subject_open(pw_subject *subject, pw_error *error);
/* Adds to a result the named sizes, the missing symbols and the start-up, if there are any. */
void pw_subject_describe(const pw_subject *subject, json_t *document);
void pw_subject_free(pw_subject *subject);

#endif

/* The result of `pathwise bugs`. */
#ifndef PW_REPORT_DOCUMENT_BUGS_H
#define PW_REPORT_DOCUMENT_BUGS_H

#include "bugs/bugs.h"
#include "report/document/stop_reason.h"

/* What was asked. `language` and `call` may be NULL if the program never opened. */
typedef struct pw_bugs_question {
  const char *const *files;
  size_t file_count;
  const char *language, *call;
  const pw_bugs_options *options;
} pw_bugs_question;

/* A new document, which outlives the result and the target. */
json_t *pw_report_bugs(const pw_bugs_question *question, const pw_bugs_result *result);
/* The reason to give for a search with these pw_cut bits. */
pw_stop_reason pw_report_stop_reason(unsigned cuts);

#endif

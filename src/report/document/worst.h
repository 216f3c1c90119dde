/* The result of `pathwise worst`. */
#ifndef PW_REPORT_DOCUMENT_WORST_H
#define PW_REPORT_DOCUMENT_WORST_H

#include "report/text/json.h"
#include "worst/worst.h"

/* What was asked. `language`, `call` and `cost_unit` may be NULL if the program never opened. */
typedef struct pw_worst_question {
  const char *const *files;
  size_t file_count;
  const char *language, *call, *cost_unit;
  uint64_t size, seed;
  pw_growth max_growth;
  const json_t *baseline; /* an earlier result, whose loops are accepted; or NULL */
  bool has_gaps;          /* something was left out, so the limit cannot be said to be kept */
} pw_worst_question;

/* A new document, which outlives the result and the target. */
json_t *pw_report_worst(const pw_worst_question *question, const pw_worst_result *result);

#endif

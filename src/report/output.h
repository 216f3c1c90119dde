/* The result of `pathwise output`. */
#ifndef PW_REPORT_OUTPUT_H
#define PW_REPORT_OUTPUT_H

#include "lang/php/coverage.h"
#include "page/match.h"
#include "report/terminal.h"

typedef struct pw_output_result {
  const char *path, *root; /* as given; the folder that names of files are relative to */
  bool counts_all;
  const pw_php_survey *survey;
  const pw_php_coverage *coverage;
} pw_output_result;

/* A new document, which outlives the result. */
json_t *pw_report_output(const pw_output_result *result);
/* The document's `match` member: how the page in the file `name` compares with an entry's model. */
json_t *pw_report_match(const pw_page_match *match, const char *entry, const char *name,
                        const pw_text *page);
/* Renders such a document for a person: its match if it has one, else its coverage. Missing fields
 * are passed over. */
void pw_report_show_output(pw_terminal *out, const json_t *document);

#endif

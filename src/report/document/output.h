/* The result of `pathwise output`. */
#ifndef PW_REPORT_DOCUMENT_OUTPUT_H
#define PW_REPORT_DOCUMENT_OUTPUT_H

#include "lang/php/coverage.h"
#include "page/match.h"
#include "report/terminal/terminal.h"

typedef struct pw_output_result {
  const char *path; /* as given */
  bool counts_all, is_one_file, is_checked, is_interrupted;
  const pw_ledger *listing; /* from opening the program */
  const pw_php_analysis *survey;
  const pw_php_coverage *coverage;
} pw_output_result;

/* A new document, which outlives the result. */
json_t *pw_report_output(const pw_output_result *result);
/* Adds the result's gaps, bounds, assumptions and warnings to the ledger. */
void pw_report_output_notes(const pw_output_result *result, pw_ledger *ledger);
/* Adds the gap for a limit, if one was reached. `left` says what was left undone. */
void pw_report_limit(pw_limit limit, bool is_interrupted, const char *left, pw_ledger *ledger);
/* The document's `match` member: how the page in the file `name` compares with an entry's model. */
json_t *pw_report_match(const pw_page_match *match, const char *entry, const char *name,
                        const pw_text *page);
/* Renders such a document for a person: its match if it has one, else its coverage. Missing fields
 * are passed over. */
void pw_terminal_show_output(pw_terminal *out, const json_t *document);

#endif

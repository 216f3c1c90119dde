/* The result of `pathwise output`. */
#ifndef PW_REPORT_DOCUMENT_OUTPUT_H
#define PW_REPORT_DOCUMENT_OUTPUT_H

#include "output/result.h"
#include "report/terminal/terminal.h"

/* A new document, which outlives the result. Findings that are ignored, or are in `baseline`, which
 * may be NULL, are set aside. The ledger is the run's, and gets the notes that depend on that. */
json_t *pw_report_output(const pw_output_result *result, const json_t *baseline, pw_ledger *ledger,
                         double total_seconds);
/* Renders such a document for a person: its match if it has one, else its coverage. Missing fields
 * are passed over. */
void pw_terminal_show_output(pw_terminal *out, const json_t *document);

#endif

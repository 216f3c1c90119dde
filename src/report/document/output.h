/* The result of `pathwise output`. */
#ifndef PW_REPORT_DOCUMENT_OUTPUT_H
#define PW_REPORT_DOCUMENT_OUTPUT_H

#include "output/result.h"
#include "report/text/json.h"

/* A new document, which outlives the result. Findings that are ignored, or are in `baseline`, which
 * may be NULL, are set aside. The ledger is the run's, and gets the notes that depend on that. */
json_t *pw_report_output(const pw_output_result *result, const json_t *baseline, pw_ledger *ledger);

#endif

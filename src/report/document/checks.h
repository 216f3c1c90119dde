/* The part of the result of `pathwise output` that --check adds. */
#ifndef PW_REPORT_DOCUMENT_CHECKS_H
#define PW_REPORT_DOCUMENT_CHECKS_H

#include "output/result.h"
#include "report/text/json.h"

/* Sets `checks`, and sorts the findings into `findings`, `unconfirmed`, `possible` and `undecided`,
 * or sets them aside as pw_report_output says. */
void pw_report_checks(json_t *document, const pw_output_result *result, const json_t *baseline,
                      pw_ledger *ledger);

#endif

/* The part of the result of `pathwise output` that --check adds. */
#ifndef PW_REPORT_DOCUMENT_CHECKS_H
#define PW_REPORT_DOCUMENT_CHECKS_H

#include "base/ledger.h"
#include "page/check/check.h"
#include "report/terminal/terminal.h"

/* Sets `checks`, and sorts the findings into `findings`, `unconfirmed`, `possible` and `undecided`.
 */
void pw_report_checks(json_t *document, const pw_check_options *options,
                      const pw_check_findings *findings);
/* Adds the gaps of one page, but for a limit of time or memory. */
void pw_report_page_gaps(const pw_check_caveats *caveats, const char *entry, pw_ledger *ledger);
/* Adds all other notes, from the caveats of all pages and the document after its triage. */
void pw_report_check_notes(const json_t *document, const pw_check_options *options,
                           const pw_check_caveats *caveats, pw_ledger *ledger);
/* Renders those fields for a person, if the document has `checks`. */
void pw_terminal_show_checks(pw_terminal *out, const json_t *document);

#endif

/* The part of the result of `pathwise output` that --check adds. */
#ifndef PW_REPORT_CHECKS_H
#define PW_REPORT_CHECKS_H

#include "page/check/check.h"
#include "report/terminal.h"

/* Sets `checks`, and sorts the findings into `findings`, `unconfirmed` and `possible`. */
void pw_report_checks(json_t *document, const pw_check_options *options,
                      const pw_check_findings *findings);
/* Renders those fields for a person, if the document has `checks`. */
void pw_report_show_checks(pw_terminal *out, const json_t *document);

#endif

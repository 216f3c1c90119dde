/* A result as a SARIF 2.1.0 log, which code hosts and editors show beside the source. */
#ifndef PW_REPORT_SARIF_H
#define PW_REPORT_SARIF_H

#include "report/text/json.h"

/* Appends the log. Files below the working folder are named relative to it. */
void pw_sarif_write(const json_t *document, pw_text *text);

#endif

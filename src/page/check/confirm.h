/* Replays the requests of xss findings with php-cgi, and looks at where their markers land.
 *
 * The application runs in a scratch copy without links, with no php.ini, no database or network
 * extension, no network, process or mail function, and open_basedir set to the copy. */
#ifndef PW_PAGE_CHECK_CONFIRM_H
#define PW_PAGE_CHECK_CONFIRM_H

#include "page/check/check.h"

/* False, with advice, if there is no php-cgi. */
bool pw_check_can_confirm(pw_error *error);
/* Sets `replay` in each xss finding. Entries are relative to `root`. If `is_one_file`, nothing
 * but the entry point is copied. False if the copy cannot be made; they are then all untried. */
bool pw_check_confirm(pw_check_findings *findings, const char *root, bool is_one_file,
                      const pw_budget *budget, pw_error *error);
/* Appends a channel's parameters in URL encoding, with `separator` between them. */
void pw_check_encode(const pw_check_finding *finding, pw_check_channel channel,
                     const char *separator, pw_text *text);

#endif

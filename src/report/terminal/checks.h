/* The findings of `pathwise output --check`, as text for a person. */
#ifndef PW_REPORT_TERMINAL_CHECKS_H
#define PW_REPORT_TERMINAL_CHECKS_H

#include "report/terminal/terminal.h"

/* Members that the document lacks are passed over. */
void pw_terminal_show_checks(pw_terminal *out, const json_t *document);

#endif

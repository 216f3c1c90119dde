/* A result of `pathwise bugs`, as text for a person. */
#ifndef PW_REPORT_TERMINAL_BUGS_H
#define PW_REPORT_TERMINAL_BUGS_H

#include "report/terminal/terminal.h"

/* Members that the document lacks are passed over. */
void pw_terminal_show_bugs(pw_terminal *out, const json_t *document);

#endif

/* The whole text report of a result of any analysis. */
#ifndef PW_REPORT_TERMINAL_RESULT_H
#define PW_REPORT_TERMINAL_RESULT_H

#include "report/terminal/terminal.h"

/* Shows what the document's command found, and then the gaps, bounds and assumptions. */
void pw_terminal_show_result(pw_terminal *out, const json_t *document);

#endif

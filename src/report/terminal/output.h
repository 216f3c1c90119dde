/* The coverage or the match of `pathwise output`, as text for a person. */
#ifndef PW_REPORT_TERMINAL_OUTPUT_H
#define PW_REPORT_TERMINAL_OUTPUT_H

#include "report/terminal/terminal.h"

/* Members that the document lacks are passed over. */
void pw_terminal_show_output(pw_terminal *out, const json_t *document);

#endif

/* The parts of the text report that the findings of all commands share. */
#ifndef PW_REPORT_TERMINAL_FINDING_H
#define PW_REPORT_TERMINAL_FINDING_H

#include "report/terminal/terminal.h"

/* The object's `file` and `line` as "file:line". The string lasts as long as the terminal. */
const char *pw_terminal_place(pw_terminal *out, const json_t *place);
/* Adds a row that counts the findings which a baseline or a comment has set aside, if any. */
void pw_terminal_show_set_aside(pw_terminal *out, const json_t *document);

#endif

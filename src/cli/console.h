/* Standard output, standard error and exit statuses. */
#ifndef PW_CLI_CONSOLE_H
#define PW_CLI_CONSOLE_H

#include "report/terminal/terminal.h"

typedef enum pw_exit {
  PW_EXIT_DONE = 0,
  PW_EXIT_FINDINGS = 1,
  PW_EXIT_BAD_INPUT = 2,
  PW_EXIT_NO_ANSWER = 3
} pw_exit;

/* An empty terminal, in colour if the stream is one that wants it. */
pw_terminal pw_console_open(int stream);
/* Writes to standard output. A reader that has gone, as `head` does, is not a failure. */
bool pw_console_print(const pw_text *text, pw_error *error);
/* Prints "label: message" on standard error. */
void pw_console_say(pw_terminal_style style, const char *label, const char *message);
/* Prints the error, and returns PW_EXIT_BAD_INPUT. */
pw_exit pw_console_refuse(const pw_error *error);

/* Replaces the progress line, if standard error is a terminal; NULL clears it. */
void pw_console_progress(const char *activity, double seconds);

#endif

/* Text for a person: labelled rows, with colour if it is wanted. Nothing is printed here. */
#ifndef PW_REPORT_TERMINAL_TERMINAL_H
#define PW_REPORT_TERMINAL_TERMINAL_H

#include "report/text/json.h"

/* A new one has only `colour` set. */
typedef struct pw_terminal {
  bool colour;
  pw_text text;
  pw_arena phrases;
} pw_terminal;

typedef enum pw_terminal_style {
  PW_TERMINAL_PLAIN,
  PW_TERMINAL_STRONG,
  PW_TERMINAL_FAINT,
  PW_TERMINAL_LABEL,
  PW_TERMINAL_WARNING,
  PW_TERMINAL_ERROR
} pw_terminal_style;

/* Adds to the current line. Control characters, newlines too, are shown as escapes. */
void pw_terminal_put(pw_terminal *terminal, pw_terminal_style style, const char *format, ...)
    PW_PRINTF(3, 4);
void pw_terminal_end_line(pw_terminal *terminal);
/* Ends the current line, if any, and starts a row. An empty label continues the row above. */
void pw_terminal_row(pw_terminal *terminal, const char *label);
/* Adds "label: message" and a newline. The message keeps its own lines and tabs. */
void pw_terminal_message(pw_terminal *terminal, pw_terminal_style style, const char *label,
                         const char *message);
/* A whole number with its thousands marked, or in powers of ten if it is too long to read. The
 * string lasts as long as the terminal. */
const char *pw_terminal_count(pw_terminal *terminal, double number);
/* The ending of a regular noun after this number. */
static inline const char *pw_terminal_plural(double count) { return count == 1 ? "" : "s"; }
/* Shows a result's `inputs` briefly: on one row with this separator, or on a row each for NULL. */
void pw_terminal_inputs(pw_terminal *terminal, const char *label, json_t *inputs,
                        const json_t *shapes, const char *separator);
void pw_terminal_free(pw_terminal *terminal);

#endif

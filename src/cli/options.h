/* The command line's options. One table holds each one's name, commands, default, range and help.
 */
#ifndef PW_CLI_OPTIONS_H
#define PW_CLI_OPTIONS_H

#include "base/text.h"
#include "library/analysis/settings.h"

/* Strings point into the arguments or the arena. What is neither given nor has a default is 0. */
typedef struct pw_cli_options {
  pw_settings settings; /* its budget starts when the options are read, and Ctrl-C ends it */
  const char *json, *html, *sarif, *fail_on;
  double timeout;
  uint64_t memory;
  bool help;
  pw_arena arena;
} pw_cli_options;

/* Reads the NULL-terminated arguments that follow the command's name. Either way the caller frees
 * the options. */
bool pw_options_parse(const char *command, char *const *arguments, pw_cli_options *options,
                      pw_error *error);
void pw_options_free(pw_cli_options *options);
/* Appends a line of help for each of the command's options. */
void pw_options_describe(const char *command, pw_text *help);

#endif

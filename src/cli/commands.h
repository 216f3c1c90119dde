/* The commands. Each is defined in a file of its own and listed in main.c. */
#ifndef PW_CLI_COMMANDS_H
#define PW_CLI_COMMANDS_H

#include "cli/console.h"
#include "cli/options.h"

typedef struct pw_cli_command {
  const char *name, *operands, *summary;
  const char *details; /* what its help says after the options */
  pw_exit (*run)(const pw_cli_options *options);
} pw_cli_command;

extern const pw_cli_command pw_cli_worst, pw_cli_bugs, pw_cli_output, pw_cli_report, pw_cli_doctor;

#endif

/* Runs a command under the supervisor (library/supervisor/supervisor.h), and prints what is left of
 * one that did not finish. */
#ifndef PW_CLI_SUPERVISED_H
#define PW_CLI_SUPERVISED_H

#include "cli/commands.h"

/* Returns only in the child; the parent exits as the child did. A command without --timeout, or
 * under a debugger, runs in this process alone. */
pw_exit pw_supervised_run(const pw_cli_command *command, const pw_cli_options *options);

#endif

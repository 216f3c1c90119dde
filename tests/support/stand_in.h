/* Running pathwise with shell scripts in place of the programs that it starts. */
#ifndef PW_TESTS_SUPPORT_STAND_IN_H
#define PW_TESTS_SUPPORT_STAND_IN_H

#include "support/command.h"

/* Puts a script in place of `name`, such as clang or erl. In it, `real "$@"` runs the true program,
 * $COMMAND is the process that the user started, and `hang` never returns and leaves a daemon. */
void stand_in_write(scratch *files, const char *name, const char *script);

/* For clang: compile as usual, and go on only when asked to link the native program. */
#define AT_LINK "case \"$*\" in *driver.o*) ;; *) real \"$@\"; exit ;; esac\n"

/* Runs `before` in a shell, which then becomes pathwise. `status` is 128 more than a signal that
 * ends it. Fails the test if a temporary file or a process of a stand-in is left. */
printed stand_in_run(scratch *files, const char *before, int status, const char *const *arguments);
#define GUARDED(files, before, status, ...)                                                        \
  stand_in_run(files, before, status, (const char *const[]){__VA_ARGS__, NULL})

#endif

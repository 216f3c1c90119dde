/* Child processes: started from an argument vector, never through a shell, and never left behind.
 */
#ifndef PW_BASE_OS_PROCESS_H
#define PW_BASE_OS_PROCESS_H

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/text.h"

#define PW_PROCESS_OUTPUT_LIMIT ((size_t)128 << 20)

typedef struct pw_command {
  const char *const *arguments; /* NULL-terminated; the first is looked up on PATH */
  const char *const *variables; /* "NAME=value" added to the environment; NULL-terminated or NULL */
  const char *folder;           /* working folder, or NULL for ours */
  const void *input;            /* standard input; empty if NULL */
  size_t input_size;
  size_t memory;           /* limit on the child's data in bytes, or 0 */
  bool reserves_addresses; /* it maps far more than it uses, so it inherits no soft limit on that */
  size_t stack;            /* the child's stack size in bytes, or 0 for the default */
} pw_command;

typedef struct pw_completion {
  int status;     /* the exit status, or -1 if it did not exit by itself */
  int signal;     /* the signal that ended it, or 0 */
  bool timed_out; /* we ended it because the budget's time ran out */
  bool too_large; /* or because it and its descendants passed the budget's memory */
  bool truncated; /* it wrote more than PW_PROCESS_OUTPUT_LIMIT to a stream; the rest is lost */
  double seconds;
  pw_text output, errors;
} pw_completion;

/* Runs the command to its end or the budget's. False only if it could not be started.
 * Either way the caller releases `completion`. */
bool pw_process_run(const pw_command *command, const pw_budget *budget, pw_completion *completion,
                    pw_error *error);
/* How it ended, to follow its name in a message: "ended with signal 11 (Segmentation fault)". */
pw_error pw_process_ending(const pw_completion *completion);
void pw_process_release(pw_completion *completion);
/* The path of the first program of this name on PATH, which the caller frees; or NULL. */
char *pw_process_find(const char *name);

#endif

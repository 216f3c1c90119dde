/* A long-lived child process that answers requests.
 *
 * It reads requests from its descriptor 3 and writes replies to 4, each after its length in four
 * bytes, most significant first. What it prints is therefore never taken for a reply. It must end
 * by itself when descriptor 3 closes, which is how it learns that this process has gone. */
#ifndef PW_BASE_OS_COPROCESS_H
#define PW_BASE_OS_COPROCESS_H

#include "base/os/process.h"

typedef struct pw_coprocess pw_coprocess;

/* The command's input is not used. NULL on failure. */
pw_coprocess *pw_coprocess_start(const pw_command *command, pw_error *error);
/* Replaces `reply` with the answer. If the child ends first, or passes the budget, the error
 * says how, with its last words; it is then dead, and can only be freed. One thread at a time. */
bool pw_coprocess_ask(pw_coprocess *child, const pw_text *request, const pw_budget *budget,
                      pw_text *reply, pw_error *error);
/* Kills it. NULL is allowed. */
void pw_coprocess_free(pw_coprocess *child);

#endif

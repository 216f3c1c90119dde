/* Runs a request in child processes, so that nothing that it does can reach the host.
 *
 * The host forks a supervisor, which drops the host's descriptors, signal handlers and locale, and
 * then forks the analysis. The answer comes back on a socket, so the host's treatment of SIGCHLD
 * does not matter. The host only waits, and passes on a cancellation. */
#ifndef PW_LIBRARY_ISOLATED_H
#define PW_LIBRARY_ISOLATED_H

#include "library/request.h"

/* The result as JSON, to free(); or NULL. No process or temporary file is left. */
char *pw_isolated_run(pw_request *request, pw_error *error);

#endif

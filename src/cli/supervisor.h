/* The last guard of --timeout, --memory and Ctrl-C.
 *
 * An analysis stops by polling its budget, and then reports what it has found. But code of others,
 * such as Z3 or LLVM, may not return, or may crash. So a command runs in a child process, and its
 * parent ends it if it overstays, delivers the result that it last saved, and removes its processes
 * and temporary files. */
#ifndef PW_CLI_SUPERVISOR_H
#define PW_CLI_SUPERVISOR_H

#include "cli/console.h"

/* Called in the parent with the saved result of a child that did not finish, and why. Returns the
 * exit status. */
typedef pw_exit pw_salvager(const void *context, json_t *document, const char *reason);

/* Returns only in the child; the parent ends as the child did. Call it before any thread starts.
 * Under a debugger, or if there can be no child, the caller goes on unsupervised. */
void pw_supervisor_start(const pw_budget *budget, pw_salvager *salvage, const void *context);
/* Stores a provisional result, in place of the last. One thread at a time may call it. */
void pw_supervisor_save(const json_t *document);
/* The result is ready. No limit applies to writing it, since its reader may be slow. */
void pw_supervisor_lift_limits(void);
/* The result has been written, so the provisional one must not replace it. */
void pw_supervisor_discard(void);

#endif

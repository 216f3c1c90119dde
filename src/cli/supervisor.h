/* The last guard of --timeout, --memory and Ctrl-C.
 *
 * An analysis stops by polling its budget, and then reports what it has found. But code of others,
 * such as Z3 or LLVM, may not return, or may crash. So a command runs in a child process, and its
 * parent ends it if it overstays, says why, and removes its processes and temporary files. */
#ifndef PW_CLI_SUPERVISOR_H
#define PW_CLI_SUPERVISOR_H

#include "base/budget.h"

/* Returns only in the child; the parent ends as the child did. Call it before any thread starts.
 * Under a debugger, or if there can be no child, the caller goes on unsupervised. */
void pw_supervisor_start(const pw_budget *budget);
/* The result is ready. No limit applies to writing it, since its reader may be slow. */
void pw_supervisor_lift_limits(void);

#endif

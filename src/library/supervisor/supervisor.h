/* A watchdog process: the last guard of the limits on time and memory.
 *
 * An analysis stops by polling its budget, and then reports what it has found. But a library such
 * as LLVM may not return, and anything may crash. So the analysis runs in a child process and saves
 * a provisional result as it goes. Its parent kills it if it passes a limit, recovers that result,
 * and removes its processes and temporary files.
 *
 * The parent adopts and kills orphans, so it must be a process of pathwise's own (own_process.h).
 */
#ifndef PW_LIBRARY_SUPERVISOR_SUPERVISOR_H
#define PW_LIBRARY_SUPERVISOR_SUPERVISOR_H

#include "base/budget.h"
#include "report/text/json.h"

#define PW_OUT_OF_MEMORY_MESSAGE                                                                   \
  "the system has no more memory; try a smaller size or a lower --memory"

typedef struct pw_supervision {
  pw_budget budget;
  double grace; /* seconds that the child may go on for after the deadline or an interrupt */
  /* A socket to whoever wants the result, or -1. A byte on it interrupts the child, and its closing
   * kills the child. */
  int client;
} pw_supervision;

/* How the child ended. */
typedef struct pw_supervisor_report {
  bool has_answered; /* it called pw_supervisor_release */
  bool has_finished; /* and then exited, with `status` */
  int status;
  /* The rest is for a child that did not finish. */
  pw_error reason;
  json_t *salvaged; /* the last saved result, with the reason as a gap; or NULL. The caller's. */
  /* The signal that the parent should end by, or 0: a second interrupt, or the one that ended a
   * child which left no result. */
  int signal;
} pw_supervisor_report;

typedef enum pw_supervisor_role {
  PW_SUPERVISOR_CHILD,
  PW_SUPERVISOR_PARENT,
  PW_SUPERVISOR_NONE /* there could be no child, and the report's reason says why */
} pw_supervisor_role;

/* Forks. It returns at once in the child, and in the parent when the child has ended and all is
 * cleaned up. Call it before any thread starts. */
pw_supervisor_role pw_supervisor_fork(const pw_supervision *plan, pw_supervisor_report *report);

/* The rest is for the child. In any other process it does nothing. */

bool pw_supervisor_is_watching(void);
/* Stores a provisional result, in place of the last. One thread at a time may call it. */
void pw_supervisor_save(const json_t *document);
/* While the program is being opened, the child gets little grace. */
void pw_supervisor_set_opening(bool is_opening);
/* The result is ready. No limit applies to writing it, since its reader may be slow. */
void pw_supervisor_lift_limits(void);
/* The child has given its own answer, so the provisional result must not replace it. */
void pw_supervisor_release(void);

#endif

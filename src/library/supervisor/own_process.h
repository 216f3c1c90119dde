/* Settings of a whole process, for the processes that are pathwise's own: the command, and those
 * that the library forks. None of this may be done to a host of the library. */
#ifndef PW_LIBRARY_SUPERVISOR_OWN_PROCESS_H
#define PW_LIBRARY_SUPERVISOR_OWN_PROCESS_H

#include <stdatomic.h>

/* Makes Jansson and GMP allocate through base/memory.h, and sets the signals that an analysis
 * relies on: a write that fails returns an error, and children can be waited for. */
void pw_own_process_prepare(void);
/* From now on Ctrl-C, SIGTERM and SIGHUP set a flag in place of ending the process. */
void pw_own_process_catch_interrupts(void);
/* That flag, for a budget. */
const atomic_int *pw_own_process_interrupted(void);
/* Clears the flag, and returns the signal that had set it, or 0. */
int pw_own_process_take_interrupt(void);

#endif

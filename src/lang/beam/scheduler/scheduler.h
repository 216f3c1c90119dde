/* The scheduling policy: round robin, with one schedule for each path. A process runs until it
 * waits or has used up its quantum, and the others follow in the order in which they became
 * ready.
 *
 * A path that has a history chooses its schedule by steps.h instead. */
#ifndef PW_LANG_BEAM_SCHEDULER_SCHEDULER_H
#define PW_LANG_BEAM_SCHEDULER_SCHEDULER_H

#include "lang/beam/machine/vm.h"

/* The process to run now, after the running one has waited, exited, or used up its quantum (it may
 * be chosen again). NULL if none will ever run: the first process's call gives
 * PW_BEAM_ENDING_DEADLOCK. Not called for a used-up quantum while `beam->system` is NULL. */
pw_beam_coroutine *pw_beam_schedule(pw_beam *beam);
/* Whether the call under analysis is in progress, and no other process or timer can act unless the
 * running process makes it. Only if there is a system. */
bool pw_beam_runs_alone(const pw_beam *beam);

#endif

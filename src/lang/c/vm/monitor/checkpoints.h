/* Copies of the machine between two instructions, from which the search for faults starts later
 * paths. One is made only where running up to it takes longer than copying it. */
#ifndef PW_LANG_C_VM_MONITOR_CHECKPOINTS_H
#define PW_LANG_C_VM_MONITOR_CHECKPOINTS_H

#include "lang/c/vm/core/machine.h"

/* At the start of a path: restores the latest copy that lies on it. False if none does. */
bool pw_c_resume(pw_c_machine *machine);
/* Comes before a general handler, once the path's position has reached `checkpoints.due`. */
void pw_c_consider_checkpoint(pw_c_machine *machine);
void pw_c_free_checkpoints(pw_c_machine *machine);

#endif

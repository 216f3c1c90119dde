/* Copies of the machine between two instructions, from which the search for faults starts later
 * paths. One is made only where running up to it takes longer than copying it. */
#ifndef PW_LANG_C_VM_MONITOR_CHECKPOINTS_H
#define PW_LANG_C_VM_MONITOR_CHECKPOINTS_H

#include "lang/c/vm/core/machine.h"

/* For the start of a path. Takes up the latest copy that the path passes; false if there is none.
 */
bool pw_c_resume(pw_c_machine *machine);
/* Comes before a general handler, once the path's position has reached `checkpoints.due`. */
void pw_c_consider_checkpoint(pw_c_machine *machine);
void pw_c_free_checkpoints(pw_c_machine *machine);

#endif

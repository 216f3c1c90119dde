/* Hashes the live concrete state, so that the search can postpone a path that comes to a state it
 * has seen.
 *
 * All terms hash alike, but for the constant that has been added to one in a register. */
#ifndef PW_LANG_C_VM_MONITOR_STATE_HASH_H
#define PW_LANG_C_VM_MONITOR_STATE_HASH_H

#include "lang/c/vm/core/machine.h"

/* Tells a path that wants it the state, before the instruction in hand asks a question. */
bool pw_c_report_state(pw_c_machine *machine);

#endif

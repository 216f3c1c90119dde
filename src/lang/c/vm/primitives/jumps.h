/* setjmp and longjmp. A function that calls setjmp keeps its variables in memory (see
 * load/prune.c), so going back to it needs no registers restored. */
#ifndef PW_LANG_C_VM_PRIMITIVES_JUMPS_H
#define PW_LANG_C_VM_PRIMITIVES_JUMPS_H

#include "lang/c/vm/core/machine.h"

void pw_c_run_setjmp(pw_c_machine *machine, const pw_c_slot *arguments);
/* Leaves the machine in the frame that called setjmp. */
void pw_c_run_longjmp(pw_c_machine *machine, const pw_c_slot *arguments);

#endif

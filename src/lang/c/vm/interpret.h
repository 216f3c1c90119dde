/* The interpreter's loop: threaded dispatch over the fast paths. All else is left to the general
 * handlers, for which the loop's variables are written back to the machine. */
#ifndef PW_LANG_C_VM_INTERPRET_H
#define PW_LANG_C_VM_INTERPRET_H

#include "lang/c/vm/core/machine.h"

/* Runs from the machine's `next` until the path ends. */
void pw_c_interpret(pw_c_machine *machine);

#endif

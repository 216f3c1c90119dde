/* Breakpoints in a machine's own copy of the code, which cost nothing where they are not set.
 *
 * For coverage, each instruction of the user's is a PW_C_UNCOVERED trap until it has run once.
 * Cycle detection has one more trap, on the instruction at which it copied the state. */
#ifndef PW_LANG_C_VM_CORE_TRAPS_H
#define PW_LANG_C_VM_CORE_TRAPS_H

#include "lang/c/vm/core/machine.h"

/* The copy, which is made at the first call. */
const pw_c_instruction *pw_c_own_code(pw_c_machine *machine);
/* Puts the real instruction back, and has it run next. */
void pw_c_do_uncovered(pw_c_machine *machine, const pw_c_instruction *at);
/* Sets the trap on the instruction in hand. */
void pw_c_set_cycle_trap(pw_c_machine *machine);
void pw_c_clear_cycle_trap(pw_c_machine *machine);

#endif

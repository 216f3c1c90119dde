/* Puts the end of a path into words: the message with its numbers, the remarks, and the stack. The
 * numbers may be terms, which get values only once an input has been chosen. */
#ifndef PW_LANG_C_VM_EXPLAIN_H
#define PW_LANG_C_VM_EXPLAIN_H

#include "lang/c/vm/core/machine.h"

/* As `explain` of pw_target. */
void pw_c_machine_explain(pw_c_machine *machine, pw_path *path, pw_witness *witness);

#endif

/* Case splitting: a term that can have only a few values becomes a path for each, on which all that
 * depends on it is concrete. */
#ifndef PW_LANG_C_VM_CORE_CASE_SPLIT_H
#define PW_LANG_C_VM_CORE_CASE_SPLIT_H

#include "lang/c/vm/core/machine.h"

/* If the term is computed from nothing but a few conditions, as `x + (key == 'r')` is, and from at
 * least `fewest`, branches on each of them. */
void pw_c_split_cases(pw_c_machine *machine, pw_term term, unsigned fewest);
/* Makes a path for each of the pointers that a register's term chooses among. */
void pw_c_choose_pointer(pw_c_machine *machine, pw_c_slot *pointer);

#endif

/* Case splitting: a term that can have only a few values becomes a path for each, on which all that
 * depends on it is concrete. */
#ifndef PW_LANG_C_VM_CORE_CASE_SPLIT_H
#define PW_LANG_C_VM_CORE_CASE_SPLIT_H

#include "lang/c/vm/core/machine.h"

/* If the term is computed from nothing but a few conditions, as `x + (key == 'r')` is, and from at
 * least `fewest`, branches on each of them. */
void pw_c_split_cases(pw_c_machine *machine, pw_term term, unsigned fewest);
/* Makes a path for each value of a shift's count that comes from a table. A decoder of prefix codes
 * then reads each code at a known position, from the two or three bytes that hold it. */
void pw_c_split_shift_count(pw_c_machine *machine, pw_c_slot *count, pw_sort sort);
/* Makes a path for each of the pointers that a register's term chooses among. */
void pw_c_choose_pointer(pw_c_machine *machine, pw_c_slot *pointer);

#endif

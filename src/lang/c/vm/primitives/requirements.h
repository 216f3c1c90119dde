/* The primitives with which the libc states what it requires of its arguments, as
 * runtime/c/libc/libc.h declares them. Only a search for faults has calls of them. */
#ifndef PW_LANG_C_VM_PRIMITIVES_REQUIREMENTS_H
#define PW_LANG_C_VM_PRIMITIVES_REQUIREMENTS_H

#include "lang/c/vm/core/machine.h"

void pw_c_require_range(pw_c_machine *machine, const pw_c_slot *arguments, bool writes);
void pw_c_require_apart(pw_c_machine *machine, const pw_c_slot *arguments);
void pw_c_require_character(pw_c_machine *machine, const pw_c_slot *arguments);

#endif

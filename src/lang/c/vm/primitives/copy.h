/* The primitives memcpy, memmove and memset. */
#ifndef PW_LANG_C_VM_PRIMITIVES_COPY_H
#define PW_LANG_C_VM_PRIMITIVES_COPY_H

#include "lang/c/vm/core/machine.h"

void pw_c_run_copy(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result,
                   bool may_overlap);
void pw_c_run_memset(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);

#endif

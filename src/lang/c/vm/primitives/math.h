/* libm: a term for the few functions that have one, and otherwise the host's own function on
 * concretized arguments. */
#ifndef PW_LANG_C_VM_PRIMITIVES_MATH_H
#define PW_LANG_C_VM_PRIMITIVES_MATH_H

#include "lang/c/vm/core/machine.h"

void pw_c_run_math(pw_c_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                   pw_c_slot *result);

#endif

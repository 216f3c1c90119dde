/* The primitives that report undefined behaviour which compiled code has checked for itself. */
#ifndef PW_LANG_C_VM_PRIMITIVES_UBSAN_H
#define PW_LANG_C_VM_PRIMITIVES_UBSAN_H

#include "lang/c/vm/core/machine.h"

/* Ends the path, given the arguments of a handler of UndefinedBehaviorSanitizer. */
void pw_c_fail_check(pw_c_machine *machine, pw_end fault, const pw_c_slot *arguments);
/* The check that passes/poison.h adds. */
void pw_c_check_poison(pw_c_machine *machine, const pw_c_slot *arguments);

#endif

/* Runs a primitive by the handler of its family. abi/primitives.h lists them. */
#ifndef PW_LANG_C_VM_PRIMITIVES_DISPATCH_H
#define PW_LANG_C_VM_PRIMITIVES_DISPATCH_H

#include "lang/c/vm/core/machine.h"

/* `result` has room for a wide scalar, and is 0 beforehand. */
void pw_c_run_primitive(pw_c_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                        pw_c_slot *result);

#endif

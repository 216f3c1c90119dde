/* Walks the registers that the rest of a path may still read. Each function's liveness is computed
 * when it is first needed. */
#ifndef PW_LANG_C_VM_CORE_LIVE_REGISTERS_H
#define PW_LANG_C_VM_CORE_LIVE_REGISTERS_H

#include "lang/c/vm/core/machine.h"

typedef bool pw_c_register_visitor(void *context, pw_c_slot *slot);

/* Shows `visit` the number of each frame's instruction, and then its live registers, for so many of
 * the innermost frames. False if `visit` gave false, or a function is too large to analyse. */
bool pw_c_visit_registers(pw_c_machine *machine, size_t frames, pw_c_register_visitor *visit,
                          void *context);
void pw_c_free_liveness(pw_c_machine *machine);

#endif

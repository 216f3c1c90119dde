/* Accesses at one offset, to bytes that are up to date, as primitives and the functions of
 * contents.h need them. */
#ifndef PW_LANG_C_VM_MEMORY_CONCRETE_H
#define PW_LANG_C_VM_MEMORY_CONCRETE_H

#include "lang/c/vm/core/machine.h"

/* Concretizes the index, and flushes the object's updates. */
bool pw_c_concretize_access(pw_c_machine *machine, pw_c_access *access);
/* Checks an access of `size` bytes through the pointer, and concretizes it. */
bool pw_c_resolve_pointer(pw_c_machine *machine, const pw_c_slot *pointer, uint64_t size,
                          const char *verb, pw_c_access *access);

#endif

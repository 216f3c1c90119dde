/* Shadow memory: which bits of an object have been written. Each access is in bounds and has been
 * concretized. */
#ifndef PW_LANG_C_VM_MEMORY_SHADOW_H
#define PW_LANG_C_VM_MEMORY_SHADOW_H

#include "lang/c/vm/core/machine.h"

bool pw_c_is_written(const pw_c_object *object, uint32_t offset, uint32_t size);
/* Each comes after the bytes themselves have been written. */
void pw_c_note_written(pw_c_machine *machine, const pw_c_access *access, uint32_t size);
void pw_c_store_mask(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                     const pw_c_slot *value);
void pw_c_copy_written(pw_c_machine *machine, const pw_c_access *to, const pw_c_access *from,
                       uint32_t size);

#endif

/* Which bits were never written, as MemorySanitizer tracks them, in the search for faults.
 *
 * Such bits hold some value like any other, and may be copied and computed with. Beside a value
 * goes its mask, a term with a 1 for each of them. A mask may be narrower than its value, and is
 * then sign-extended, so PW_TRUE stands for all bits. It is a fault for one to decide a branch, an
 * address, a divisor or what a primitive does. Optimised functions see no masks. */
#ifndef PW_LANG_C_VM_MEMORY_SHADOW_H
#define PW_LANG_C_VM_MEMORY_SHADOW_H

#include "lang/c/vm/core/machine.h"

/* ---- masks.c: registers ---- */

/* Checks the operands that must have been written, runs the handler, and gives its result a mask.
 */
void pw_c_run_with_masks(pw_machine *machine, const pw_c_instruction *at, pw_c_handler *handler);
/* Checks a primitive's arguments, and returns the mask of its result. */
pw_term pw_c_check_arguments(pw_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                             uint32_t count);

/* ---- written.c: memory. Accesses are in bounds, and pinned unless they are loaded. ---- */

bool pw_c_is_written(const pw_c_object *object, uint32_t offset, uint32_t size);
/* The mask of what a load has read. */
pw_term pw_c_load_mask(pw_machine *machine, const pw_c_instruction *at, const pw_c_access *access);
/* Each comes after the bytes themselves have been written. */
void pw_c_note_written(pw_machine *machine, const pw_c_access *access, uint32_t size);
void pw_c_store_mask(pw_machine *machine, const pw_c_access *access, pw_sort sort,
                     const pw_c_slot *value);
void pw_c_copy_written(pw_machine *machine, const pw_c_access *to, const pw_c_access *from,
                       uint32_t size);

#endif

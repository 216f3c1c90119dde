/* Shadow propagation, as in MemorySanitizer: how the bits that were never written pass from
 * operands to results.
 *
 * Such bits hold some value like any other, and may be copied and computed with. Beside a value
 * goes its mask, a term with a 1 for each of them. A mask may be narrower than its value, and is
 * then sign-extended, so PW_TRUE stands for all bits. It is a fault for one to decide a branch, an
 * address, a divisor or what a primitive does. Optimised functions see no masks.
 *
 * Bitwise operators, shifts, conversions of integers and comparisons are exact. Arithmetic ignores
 * carries, as does MemorySanitizer, which has to confirm the fault. */
#ifndef PW_LANG_C_VM_INSTRUCTIONS_MASKS_H
#define PW_LANG_C_VM_INSTRUCTIONS_MASKS_H

#include "lang/c/vm/instructions/handlers.h"

/* Checks the operands that must have been written, runs the handler, and gives its result a mask.
 */
void pw_c_run_with_masks(pw_c_machine *machine, const pw_c_instruction *at, pw_c_handler *handler);
/* Checks a primitive's arguments, and returns the mask of its result. */
pw_term pw_c_check_arguments(pw_c_machine *machine, pw_c_builtin builtin,
                             const pw_c_slot *arguments, uint32_t count);

#endif

/* Appends instructions to the program, and gives out the registers of the function being lowered.
 */
#ifndef PW_LANG_C_LOWER_EMIT_CODE_H
#define PW_LANG_C_LOWER_EMIT_CODE_H

#include "lang/c/lower/emit/lowering.h"

void pw_c_emit(pw_c_lowering *lowering, pw_c_instruction instruction);
/* Takes more location numbers for the instruction just emitted. */
void pw_c_add_locations(pw_c_lowering *lowering, uint32_t count);
void pw_c_emit_end(pw_c_lowering *lowering, pw_end end, const char *message);
/* Registers that last until the end of the block. */
pw_c_register pw_c_temporary(pw_c_lowering *lowering, uint32_t span);
pw_c_register pw_c_scalar_register(pw_c_lowering *lowering, pw_sort sort, pw_c_scalar value);
void pw_c_emit_move(pw_c_lowering *lowering, pw_c_register result, pw_c_operand source);
void pw_c_emit_moves(pw_c_lowering *lowering, pw_c_register result, pw_c_operand source,
                     uint32_t span);
/* The register that holds the operand, which is computed into a temporary if need be. */
pw_c_register pw_c_in_register(pw_c_lowering *lowering, pw_c_operand operand);

#endif

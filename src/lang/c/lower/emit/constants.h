/* Constant folding: LLVM's constants as scalars and as bytes. Every address is known here, so all
 * of them fold. */
#ifndef PW_LANG_C_LOWER_EMIT_CONSTANTS_H
#define PW_LANG_C_LOWER_EMIT_CONSTANTS_H

#include "lang/c/lower/emit/lowering.h"

pw_c_scalar pw_c_evaluate(pw_c_lowering *lowering, LLVMValueRef constant);
/* The low 128 bits of a plain integer of any width. */
pw_c_scalar pw_c_evaluate_integer(LLVMValueRef constant);
/* Writes a constant of any type over zeroed bytes. */
void pw_c_write_constant(pw_c_lowering *lowering, LLVMValueRef constant, uint8_t *bytes);

#endif

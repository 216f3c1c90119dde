/* Lowers integers of more than 128 bits, as runs of 64-bit limbs. Clang makes one for a long row of
 * bit-fields, and only masks it, shifts it by constants and resizes it. Nothing more is supported.
 */
#ifndef PW_LANG_C_LOWER_LIMBS_H
#define PW_LANG_C_LOWER_LIMBS_H

#include "lang/c/lower/emit/lowering.h"

/* Arithmetic, a comparison or a cast, whose operand or result has limbs. */
void pw_c_lower_limbs(pw_c_lowering *lowering, LLVMValueRef instruction);

#endif

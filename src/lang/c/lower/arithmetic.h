/* Lowers arithmetic, comparisons, casts and selects. A vector is scalarised, lane by lane. */
#ifndef PW_LANG_C_LOWER_ARITHMETIC_H
#define PW_LANG_C_LOWER_ARITHMETIC_H

#include "lang/c/lower/emit/lowering.h"

void pw_c_lower_binary(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_compare(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_cast(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_select(pw_c_lowering *lowering, LLVMValueRef instruction);

#endif

/* Lowers calls and returns. */
#ifndef PW_LANG_C_LOWER_CALLS_H
#define PW_LANG_C_LOWER_CALLS_H

#include "lang/c/lower/emit/lowering.h"

void pw_c_lower_call(pw_c_lowering *lowering, LLVMValueRef call);
void pw_c_lower_return(pw_c_lowering *lowering, LLVMValueRef instruction);

#endif

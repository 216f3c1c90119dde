/* Lowers one function: assigns its registers, orders its blocks in reverse postorder, and gives
 * each its cost. */
#ifndef PW_LANG_C_LOWER_FUNCTION_H
#define PW_LANG_C_LOWER_FUNCTION_H

#include "lang/c/lower/emit/lowering.h"

/* `number` is the function's index in the program. */
void pw_c_lower_function(pw_c_lowering *lowering, LLVMValueRef function, uint32_t number);

#endif

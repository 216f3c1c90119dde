/* Lowers addresses, loads, stores, locals and atomics. There is one thread, so memory orders make
 * no difference. */
#ifndef PW_LANG_C_LOWER_MEMORY_H
#define PW_LANG_C_LOWER_MEMORY_H

#include "lang/c/lower/emit/lowering.h"

/* The value of a getelementptr instruction. */
pw_c_operand pw_c_address_of(pw_c_lowering *lowering, LLVMValueRef element);
void pw_c_lower_memory(pw_c_lowering *lowering, LLVMValueRef instruction);

#endif

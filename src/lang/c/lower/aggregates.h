/* Lowers the instructions that take apart and put together aggregates and vectors, which are runs
 * of registers. */
#ifndef PW_LANG_C_LOWER_AGGREGATES_H
#define PW_LANG_C_LOWER_AGGREGATES_H

#include "lang/c/lower/emit/lowering.h"

void pw_c_lower_aggregate(pw_c_lowering *lowering, LLVMValueRef instruction);

#endif

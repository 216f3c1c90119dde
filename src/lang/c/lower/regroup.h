/* Bit casts that change the number of a vector's lanes. */
#ifndef PW_LANG_C_LOWER_REGROUP_H
#define PW_LANG_C_LOWER_REGROUP_H

#include "lang/c/lower/emit/lowering.h"

void pw_c_regroup_lanes(pw_c_lowering *lowering, LLVMValueRef cast);

#endif

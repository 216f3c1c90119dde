/* Lowers LLVM's intrinsics, through a table, to instructions or to calls of primitives. */
#ifndef PW_LANG_C_LOWER_INTRINSICS_H
#define PW_LANG_C_LOWER_INTRINSICS_H

#include "lang/c/lower/emit/lowering.h"

/* `name` is the whole name, as in "llvm.ctpop.i32". */
void pw_c_lower_intrinsic(pw_c_lowering *lowering, LLVMValueRef call, const char *name);

#endif

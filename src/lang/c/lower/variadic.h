/* Variable arguments: all that lowering and the machine know of a platform's va_list.
 *
 * Clang expands va_arg inline, for the System V x86-64 list. The caller here makes one area that
 * holds what that ABI's registers would, followed by what its stack would. Each argument must be
 * just where it is natively: va_arg branches on that, and the branches differ in cost. */
#ifndef PW_LANG_C_LOWER_VARIADIC_H
#define PW_LANG_C_LOWER_VARIADIC_H

#include "lang/c/lower/emit/lowering.h"

/* Puts a call's arguments from `first` on in a new local, which the callee gets as one more. */
pw_c_operand pw_c_pack_variadic(pw_c_lowering *lowering, LLVMValueRef call, unsigned first);
void pw_c_lower_va_start(pw_c_lowering *lowering, LLVMValueRef call);
void pw_c_lower_va_copy(pw_c_lowering *lowering, LLVMValueRef call);

#endif

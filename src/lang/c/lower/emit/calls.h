/* Emits calls and returns, with their lists of arguments. */
#ifndef PW_LANG_C_LOWER_EMIT_CALLS_H
#define PW_LANG_C_LOWER_EMIT_CALLS_H

#include "lang/c/lower/emit/lowering.h"

/* An instruction whose list is the arguments that are added from now on. */
pw_c_instruction pw_c_begin_list(const pw_c_lowering *lowering, pw_c_family family);
void pw_c_add_argument(pw_c_lowering *lowering, pw_c_operand operand);
/* Adds every register of the first `count` operands of an LLVM instruction. */
void pw_c_add_operands(pw_c_lowering *lowering, LLVMValueRef user, unsigned count);
/* Ends the list, and emits its instruction. */
void pw_c_emit_list(pw_c_lowering *lowering, pw_c_instruction instruction);
/* The same for a call, whose result becomes the value of `source`. */
void pw_c_emit_call(pw_c_lowering *lowering, pw_c_instruction call, LLVMValueRef source);

/* Calls a primitive with the first `count` operands of the instruction, and gives it the result. */
void pw_c_emit_primitive(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                         unsigned count);
/* Calls the libm function of this name in the precision of the instruction's first operand. */
void pw_c_emit_math(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                    unsigned count);
/* The same for operands and a result of one register each. */
void pw_c_emit_math_call(pw_c_lowering *lowering, const char *name, pw_sort sort,
                         const pw_c_operand *operands, unsigned count, pw_c_register result);
/* A copy that the calling convention makes, at no cost. */
void pw_c_emit_copy(pw_c_lowering *lowering, pw_c_operand to, pw_c_operand from, uint64_t size);

#endif

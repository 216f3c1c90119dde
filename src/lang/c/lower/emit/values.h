/* The operands that stand for LLVM's values in the function being lowered. */
#ifndef PW_LANG_C_LOWER_EMIT_VALUES_H
#define PW_LANG_C_LOWER_EMIT_VALUES_H

#include "lang/c/lower/emit/lowering.h"

/* Has the value stand for the operand, with no instruction. */
void pw_c_define(pw_c_lowering *lowering, LLVMValueRef value, pw_c_operand operand);
/* The registers that an instruction's value goes to. */
pw_c_register pw_c_result_of(pw_c_lowering *lowering, LLVMValueRef value);
/* A constant that fills several registers is put in them; any other stays a number. */
pw_c_operand pw_c_operand_of(pw_c_lowering *lowering, LLVMValueRef value);
/* These two are for an operand of an LLVM instruction. */
pw_c_operand pw_c_operand_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index);
pw_c_register pw_c_register_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index);

#endif

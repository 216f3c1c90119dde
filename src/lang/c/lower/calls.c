#include "lang/c/lower/calls.h"

#include "lang/c/assembly/rewrite.h"
#include "lang/c/ir/ir.h"
#include "lang/c/lower/emit/calls.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/memory.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/lower/intrinsics.h"
#include "lang/c/lower/variadic.h"

#include <string.h>

static void lower_plain_call(pw_c_lowering *lowering, LLVMValueRef source, LLVMValueRef callee) {
  /* Without a prototype, the call's own type says nothing of where the named parameters end. */
  LLVMTypeRef type = callee ? LLVMGlobalGetValueType(callee) : LLVMGetCalledFunctionType(source);
  bool variadic = LLVMIsFunctionVarArg(type) && !(callee && LLVMIsDeclaration(callee));
  unsigned named = LLVMGetNumArgOperands(source);
  if (variadic) named = PW_MIN(named, LLVMCountParamTypes(type));
  pw_c_register mark = variadic ? pw_c_emit_mark(lowering) : 0;
  pw_c_operand area = variadic ? pw_c_pack_variadic(lowering, source, named) : pw_c_number(0);
  pw_c_instruction call = pw_c_begin_list(lowering, PW_C_CALL);
  if (callee) {
    uint32_t object = pw_c_object_of(lowering, callee);
    call.third = lowering->program->globals.items[object].function;
  } else {
    call.left = pw_c_in_register(lowering, pw_c_operand_of(lowering, LLVMGetCalledValue(source)));
  }
  pw_c_add_operands(lowering, source, named);
  if (variadic) pw_c_add_argument(lowering, area);
  pw_c_emit_call(lowering, call, source);
  if (variadic) pw_c_emit_release(lowering, mark);
}

static void refuse_assembly(pw_c_lowering *lowering, LLVMValueRef call) {
  unsigned size;
  const char *culprit = pw_c_assembly_culprit(call, &size);
  pw_c_refuse(lowering, "inline assembly%s%.*s", size ? " with " : "", (int)size, culprit);
}

void pw_c_lower_call(pw_c_lowering *lowering, LLVMValueRef call) {
  LLVMValueRef callee = LLVMIsAFunction(pw_c_ir_callee(call));
  if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
    refuse_assembly(lowering, call);
  else if (callee && strncmp(pw_c_ir_name(callee), "llvm.", 5) == 0)
    pw_c_lower_intrinsic(lowering, call, pw_c_ir_name(callee));
  else
    lower_plain_call(lowering, call, callee);
}

void pw_c_lower_return(pw_c_lowering *lowering, LLVMValueRef instruction) {
  pw_c_instruction leave = pw_c_begin_list(lowering, PW_C_RETURN);
  pw_c_add_operands(lowering, instruction, (unsigned)LLVMGetNumOperands(instruction));
  pw_c_emit_list(lowering, leave);
}

#include "lang/c/passes/shift_counts.h"

#include "lang/c/ir/ir.h"

#include <string.h>

/* Only clang's name for the cut tells it from a cast that the program wrote. */
static bool has_cut_count(LLVMValueRef instruction) {
  static const char name[] = "sh_prom";
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (opcode != LLVMShl && opcode != LLVMLShr && opcode != LLVMAShr) return false;
  LLVMValueRef count = LLVMGetOperand(instruction, 1);
  return LLVMIsATruncInst(count) && LLVMGetTypeKind(LLVMTypeOf(count)) == LLVMIntegerTypeKind &&
         !strncmp(pw_c_ir_name(count), name, strlen(name));
}

static void keep_count(LLVMBuilderRef builder, LLVMValueRef shift) {
  LLVMValueRef cut = LLVMGetOperand(shift, 1), whole = LLVMGetOperand(cut, 0);
  unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(cut));
  LLVMPositionBuilderBefore(builder, shift);
  LLVMValueRef limit = LLVMConstInt(LLVMTypeOf(cut), width, false);
  LLVMValueRef was_long =
      LLVMBuildICmp(builder, LLVMIntUGE, whole, LLVMConstInt(LLVMTypeOf(whole), width, false), "");
  LLVMValueRef is_hidden =
      LLVMBuildAnd(builder, was_long, LLVMBuildICmp(builder, LLVMIntULT, cut, limit, ""), "");
  LLVMSetOperand(shift, 1, LLVMBuildSelect(builder, is_hidden, limit, cut, ""));
}

void pw_c_keep_long_shifts(LLVMModuleRef module) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  PW_C_EACH_FUNCTION(function, module)
  PW_C_EACH_INSTRUCTION(at, function)
  if (has_cut_count(at)) keep_count(builder, at);
  LLVMDisposeBuilder(builder);
}

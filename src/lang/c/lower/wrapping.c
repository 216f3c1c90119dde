/* Reads the nsw flag, which LLVM's C API shows only from version 18 on. */
#include "lang/c/lower/lowering.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#if LLVM_VERSION_MAJOR >= 18

bool pw_c_forbids_wrap(pw_c_lowering *lowering, LLVMValueRef instruction) {
  (void)lowering;
  return LLVMGetNSW(instruction);
}

#else

static LLVMBasicBlockRef scratch_block(pw_c_lowering *lowering, LLVMContextRef context) {
  if (!lowering->scratch) {
    lowering->scratch = LLVMModuleCreateWithNameInContext("", context);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
    LLVMAppendBasicBlockInContext(context, LLVMAddFunction(lowering->scratch, "", type), "");
  }
  return LLVMGetFirstBasicBlock(LLVMGetFirstFunction(lowering->scratch));
}

/* Printing an instruction numbers all of its module, so a bare copy is printed from an empty one.
 */
bool pw_c_forbids_wrap(pw_c_lowering *lowering, LLVMValueRef instruction) {
  LLVMContextRef context = LLVMGetModuleContext(lowering->module);
  LLVMValueRef copy = LLVMInstructionClone(instruction);
  for (unsigned i = 0; i < 2; i++) LLVMSetOperand(copy, i, LLVMGetUndef(LLVMTypeOf(copy)));
  LLVMInstructionSetDebugLoc(copy, NULL);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, scratch_block(lowering, context));
  LLVMInsertIntoBuilder(builder, copy);
  LLVMDisposeBuilder(builder);
  char *text = LLVMPrintValueToString(copy);
  bool marked = strstr(text, " nsw ") != NULL;
  LLVMDisposeMessage(text);
  LLVMInstructionEraseFromParent(copy);
  return marked;
}

#endif

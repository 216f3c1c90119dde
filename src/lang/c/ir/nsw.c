#include "lang/c/ir/nsw.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <string.h>

/* Reads the nsw flag, which LLVM's C API shows only from version 18 on. */

#if LLVM_VERSION_MAJOR >= 18

bool pw_c_has_nsw(LLVMModuleRef *scratch, LLVMValueRef instruction) {
  (void)scratch;
  return LLVMGetNSW(instruction);
}

#else

static LLVMBasicBlockRef scratch_block(LLVMModuleRef *scratch, LLVMContextRef context) {
  if (!*scratch) {
    *scratch = LLVMModuleCreateWithNameInContext("", context);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
    LLVMAppendBasicBlockInContext(context, LLVMAddFunction(*scratch, "", type), "");
  }
  return LLVMGetFirstBasicBlock(LLVMGetFirstFunction(*scratch));
}

/* Printing an instruction numbers all of its module, so a bare copy is printed from an empty one.
 */
bool pw_c_has_nsw(LLVMModuleRef *scratch, LLVMValueRef instruction) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
  LLVMValueRef copy = LLVMInstructionClone(instruction);
  for (unsigned i = 0; i < 2; i++) LLVMSetOperand(copy, i, LLVMGetUndef(LLVMTypeOf(copy)));
  LLVMInstructionSetDebugLoc(copy, NULL);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, scratch_block(scratch, context));
  LLVMInsertIntoBuilder(builder, copy);
  LLVMDisposeBuilder(builder);
  char *text = LLVMPrintValueToString(copy);
  bool marked = strstr(text, " nsw ") != NULL;
  LLVMDisposeMessage(text);
  LLVMInstructionEraseFromParent(copy);
  return marked;
}

#endif

#include "lang/c/native/instrument.h"

#include <llvm-c/Core.h>

uint64_t pw_c_add_site(pw_c_sites *sites, LLVMValueRef instruction) {
  unsigned size = 0, line = LLVMGetDebugLocLine(instruction);
  const char *file = LLVMGetDebugLocFilename(instruction, &size);
  if (!size || !line) return 0;
  pw_names *files = &sites->files;
  PW_PUSH(sites->places,
          (pw_place){pw_names_text(files, pw_names_intern(files, file, size), NULL), line});
  return sites->places.count;
}

LLVMValueRef pw_c_add_shared_word(LLVMModuleRef module, const char *name) {
  LLVMTypeRef word = LLVMInt64TypeInContext(LLVMGetModuleContext(module));
  LLVMValueRef variable = LLVMAddGlobal(module, word, name);
  LLVMSetInitializer(variable, LLVMConstNull(word));
  LLVMSetVisibility(variable, LLVMHiddenVisibility);
  return variable;
}

void pw_c_keep_site(LLVMBuilderRef builder, LLVMValueRef site, LLVMValueRef callback) {
  LLVMValueRef before = LLVMBuildLoad2(builder, LLVMGlobalGetValueType(site), site, "");
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(callback));
  LLVMBuildStore(builder, before, site);
}

void pw_c_define_operands(LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
    if (LLVMIsUndef(operand))
      LLVMSetOperand(instruction, (unsigned)i, LLVMConstNull(LLVMTypeOf(operand)));
  }
}

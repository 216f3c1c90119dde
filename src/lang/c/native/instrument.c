#include "lang/c/native/instrument.h"

#include <llvm-c/Core.h>

uint64_t pw_c_number_place(pw_c_place_table *table, LLVMValueRef instruction) {
  unsigned size = 0, line = LLVMGetDebugLocLine(instruction);
  const char *file = LLVMGetDebugLocFilename(instruction, &size);
  if (!size || !line) return 0;
  pw_names *files = &table->files;
  PW_PUSH(table->places,
          (pw_place){pw_names_text(files, pw_names_intern(files, file, size), NULL), line});
  return table->places.count;
}

LLVMValueRef pw_c_add_shared_word(LLVMModuleRef module, const char *name) {
  LLVMTypeRef word = LLVMInt64TypeInContext(LLVMGetModuleContext(module));
  LLVMValueRef variable = LLVMAddGlobal(module, word, name);
  LLVMSetInitializer(variable, LLVMConstNull(word));
  LLVMSetVisibility(variable, LLVMHiddenVisibility);
  return variable;
}

void pw_c_keep_place(LLVMBuilderRef builder, LLVMValueRef place_number, LLVMValueRef callback) {
  LLVMValueRef before =
      LLVMBuildLoad2(builder, LLVMGlobalGetValueType(place_number), place_number, "");
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(callback));
  LLVMBuildStore(builder, before, place_number);
}

void pw_c_keep_result(LLVMBuilderRef builder, LLVMValueRef instruction) {
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
  LLVMValueRef sink = LLVMAddGlobal(LLVMGetGlobalParent(function), LLVMTypeOf(instruction), "");
  LLVMSetInitializer(sink, LLVMConstNull(LLVMTypeOf(instruction)));
  LLVMSetLinkage(sink, LLVMInternalLinkage);
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(instruction));
  LLVMSetVolatile(LLVMBuildStore(builder, instruction, sink), true);
}

void pw_c_define_operands(LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
    if (LLVMIsUndef(operand))
      LLVMSetOperand(instruction, (unsigned)i, LLVMConstNull(LLVMTypeOf(operand)));
  }
}

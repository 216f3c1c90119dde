#include "lang/c/ir/locations.h"

#include <llvm-c/Core.h>

static LLVMContextRef context_of(LLVMValueRef instruction) {
  return LLVMGetTypeContext(LLVMTypeOf(instruction));
}

static unsigned kind_for(LLVMValueRef instruction) {
  static const char name[] = "pathwise.location";
  return LLVMGetMDKindIDInContext(context_of(instruction), name, sizeof name - 1);
}

void pw_c_mark_location(LLVMValueRef instruction, uint32_t location) {
  LLVMContextRef context = context_of(instruction);
  LLVMValueRef number = LLVMConstInt(LLVMInt32TypeInContext(context), location, 0);
  LLVMSetMetadata(instruction, kind_for(instruction), LLVMMDNodeInContext(context, &number, 1));
}

uint32_t pw_c_location_of(LLVMValueRef instruction) {
  LLVMValueRef node = LLVMGetMetadata(instruction, kind_for(instruction));
  return node ? (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(node, 0)) : 0;
}

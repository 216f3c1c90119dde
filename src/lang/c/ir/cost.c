#include "lang/c/ir/cost.h"

#include "lang/c/ir/ir.h"

#include <llvm-c/Core.h>
#include <string.h>

bool pw_c_instruction_is_free(LLVMValueRef instruction) {
  if (LLVMIsAPHINode(instruction) || LLVMIsADbgInfoIntrinsic(instruction)) return true;
  if (!LLVMIsAIntrinsicInst(instruction)) return false;
  static const char lifetime[] = "llvm.lifetime.";
  size_t length;
  const char *name = LLVMGetValueName2(LLVMGetCalledValue(instruction), &length);
  return strncmp(name, lifetime, sizeof lifetime - 1) == 0;
}

uint32_t pw_c_block_cost(LLVMBasicBlockRef block) {
  if (pw_c_ir_makes_arguments(LLVMGetBasicBlockParent(block))) return 0;
  uint32_t cost = 0;
  for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
    cost += !pw_c_instruction_is_free(at);
  return cost;
}

#include "lang/c/ir/pointer_rounding.h"

#include "base/tunables.h"
#include "lang/c/abi/protocol.h"

#include <llvm-c/Core.h>

static bool is_coarse(LLVMValueRef operand) {
  if (!LLVMIsAConstantInt(operand)) return true;
  long long number = LLVMConstIntGetSExtValue(operand);
  return number > PW_C_MALLOC_ALIGNMENT || number < -PW_C_MALLOC_ALIGNMENT;
}

static bool is_rounded(LLVMValueRef value, unsigned sums) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(user);
    bool divides =
        opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMURem || opcode == LLVMUDiv;
    if (divides && is_coarse(LLVMGetOperand(user, 1))) return true;
    /* The distance between two pointers is no address. */
    bool adds =
        opcode == LLVMAdd || (opcode == LLVMSub && (LLVMIsAConstant(LLVMGetOperand(user, 0)) ||
                                                    LLVMIsAConstant(LLVMGetOperand(user, 1))));
    if (adds && sums < PW_TUNED(c_rounding_sums) && is_rounded(user, sums + 1)) return true;
  }
  return false;
}

bool pw_c_rounds_pointer(LLVMValueRef instruction) {
  if (LLVMIsAIntToPtrInst(instruction)) return LLVMIsACallInst(LLVMGetOperand(instruction, 0));
  return LLVMIsAPtrToIntInst(instruction) &&
         LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMIntegerTypeKind &&
         is_rounded(instruction, 0);
}

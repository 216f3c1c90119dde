#include "lang/c/passes/if_conversion.h"

#include "lang/c/ir/ir.h"

#include <llvm-c/DebugInfo.h>

static bool is_integer(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind;
}

static bool tests_mask(LLVMValueRef condition) {
  if (!LLVMIsAICmpInst(condition)) return false;
  LLVMValueRef masked = LLVMGetOperand(condition, 0);
  return LLVMIsAInstruction(masked) && LLVMGetInstructionOpcode(masked) == LLVMAnd;
}

/* Whether the instruction only moves or combines bits, and so cannot fail. */
static bool is_bitwise(LLVMValueRef at) {
  switch (LLVMGetInstructionOpcode(at)) {
  case LLVMAnd:
  case LLVMOr:
  case LLVMXor:
  case LLVMZExt:
  case LLVMSExt:
  case LLVMTrunc: return true;
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr: {
    LLVMValueRef count = LLVMGetOperand(at, 1);
    return LLVMIsAConstantInt(count) && LLVMGetIntTypeWidth(LLVMTypeOf(at)) <= 64 &&
           LLVMConstIntGetZExtValue(count) < LLVMGetIntTypeWidth(LLVMTypeOf(at));
  }
  default: return LLVMIsADbgInfoIntrinsic(at);
  }
}

static unsigned count_entries(LLVMBasicBlockRef block) {
  unsigned count = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use;
       use = LLVMGetNextUse(use))
    count++;
  return count;
}

/* The block that a side of a branch jumps to after nothing but bitwise operations; or else the side
 * itself. */
static LLVMBasicBlockRef skip_bitwise(LLVMBasicBlockRef side, bool *has_xor) {
  LLVMValueRef at = LLVMGetFirstInstruction(side);
  bool found = false;
  for (; is_bitwise(at); at = LLVMGetNextInstruction(at))
    found |= LLVMGetInstructionOpcode(at) == LLVMXor;
  if (count_entries(side) != 1 || !LLVMIsABranchInst(at) || LLVMIsConditional(at)) return side;
  *has_xor |= found;
  return LLVMGetSuccessor(at, 0);
}

/* The block where the two sides meet, and nothing else does; or NULL. */
static LLVMBasicBlockRef find_join_block(LLVMValueRef branch) {
  if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch) ||
      !tests_mask(LLVMGetCondition(branch)))
    return NULL;
  bool has_xor = false;
  LLVMBasicBlockRef join_block = skip_bitwise(LLVMGetSuccessor(branch, 0), &has_xor);
  if (join_block != skip_bitwise(LLVMGetSuccessor(branch, 1), &has_xor) || !has_xor ||
      count_entries(join_block) != 2)
    return NULL;
  for (LLVMValueRef at = LLVMGetFirstInstruction(join_block); LLVMIsAPHINode(at);
       at = LLVMGetNextInstruction(at))
    if (!is_integer(at)) return NULL;
  return join_block;
}

static void hoist(LLVMBuilderRef builder, LLVMBasicBlockRef side) {
  for (LLVMValueRef at = LLVMGetFirstInstruction(side); !LLVMIsABranchInst(at);
       at = LLVMGetFirstInstruction(side)) {
    LLVMInstructionRemoveFromParent(at);
    LLVMInsertIntoBuilder(builder, at);
  }
}

static void convert(LLVMBuilderRef builder, LLVMValueRef branch, LLVMBasicBlockRef join_block) {
  LLVMBasicBlockRef sides[] = {LLVMGetSuccessor(branch, 0), LLVMGetSuccessor(branch, 1)};
  LLVMPositionBuilderBefore(builder, branch);
  /* Each instruction keeps its own place. */
  LLVMSetCurrentDebugLocation2(builder, NULL);
  for (unsigned i = 0; i < 2; i++)
    if (sides[i] != join_block) hoist(builder, sides[i]);
  LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(branch));
  LLVMBasicBlockRef if_true = sides[0] == join_block ? LLVMGetInstructionParent(branch) : sides[0];
  for (LLVMValueRef phi = LLVMGetFirstInstruction(join_block); LLVMIsAPHINode(phi);
       phi = LLVMGetFirstInstruction(join_block)) {
    unsigned first = LLVMGetIncomingBlock(phi, 0) != if_true;
    LLVMReplaceAllUsesWith(
        phi, LLVMBuildSelect(builder, LLVMGetCondition(branch), LLVMGetIncomingValue(phi, first),
                             LLVMGetIncomingValue(phi, !first), PW_C_CONDITIONAL));
    LLVMInstructionEraseFromParent(phi);
  }
  LLVMBuildBr(builder, join_block);
  LLVMInstructionEraseFromParent(branch);
  for (unsigned i = 0; i < 2; i++)
    if (sides[i] != join_block) LLVMDeleteBasicBlock(sides[i]);
}

void pw_c_if_convert(LLVMModuleRef module) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  PW_C_EACH_FUNCTION(function, module) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
      LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
      LLVMBasicBlockRef join_block = find_join_block(branch);
      if (join_block) convert(builder, branch, join_block);
    }
  }
  LLVMDisposeBuilder(builder);
}

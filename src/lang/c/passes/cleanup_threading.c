#include "lang/c/passes/cleanup_threading.h"

#include "base/tunables.h"
#include "lang/c/ir/ir.h"

#include <string.h>

static bool ends_scope(LLVMValueRef at) { return pw_c_ir_calls_intrinsic(at, "llvm.lifetime.end"); }

/* The first instruction that is not an end of a scope, or the cast of a local for one. */
static LLVMValueRef skip_ends(LLVMValueRef at) {
  while (ends_scope(at) || (LLVMIsABitCastInst(at) && ends_scope(LLVMGetNextInstruction(at))))
    at = LLVMGetNextInstruction(at);
  return at;
}

/* Where the block leads after the store, if it does nothing but end scopes; or NULL. */
static LLVMBasicBlockRef destination(LLVMBasicBlockRef block, LLVMValueRef store) {
  LLVMValueRef first = LLVMGetFirstInstruction(block), at = skip_ends(first);
  if (LLVMIsABranchInst(at))
    return at == first || LLVMIsConditional(at) ? NULL : LLVMGetSuccessor(at, 0);
  if (!LLVMIsALoadInst(at) || LLVMGetOperand(at, 0) != LLVMGetOperand(store, 1)) return NULL;
  LLVMValueRef choice = LLVMGetNextInstruction(at);
  if (!LLVMIsASwitchInst(choice) || LLVMGetOperand(choice, 0) != at) return NULL;
  for (unsigned i = 1; i < LLVMGetNumSuccessors(choice); i++)
    if (LLVMGetOperand(choice, 2 * i) == LLVMGetOperand(store, 0))
      return LLVMGetSuccessor(choice, i);
  return LLVMGetSuccessor(choice, 0);
}

static void copy_ends(LLVMBuilderRef builder, LLVMBasicBlockRef block) {
  LLVMValueRef at = LLVMGetFirstInstruction(block), end = skip_ends(at);
  for (LLVMValueRef last = NULL, last_copy = NULL; at != end; at = LLVMGetNextInstruction(at)) {
    LLVMValueRef copy = LLVMInstructionClone(at);
    for (int i = 0; i < LLVMGetNumOperands(copy); i++)
      if (LLVMGetOperand(copy, (unsigned)i) == last) LLVMSetOperand(copy, (unsigned)i, last_copy);
    LLVMInsertIntoBuilder(builder, copy);
    last = at;
    last_copy = copy;
  }
}

static bool stores_exit(LLVMValueRef at) {
  return at && LLVMIsAStoreInst(at) && LLVMIsAConstantInt(LLVMGetOperand(at, 0)) &&
         !strcmp(pw_c_ir_name(LLVMGetOperand(at, 1)), "cleanup.dest.slot");
}

static void thread_jump(LLVMBuilderRef builder, LLVMValueRef jump) {
  if (!LLVMIsABranchInst(jump) || LLVMIsConditional(jump)) return;
  LLVMValueRef store = LLVMGetPreviousInstruction(jump);
  if (!stores_exit(store)) return;
  LLVMPositionBuilderBefore(builder, jump);
  /* Each copy keeps its own place. */
  LLVMSetCurrentDebugLocation2(builder, NULL);
  for (unsigned i = 0; i < PW_TUNED(c_cleanup_scopes); i++) {
    LLVMBasicBlockRef block = LLVMGetSuccessor(jump, 0), next = destination(block, store);
    if (!next || LLVMIsAPHINode(LLVMGetFirstInstruction(next))) return;
    copy_ends(builder, block);
    LLVMSetSuccessor(jump, 0, next);
  }
}

void pw_c_thread_cleanups(LLVMModuleRef module) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  PW_C_EACH_FUNCTION(function, module) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      thread_jump(builder, LLVMGetBasicBlockTerminator(block));
  }
  LLVMDisposeBuilder(builder);
}

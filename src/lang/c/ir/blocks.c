#include "lang/c/ir/blocks.h"

#include "base/map.h"
#include "base/vector.h"
#include "lang/c/ir/ir.h"

#include <stdlib.h>
#include <string.h>

/* Some names carry meaning, and a builder would drop them. */
static void append(LLVMBuilderRef builder, LLVMValueRef instruction) {
  const char *name = pw_c_ir_name(instruction);
  char *copy = pw_memory_copy(name, strlen(name) + 1);
  LLVMInsertIntoBuilderWithName(builder, instruction, copy);
  free(copy);
}

void pw_c_split_before(LLVMBuilderRef builder, LLVMValueRef instruction) {
  LLVMBasicBlockRef tail = LLVMGetInstructionParent(instruction);
  LLVMBasicBlockRef head =
      LLVMInsertBasicBlockInContext(LLVMGetTypeContext(LLVMTypeOf(instruction)), tail, "");
  LLVMSetCurrentDebugLocation2(builder, NULL);
  /* Without its terminator the block has no successors, whose phis would follow it to the head. */
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(tail);
  LLVMInstructionRemoveFromParent(terminator);
  LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(tail), LLVMBasicBlockAsValue(head));
  LLVMPositionBuilderAtEnd(builder, tail);
  append(builder, terminator);
  LLVMPositionBuilderAtEnd(builder, head);
  for (LLVMValueRef at; (at = LLVMGetFirstInstruction(tail)) != instruction;) {
    LLVMInstructionRemoveFromParent(at);
    append(builder, at);
  }
}

typedef PW_VECTOR(LLVMBasicBlockRef) blocks;

static blocks find_unreachable(LLVMValueRef function) {
  pw_map seen = {0};
  blocks found = {0};
  PW_PUSH(found, LLVMGetEntryBasicBlock(function));
  while (found.count) {
    LLVMBasicBlockRef block = PW_POP(found);
    if ((*pw_map_at(&seen, (uintptr_t)block))++) continue;
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
      PW_PUSH(found, LLVMGetSuccessor(terminator, i));
  }
  for (LLVMBasicBlockRef at = LLVMGetFirstBasicBlock(function); at; at = LLVMGetNextBasicBlock(at))
    if (!pw_map_find(&seen, (uintptr_t)at)) PW_PUSH(found, at);
  pw_map_free(&seen);
  return found;
}

static bool feeds_phi(LLVMValueRef terminator) {
  for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
    if (LLVMIsAPHINode(LLVMGetFirstInstruction(LLVMGetSuccessor(terminator, i)))) return true;
  return false;
}

void pw_c_remove_unreachable(LLVMValueRef function) {
  blocks dead = find_unreachable(function);
  for (size_t i = 0; i < dead.count; i++)
    for (LLVMValueRef at; !LLVMIsATerminatorInst(at = LLVMGetFirstInstruction(dead.items[i]));)
      pw_c_replace_instruction(at, LLVMGetFirstUse(at) ? LLVMGetUndef(LLVMTypeOf(at)) : NULL);
  /* Deleting a block may free the next from its last use. */
  for (size_t count = 0; count != dead.count;) {
    count = dead.count;
    dead.count = 0;
    for (size_t i = 0; i < count; i++) {
      LLVMBasicBlockRef block = dead.items[i];
      if (LLVMGetFirstUse(LLVMBasicBlockAsValue(block)) || feeds_phi(pw_c_ir_first_in(block)))
        dead.items[dead.count++] = block;
      else
        LLVMDeleteBasicBlock(block);
    }
  }
  PW_RELEASE(dead);
}

static void copy_attributes(LLVMValueRef from, LLVMValueRef to, LLVMAttributeIndex index) {
  unsigned count = LLVMGetCallSiteAttributeCount(from, index);
  if (!count) return;
  LLVMAttributeRef *all = pw_memory_new(count, sizeof(LLVMAttributeRef));
  LLVMGetCallSiteAttributes(from, index, all);
  for (unsigned i = 0; i < count; i++) LLVMAddCallSiteAttribute(to, index, all[i]);
  free((void *)all);
}

LLVMValueRef pw_c_build_call_like(LLVMBuilderRef builder, LLVMValueRef invoke) {
  unsigned count = LLVMGetNumArgOperands(invoke);
  LLVMValueRef *arguments = pw_memory_new(count + 1, sizeof(LLVMValueRef));
  for (unsigned i = 0; i < count; i++) arguments[i] = LLVMGetOperand(invoke, i);
  LLVMValueRef call = LLVMBuildCall2(builder, LLVMGetCalledFunctionType(invoke),
                                     LLVMGetCalledValue(invoke), arguments, count, "");
  free((void *)arguments);
  LLVMSetInstructionCallConv(call, LLVMGetInstructionCallConv(invoke));
  copy_attributes(invoke, call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex);
  for (unsigned i = 0; i <= count; i++) copy_attributes(invoke, call, i);
  return call;
}

void pw_c_replace_instruction(LLVMValueRef instruction, LLVMValueRef value) {
  if (LLVMGetFirstUse(instruction)) LLVMReplaceAllUsesWith(instruction, value);
  LLVMInstructionEraseFromParent(instruction);
}

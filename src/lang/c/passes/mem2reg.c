#include "lang/c/passes/mem2reg.h"

#include "base/vector.h"
#include "lang/c/ir/ir.h"

typedef PW_VECTOR(LLVMValueRef) values;

static bool marks_scope(LLVMValueRef at) {
  if (!LLVMIsABitCastInst(at)) return pw_c_ir_calls_intrinsic(at, "llvm.lifetime.");
  for (LLVMUseRef use = LLVMGetFirstUse(at); use; use = LLVMGetNextUse(use))
    if (!marks_scope(LLVMGetUser(use))) return false;
  return true;
}

static bool is_plain(LLVMValueRef local) {
  for (LLVMUseRef use = LLVMGetFirstUse(local); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    bool accesses =
        LLVMIsALoadInst(user) || (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != local);
    if (accesses ? LLVMGetVolatile(user) : !marks_scope(user)) return false;
  }
  return true;
}

static values locals_of(LLVMValueRef function) {
  values locals = {0};
  for (LLVMValueRef at = pw_c_ir_first_in(LLVMGetFirstBasicBlock(function)); at;
       at = LLVMGetNextInstruction(at))
    if (LLVMIsAAllocaInst(at)) PW_PUSH(locals, at);
  return locals;
}

bool pw_c_has_plain_local(LLVMValueRef function) {
  values locals = locals_of(function);
  bool found = false;
  while (locals.count && !found) found = is_plain(PW_POP(locals));
  PW_RELEASE(locals);
  return found;
}

/* A use that mem2reg does not understand. */
static LLVMValueRef pin(LLVMBuilderRef builder, LLVMValueRef local) {
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(local));
  return LLVMBuildIsNull(builder, local, "");
}

bool pw_c_has_unwritten_locals(LLVMValueRef function) {
  return !pw_c_ir_is_library(function) && !pw_c_ir_is_optimised(function);
}

bool pw_c_is_unwritten_value(LLVMValueRef instruction) {
  return LLVMIsAFreezeInst(instruction) && LLVMIsUndef(LLVMGetOperand(instruction, 0)) &&
         pw_c_has_unwritten_locals(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
}

static bool is_single(LLVMValueRef local) {
  LLVMValueRef count = LLVMGetOperand(local, 0);
  LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetAllocatedType(local));
  return kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && LLVMIsAConstantInt(count) &&
         LLVMConstIntGetZExtValue(count) == 1;
}

static void forget_at_start(LLVMBuilderRef builder, LLVMValueRef user, LLVMValueRef local,
                            LLVMValueRef unwritten) {
  if (LLVMIsABitCastInst(user))
    for (LLVMUseRef use = LLVMGetFirstUse(user); use; use = LLVMGetNextUse(use))
      forget_at_start(builder, LLVMGetUser(use), local, unwritten);
  if (!pw_c_ir_calls_intrinsic(user, "llvm.lifetime.start")) return;
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(user));
  LLVMBuildStore(builder, unwritten, local);
}

/* Stores a value that was never written, at first and wherever the local's scope begins again. A
 * new use goes to the head of the list, so the loop does not meet it. */
static LLVMValueRef start_unwritten(LLVMBuilderRef builder, LLVMValueRef local) {
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(local));
  LLVMValueRef unwritten = LLVMBuildFreeze(builder, LLVMGetUndef(LLVMGetAllocatedType(local)), "");
  LLVMBuildStore(builder, unwritten, local);
  for (LLVMUseRef use = LLVMGetFirstUse(local); use; use = LLVMGetNextUse(use))
    forget_at_start(builder, LLVMGetUser(use), local, unwritten);
  return unwritten;
}

bool pw_c_promote_locals(LLVMModuleRef module, bool keeps_pointers, pw_error *error) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  values scaffolding = {0};
  PW_C_EACH_FUNCTION(function, module) {
    values locals = locals_of(function);
    for (size_t i = 0; i < locals.count; i++) {
      LLVMValueRef local = locals.items[i];
      bool is_pointer = LLVMGetTypeKind(LLVMGetAllocatedType(local)) == LLVMPointerTypeKind;
      if (!is_plain(local) || (keeps_pointers && is_pointer))
        PW_PUSH(scaffolding, pin(builder, local));
      else if (is_single(local) && pw_c_has_unwritten_locals(function))
        PW_PUSH(scaffolding, start_unwritten(builder, local));
    }
    PW_RELEASE(locals);
  }
  bool ok = pw_c_ir_run_passes(module, "function(mem2reg)", error);
  for (size_t i = 0; i < scaffolding.count; i++)
    if (!LLVMGetFirstUse(scaffolding.items[i]))
      LLVMInstructionEraseFromParent(scaffolding.items[i]);
  PW_RELEASE(scaffolding);
  LLVMDisposeBuilder(builder);
  return ok;
}

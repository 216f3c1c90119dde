#include "lang/c/lower/locals.h"

#include "base/vector.h"
#include "lang/c/ir.h"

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

bool pw_c_promote_locals(LLVMModuleRef module, pw_error *error) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  values scaffolding = {0};
  PW_C_EACH_FUNCTION(function, module) {
    values locals = locals_of(function);
    for (size_t i = 0; i < locals.count; i++)
      if (!is_plain(locals.items[i])) PW_PUSH(scaffolding, pin(builder, locals.items[i]));
    PW_RELEASE(locals);
  }
  bool ok = pw_c_ir_run_passes(module, "function(mem2reg)", error);
  for (size_t i = 0; i < scaffolding.count; i++)
    LLVMInstructionEraseFromParent(scaffolding.items[i]);
  PW_RELEASE(scaffolding);
  LLVMDisposeBuilder(builder);
  return ok;
}

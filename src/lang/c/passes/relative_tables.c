#include "lang/c/passes/relative_tables.h"

#include "base/vector.h"
#include "lang/c/ir/ir.h"

static LLVMValueRef operand_of(LLVMValueRef constant, LLVMOpcode opcode) {
  bool is_so = LLVMIsAConstantExpr(constant) && LLVMGetConstOpcode(constant) == opcode;
  return is_so ? LLVMGetOperand(constant, 0) : NULL;
}

/* The pointers that the distances lead to, as a new global; or NULL if it is no such table. */
static LLVMValueRef absolute_table(LLVMValueRef table, LLVMTypeRef pointer) {
  LLVMValueRef cells = LLVMIsAGlobalVariable(table) ? LLVMGetInitializer(table) : NULL;
  if (!LLVMIsAConstantArray(cells)) return NULL;
  PW_VECTOR(LLVMValueRef) targets = {0};
  for (int i = 0; i < LLVMGetNumOperands(cells); i++) {
    LLVMValueRef distance = operand_of(LLVMGetOperand(cells, (unsigned)i), LLVMTrunc);
    LLVMValueRef target = operand_of(operand_of(distance, LLVMSub), LLVMPtrToInt);
    if (target) PW_PUSH(targets, LLVMConstPointerCast(target, pointer));
  }
  LLVMValueRef absolute = NULL;
  if ((int)targets.count == LLVMGetNumOperands(cells)) {
    cells = LLVMConstArray(pointer, targets.items, (unsigned)targets.count);
    absolute = LLVMAddGlobal(LLVMGetGlobalParent(table), LLVMTypeOf(cells), "");
    LLVMSetInitializer(absolute, cells);
    LLVMSetGlobalConstant(absolute, true);
    LLVMSetLinkage(absolute, LLVMPrivateLinkage);
  }
  PW_RELEASE(targets);
  return absolute;
}

static void restore(LLVMBuilderRef builder, LLVMValueRef call) {
  LLVMTypeRef pointer = LLVMTypeOf(call);
  LLVMValueRef table = absolute_table(pw_c_ir_uncast(LLVMGetOperand(call, 0)), pointer);
  if (!table) return;
  LLVMPositionBuilderBefore(builder, call);
  LLVMValueRef offset = LLVMGetOperand(call, 1);
  LLVMValueRef indexes[] = {
      LLVMConstNull(LLVMTypeOf(offset)),
      LLVMBuildAShr(builder, offset, LLVMConstInt(LLVMTypeOf(offset), 2, false), "")};
  LLVMValueRef cell = LLVMBuildGEP2(builder, LLVMGlobalGetValueType(table), table, indexes, 2, "");
  LLVMReplaceAllUsesWith(call, LLVMBuildLoad2(builder, pointer, cell, ""));
  LLVMInstructionEraseFromParent(call);
}

void pw_c_restore_relative_tables(LLVMModuleRef module) {
  static const char *const names[] = {"llvm.load.relative.i32", "llvm.load.relative.i64"};
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    LLVMValueRef load = LLVMGetNamedFunction(module, names[i]);
    for (LLVMUseRef use = load ? LLVMGetFirstUse(load) : NULL, next; use; use = next) {
      next = LLVMGetNextUse(use);
      restore(builder, LLVMGetUser(use));
    }
  }
  LLVMDisposeBuilder(builder);
}

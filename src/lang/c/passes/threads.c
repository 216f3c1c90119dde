#include "lang/c/passes/threads.h"

#include "base/map.h"
#include "base/vector.h"
#include "lang/c/abi/names.h"
#include "lang/c/ir/ir.h"

#include <llvm-c/Target.h>

static LLVMValueRef call(LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef *arguments) {
  return LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments,
                        LLVMCountParams(function), "");
}

/* Every cycle has an edge that leads to a block which is laid out no later. */
static void count_turns(LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef tick) {
  pw_map passed = {0};
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    *pw_map_at(&passed, (uintptr_t)block) = true;
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    bool leads_back = false;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(last); i++)
      leads_back |= pw_map_find(&passed, (uintptr_t)LLVMGetSuccessor(last, i)) != NULL;
    if (!leads_back) continue;
    LLVMPositionBuilderBefore(builder, last);
    call(builder, tick, NULL);
  }
  pw_map_free(&passed);
}

/* ---- Thread-local variables ---- */

typedef struct localiser {
  LLVMBuilderRef builder;
  LLVMValueRef find; /* __pw_thread_local */
  pw_map initials;   /* variable -> a constant copy of it */
  pw_map copies;     /* variable -> the running thread's, in the function in hand */
} localiser;

static bool is_thread_local(LLVMValueRef value) {
  return LLVMIsAGlobalVariable(value) && LLVMIsThreadLocal(value) && !LLVMIsDeclaration(value);
}

static LLVMValueRef initial_of(localiser *self, LLVMValueRef variable) {
  LLVMValueRef value = LLVMGetInitializer(variable);
  if (LLVMIsNull(value)) return LLVMConstNull(LLVMTypeOf(variable));
  uint64_t *known = pw_map_at(&self->initials, (uintptr_t)variable);
  if (!*known) {
    LLVMValueRef copy = LLVMAddGlobal(LLVMGetGlobalParent(variable), LLVMTypeOf(value), "");
    LLVMSetInitializer(copy, value);
    LLVMSetGlobalConstant(copy, true);
    LLVMSetLinkage(copy, LLVMInternalLinkage);
    *known = (uintptr_t)copy;
  }
  return (LLVMValueRef)(uintptr_t)*known;
}

static LLVMValueRef copy_of(localiser *self, LLVMValueRef variable) {
  uint64_t *known = pw_map_at(&self->copies, (uintptr_t)variable);
  if (!*known) {
    LLVMTypeRef pointer = LLVMTypeOf(LLVMGetParam(self->find, 0));
    uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(LLVMGetGlobalParent(variable)),
                                      LLVMGlobalGetValueType(variable));
    LLVMValueRef arguments[] = {LLVMConstPointerCast(variable, pointer),
                                LLVMConstPointerCast(initial_of(self, variable), pointer),
                                LLVMConstInt(LLVMTypeOf(LLVMGetParam(self->find, 2)), size, false)};
    *known = (uintptr_t)LLVMBuildPointerCast(
        self->builder, call(self->builder, self->find, arguments), LLVMTypeOf(variable), "");
  }
  return (LLVMValueRef)(uintptr_t)*known;
}

static LLVMValueRef rebuild(LLVMBuilderRef builder, LLVMValueRef expression, LLVMValueRef *operands,
                            unsigned count) {
  LLVMOpcode opcode = LLVMGetConstOpcode(expression);
  if (opcode == LLVMGetElementPtr)
    return LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(expression), operands[0],
                         operands + 1, count - 1, "");
  if (opcode == LLVMICmp)
    return LLVMBuildICmp(builder, LLVMGetICmpPredicate(expression), operands[0], operands[1], "");
  if (opcode == LLVMSelect)
    return LLVMBuildSelect(builder, operands[0], operands[1], operands[2], "");
  return count == 1 ? LLVMBuildCast(builder, opcode, operands[0], LLVMTypeOf(expression), "")
                    : LLVMBuildBinOp(builder, opcode, operands[0], operands[1], "");
}

/* The value, with the running thread's copy for each thread-local variable in it. */
static LLVMValueRef localise(localiser *self, LLVMValueRef value) {
  if (is_thread_local(value)) return copy_of(self, value);
  if (!LLVMIsAConstantExpr(value)) return value;
  PW_VECTOR(LLVMValueRef) operands = {0};
  bool has_changed = false;
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(value); i++) {
    LLVMValueRef operand = localise(self, LLVMGetOperand(value, i));
    has_changed |= operand != LLVMGetOperand(value, i);
    PW_PUSH(operands, operand);
  }
  if (has_changed) value = rebuild(self->builder, value, operands.items, (unsigned)operands.count);
  PW_RELEASE(operands);
  return value;
}

/* A call stays in one thread, so all its addresses are worked out at its start. */
static void localise_function(localiser *self, LLVMValueRef function) {
  LLVMValueRef start = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
  while (LLVMIsAAllocaInst(start)) start = LLVMGetNextInstruction(start);
  LLVMPositionBuilderBefore(self->builder, start);
  for (LLVMValueRef at = start; at; at = pw_c_ir_next(at))
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(at); i++) {
      LLVMValueRef operand = localise(self, LLVMGetOperand(at, i));
      if (operand != LLVMGetOperand(at, i)) LLVMSetOperand(at, i, operand);
    }
  pw_map_free(&self->copies);
}

/* A newer LLVM takes each address through an intrinsic, which needs the variable itself. */
static void drop_address_intrinsic(LLVMModuleRef module) {
  LLVMValueRef intrinsic = LLVMGetNamedFunction(module, "llvm.threadlocal.address.p0");
  for (LLVMUseRef use; intrinsic && (use = LLVMGetFirstUse(intrinsic));) {
    LLVMValueRef user = LLVMGetUser(use);
    LLVMReplaceAllUsesWith(user, LLVMGetOperand(user, 0));
    LLVMInstructionEraseFromParent(user);
  }
}

/* The entry cannot return while other threads lie beneath it on the interpreter's stack. */
static void exit_at_end(LLVMBuilderRef builder, LLVMModuleRef module) {
  LLVMValueRef leave = LLVMGetNamedFunction(module, "_exit");
  LLVMValueRef entry = LLVMGetNamedFunction(module, PW_C_ENTRY);
  LLVMTypeRef status = LLVMInt32TypeInContext(LLVMGetModuleContext(module));
  LLVMTypeRef type =
      LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetModuleContext(module)), &status, 1, false);
  LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(LLVMGetLastBasicBlock(entry)));
  LLVMBuildCall2(builder, type, LLVMConstPointerCast(leave, LLVMPointerType(type, 0)),
                 (LLVMValueRef[]){LLVMConstNull(status)}, 1, "");
}

void pw_c_prepare_threads(LLVMModuleRef module) {
  LLVMValueRef tick = LLVMGetNamedFunction(module, "__pw_tick");
  bool has_threads = LLVMGetNamedFunction(module, "__pw_run_thread");
  localiser self = {.builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module)),
                    .find = LLVMGetNamedFunction(module, "__pw_thread_local")};
  drop_address_intrinsic(module);
  if (has_threads) exit_at_end(self.builder, module);
  PW_C_EACH_FUNCTION(function, module) {
    if (!tick || LLVMIsDeclaration(function)) continue;
    if (has_threads) localise_function(&self, function);
    if (!pw_c_ir_is_library(function) && !pw_c_ir_is_harness(function))
      count_turns(self.builder, function, tick);
  }
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    LLVMSetThreadLocal(at, false);
  pw_map_free(&self.initials);
  LLVMDisposeBuilder(self.builder);
}

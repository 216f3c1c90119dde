#include "lang/c/native/msan.h"

#include "lang/c/abi/primitives.h"
#include "lang/c/ir/ir.h"
#include "lang/c/passes/mem2reg.h"

#include <llvm-c/Target.h>

typedef struct checker {
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMTypeRef word;
  LLVMValueRef place_number, require;
  pw_c_place_table *table;
} checker;

/* A function that switches on its argument, and so has all its bits checked. With fewer cases the
 * switch would be folded away. */
static LLVMValueRef define_require(const checker *self) {
  LLVMContextRef context = LLVMGetModuleContext(self->module);
  LLVMTypeRef word = self->word;
  LLVMValueRef function =
      LLVMAddFunction(self->module, "__pw_require",
                      LLVMFunctionType(LLVMVoidTypeInContext(context), &word, 1, false));
  pw_c_ir_add_attribute(function, "sanitize_memory");
  LLVMValueRef choice = NULL;
  LLVMBasicBlockRef start = LLVMAppendBasicBlockInContext(context, function, "");
  for (unsigned i = 0; i < 3; i++) {
    LLVMBasicBlockRef end = LLVMAppendBasicBlockInContext(context, function, "");
    LLVMPositionBuilderAtEnd(self->builder, end);
    LLVMBuildRetVoid(self->builder);
    LLVMPositionBuilderAtEnd(self->builder, start);
    if (choice)
      LLVMAddCase(choice, LLVMConstInt(word, i, false), end);
    else
      choice = LLVMBuildSwitch(self->builder, LLVMGetParam(function, 0), end, 2);
  }
  return function;
}

/* An integer that has unwritten bits if the scalar has. */
static LLVMValueRef as_integer(const checker *self, LLVMValueRef value) {
  LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
  if (kind == LLVMIntegerTypeKind) return value;
  return kind == LLVMPointerTypeKind ? LLVMBuildPtrToInt(self->builder, value, self->word, "")
                                     : LLVMBuildFCmp(self->builder, LLVMRealUNO, value, value, "");
}

static void require(const checker *self, LLVMValueRef value) {
  if (LLVMIsAConstant(value)) return;
  value = LLVMBuildIntCast2(self->builder, as_integer(self, value), self->word, false, "");
  LLVMBuildCall2(self->builder, LLVMGlobalGetValueType(self->require), self->require, &value, 1,
                 "");
}

/* Has the result of a call to libm inherit from its arguments, by way of `x ^ x`. */
static void pass_through(const checker *self, LLVMValueRef call) {
  LLVMBuilderRef builder = self->builder;
  LLVMTypeRef type = LLVMTypeOf(call);
  LLVMTypeRef bits = LLVMIntTypeInContext(
      LLVMGetTypeContext(type),
      (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(self->module), type));
  LLVMValueRef copy = LLVMInstructionClone(call);
  LLVMInsertIntoBuilder(builder, copy);
  LLVMValueRef result = LLVMBuildBitCast(builder, copy, bits, "");
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    LLVMValueRef part =
        LLVMBuildIntCast2(builder, as_integer(self, LLVMGetOperand(call, i)), bits, true, "");
    result = LLVMBuildXor(builder, result, LLVMBuildXor(builder, part, part, ""), "");
  }
  LLVMReplaceAllUsesWith(call, LLVMBuildBitCast(builder, result, type, ""));
  LLVMInstructionEraseFromParent(call);
}

static void check_call(const checker *self, LLVMValueRef call) {
  LLVMValueRef callee = pw_c_ir_uncast(LLVMGetCalledValue(call));
  if (!LLVMIsAFunction(callee)) {
    if (!LLVMIsAInlineAsm(callee)) require(self, callee);
    return;
  }
  if (!LLVMIsDeclaration(callee)) return;
  pw_c_primitive primitive = pw_c_find_primitive(pw_c_ir_name(callee)).primitive;
  if (LLVMIsAMemIntrinsic(call))
    primitive = LLVMIsAMemSetInst(call) ? PW_C_PRIMITIVE_MEMSET : PW_C_PRIMITIVE_MEMMOVE;
  if (!primitive) return;
  if (primitive == PW_C_PRIMITIVE_MATH) {
    if (LLVMGetFirstUse(call)) pass_through(self, call);
    return;
  }
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    if (pw_c_depends_on(primitive, i)) require(self, LLVMGetOperand(call, i));
}

/* The sanitizer takes a frozen value for written, and a new local for unwritten. */
static void load_unwritten(const checker *self, LLVMValueRef value) {
  LLVMValueRef local = LLVMBuildAlloca(self->builder, LLVMTypeOf(value), "");
  LLVMReplaceAllUsesWith(value, LLVMBuildLoad2(self->builder, LLVMTypeOf(value), local, ""));
}

static bool may_be_checked(LLVMValueRef at) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
  return LLVMIsATerminatorInst(at) || LLVMIsALoadInst(at) || LLVMIsAStoreInst(at) ||
         LLVMIsACallInst(at) || LLVMIsAAllocaInst(at) || opcode == LLVMSDiv || opcode == LLVMUDiv ||
         opcode == LLVMSRem || opcode == LLVMURem || pw_c_ir_is_conditional(at);
}

static void check_function(const checker *self, LLVMValueRef function) {
  bool in_library = pw_c_ir_is_library(function), is_optimised = pw_c_ir_is_optimised(function);
  if (!is_optimised) pw_c_ir_add_attribute(function, "sanitize_memory");
  for (LLVMValueRef at = pw_c_ir_first_in(LLVMGetFirstBasicBlock(function)), next; at; at = next) {
    next = pw_c_ir_next(at);
    if (LLVMIsADbgInfoIntrinsic(at)) continue;
    LLVMPositionBuilderBefore(self->builder, at);
    if (pw_c_is_unwritten_value(at)) load_unwritten(self, at);
    pw_c_define_operands(at);
    uint64_t place_number =
        in_library || !may_be_checked(at) ? 0 : pw_c_number_place(self->table, at);
    if (place_number)
      LLVMBuildStore(self->builder, LLVMConstInt(self->word, place_number, false),
                     self->place_number);
    if (LLVMIsAAllocaInst(at) || pw_c_ir_is_conditional(at)) require(self, LLVMGetOperand(at, 0));
    if (!LLVMIsACallInst(at)) continue;
    bool calls_back = in_library && pw_c_ir_calls_back(at);
    check_call(self, at);
    if (calls_back) pw_c_keep_place(self->builder, self->place_number, at);
  }
}

void pw_c_instrument_for_msan(LLVMModuleRef module, pw_c_place_table *table) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  checker self = {.module = module,
                  .builder = LLVMCreateBuilderInContext(context),
                  .word = LLVMInt64TypeInContext(context),
                  .table = table};
  pw_c_add_shared_word(module, "__pw_cost");
  self.place_number = pw_c_add_shared_word(module, "__pw_place");
  self.require = define_require(&self);
  PW_C_EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function) && function != self.require) check_function(&self, function);
  }
  LLVMDisposeBuilder(self.builder);
}

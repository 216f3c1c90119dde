#include "lang/c/native/asan.h"

#include "lang/c/ir/ir.h"
#include "lang/c/native/undefined.h"

#include <llvm-c/Target.h>

typedef struct checker {
  LLVMModuleRef module;
  pw_c_undefined undefined;
  LLVMBuilderRef builder;
  LLVMTypeRef word, pointer;
  LLVMValueRef place_number, fail_if, check_reach, clear;
  pw_c_place_table *table;
  bool in_library;
} checker;

static void call(const checker *self, LLVMValueRef function, LLVMValueRef *arguments) {
  LLVMBuildCall2(self->builder, LLVMGlobalGetValueType(function), function, arguments,
                 LLVMCountParams(function), "");
}

static void note_place(const checker *self, LLVMValueRef instruction) {
  uint64_t place_number = self->in_library ? 0 : pw_c_number_place(self->table, instruction);
  if (place_number)
    LLVMBuildStore(self->builder, LLVMConstInt(self->word, place_number, false),
                   self->place_number);
}

static void fail_if(void *context, LLVMValueRef instruction, LLVMValueRef condition, pw_end fault) {
  const checker *self = context;
  note_place(self, instruction);
  call(self, self->fail_if,
       (LLVMValueRef[]){LLVMBuildZExt(self->builder, condition, self->word, ""),
                        LLVMBuildGlobalStringPtr(self->builder, pw_end_name(fault), "")});
}

/* An access may jump over the sanitizer's red zones, or end in one. So the driver is also told
 * where its address began, and its size. */
static void check_access(const checker *self, LLVMValueRef access, LLVMValueRef address,
                         LLVMValueRef value) {
  note_place(self, access);
  LLVMValueRef base = address;
  bool is_indexed = false;
  for (; LLVMIsAGetElementPtrInst(base) || LLVMIsABitCastInst(base); base = LLVMGetOperand(base, 0))
    for (int i = 1; i < LLVMGetNumOperands(base); i++)
      is_indexed |= !LLVMIsAConstant(LLVMGetOperand(base, (unsigned)i));
  uint64_t size = LLVMStoreSizeOfType(LLVMGetModuleDataLayout(self->module), LLVMTypeOf(value));
  if (!is_indexed && size == 1) return;
  LLVMValueRef element = LLVMBuildPointerCast(self->builder, address, self->pointer, "");
  base = is_indexed ? LLVMBuildPointerCast(self->builder, base, self->pointer, "") : element;
  call(self, self->check_reach,
       (LLVMValueRef[]){base, element, LLVMConstInt(self->word, size, false)});
}

/* Locals start as zeroes, as in the interpreter, so that both take the same path. */
static void clear_local(const checker *self, LLVMValueRef local) {
  LLVMPositionBuilderBefore(self->builder, LLVMGetNextInstruction(local));
  LLVMValueRef count =
      LLVMBuildIntCast2(self->builder, LLVMGetOperand(local, 0), self->word, false, "");
  uint64_t each =
      LLVMABISizeOfType(LLVMGetModuleDataLayout(self->module), LLVMGetAllocatedType(local));
  LLVMValueRef size = LLVMBuildMul(self->builder, count, LLVMConstInt(self->word, each, false), "");
  call(self, self->clear,
       (LLVMValueRef[]){size, LLVMBuildPointerCast(self->builder, local, self->pointer, "")});
}

static void check_instruction(checker *self, LLVMValueRef at) {
  if (LLVMIsADbgInfoIntrinsic(at)) return;
  pw_c_define_operands(at);
  LLVMPositionBuilderBefore(self->builder, at);
  pw_c_check_undefined(&self->undefined, at);
  if (LLVMIsALoadInst(at)) {
    check_access(self, at, LLVMGetOperand(at, 0), at);
  } else if (LLVMIsAAtomicRMWInst(at) || LLVMIsAAtomicCmpXchgInst(at)) {
    check_access(self, at, LLVMGetOperand(at, 0), LLVMGetOperand(at, 1));
  } else if (LLVMIsAStoreInst(at)) {
    check_access(self, at, LLVMGetOperand(at, 1), LLVMGetOperand(at, 0));
  } else if (LLVMIsACallInst(at) && self->in_library) {
    if (pw_c_ir_calls_back(at)) pw_c_keep_place(self->builder, self->place_number, at);
  } else if (LLVMIsACallInst(at) || LLVMIsAUnreachableInst(at)) {
    note_place(self, at);
  } else if (LLVMIsAAllocaInst(at)) {
    clear_local(self, at);
  }
}

static void check_function(checker *self, LLVMValueRef function) {
  pw_c_ir_add_attribute(function, "sanitize_address");
  self->in_library = pw_c_ir_is_library(function);
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block), next; at; at = next) {
      next = LLVMGetNextInstruction(at);
      check_instruction(self, at);
    }
}

static LLVMValueRef declare(const checker *self, const char *name, LLVMTypeRef *parameters,
                            unsigned count) {
  LLVMTypeRef nothing = LLVMVoidTypeInContext(LLVMGetModuleContext(self->module));
  return LLVMAddFunction(self->module, name, LLVMFunctionType(nothing, parameters, count, false));
}

void pw_c_instrument_for_asan(LLVMModuleRef module, pw_c_place_table *table) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  checker self = {.module = module,
                  .builder = LLVMCreateBuilderInContext(context),
                  .word = LLVMInt64TypeInContext(context),
                  .pointer = LLVMPointerType(LLVMInt8TypeInContext(context), 0),
                  .table = table};
  self.undefined = (pw_c_undefined){self.builder, NULL, fail_if, &self};
  pw_c_add_shared_word(module, "__pw_cost");
  self.place_number = pw_c_add_shared_word(module, "__pw_place");
  self.fail_if =
      declare(&self, PW_C_CHECK_PREFIX "fail_if", (LLVMTypeRef[]){self.word, self.pointer}, 2);
  self.check_reach = declare(&self, PW_C_CHECK_PREFIX "reach",
                             (LLVMTypeRef[]){self.pointer, self.pointer, self.word}, 3);
  self.clear =
      declare(&self, PW_C_CHECK_PREFIX "clear", (LLVMTypeRef[]){self.word, self.pointer}, 2);
  PW_C_EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function)) check_function(&self, function);
  }
  if (self.undefined.scratch) LLVMDisposeModule(self.undefined.scratch);
  LLVMDisposeBuilder(self.builder);
}

#include "lang/c/native/comparisons.h"

#include "lang/c/abi/protocol.h"
#include "lang/c/ir/ir.h"
#include "lang/c/native/instrument.h"
#include "lang/c/passes/system_headers.h"

#include <string.h>

typedef struct diverter {
  LLVMModuleRef module;
  LLVMBuilderRef builder;
  LLVMTypeRef word;
  size_t sites;
} diverter;

typedef struct byte_comparer {
  const char *name;
  bool has_size, is_string;
} byte_comparer;

static const byte_comparer byte_comparers[] = {
    {"memcmp", true, false},     {"strcmp", false, true},     {"strncmp", true, true},
    {"strcasecmp", false, true}, {"strncasecmp", true, true}, {"strcoll", false, true}};

static LLVMValueRef number(const diverter *self, uint64_t value) {
  return LLVMConstInt(self->word, value, false);
}

/* Calls the driver for a new site, whose number goes first. Addresses are passed as words. */
static LLVMValueRef ask(diverter *self, const char *name, LLVMValueRef *words, unsigned count) {
  LLVMTypeRef types[] = {self->word, self->word, self->word, self->word, self->word};
  LLVMTypeRef type = LLVMFunctionType(self->word, types, count, false);
  LLVMValueRef function = LLVMGetNamedFunction(self->module, name);
  if (!function) function = LLVMAddFunction(self->module, name, type);
  words[0] = number(self, self->sites++);
  return LLVMBuildCall2(self->builder, type, function, words, count, "");
}

static bool is_integer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMIntegerTypeKind; }

static bool may_be_key(LLVMValueRef operand) {
  LLVMTypeRef type = LLVMTypeOf(operand);
  if (LLVMIsAConstant(operand)) return false;
  if (is_integer(type)) return LLVMGetIntTypeWidth(type) > 8 && LLVMGetIntTypeWidth(type) <= 64;
  return LLVMGetTypeKind(type) == LLVMFloatTypeKind || LLVMGetTypeKind(type) == LLVMDoubleTypeKind;
}

static LLVMValueRef as_word(const diverter *self, LLVMValueRef key) {
  if (is_integer(LLVMTypeOf(key)))
    return LLVMBuildIntCast2(self->builder, key, self->word, true, "");
  LLVMTypeRef wide = LLVMDoubleTypeInContext(LLVMGetTypeContext(self->word));
  return LLVMBuildBitCast(self->builder, LLVMBuildFPCast(self->builder, key, wide, ""), self->word,
                          "");
}

/* `own` if the driver has left the comparison alone, and otherwise `other` in its type. */
static LLVMValueRef choose(const diverter *self, LLVMValueRef order, LLVMValueRef own,
                           LLVMValueRef other) {
  LLVMBuilderRef builder = self->builder;
  LLVMTypeRef type = LLVMTypeOf(own);
  other = is_integer(type) ? LLVMBuildIntCast2(builder, other, type, true, "")
                           : LLVMBuildSIToFP(builder, other, type, "");
  LLVMValueRef is_unchanged =
      LLVMBuildICmp(builder, LLVMIntEQ, order, number(self, PW_C_ORDER_UNCHANGED), "");
  return LLVMBuildSelect(builder, is_unchanged, own, other, "");
}

/* The instruction stays, and gets two small numbers in the order that the driver has chosen. */
static void divert_operands(diverter *self, LLVMValueRef instruction) {
  LLVMValueRef left = LLVMGetOperand(instruction, 0), right = LLVMGetOperand(instruction, 1);
  if (!may_be_key(left) || !may_be_key(right)) return;
  LLVMPositionBuilderBefore(self->builder, instruction);
  LLVMValueRef words[] = {NULL, as_word(self, left), NULL};
  words[2] = as_word(self, right);
  LLVMValueRef order = ask(self, PW_C_CHECK_PREFIX "order", words, PW_COUNT(words));
  LLVMSetOperand(instruction, 0, choose(self, order, left, order));
  LLVMSetOperand(instruction, 1, choose(self, order, right, number(self, PW_C_ORDER_EQUAL)));
}

static void divert_result(diverter *self, LLVMValueRef call, const byte_comparer *comparer) {
  LLVMBuilderRef builder = self->builder;
  LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(call));
  LLVMValueRef words[] = {NULL, NULL, NULL, number(self, UINT64_MAX),
                          number(self, comparer->is_string)};
  for (unsigned i = 0; i < 2; i++)
    words[1 + i] = LLVMBuildPtrToInt(builder, LLVMGetOperand(call, i), self->word, "");
  if (comparer->has_size)
    words[3] = LLVMBuildIntCast2(builder, LLVMGetOperand(call, 2), self->word, false, "");
  LLVMValueRef order = ask(self, PW_C_CHECK_PREFIX "order_of_bytes", words, PW_COUNT(words));
  LLVMValueRef result =
      choose(self, order, call, LLVMBuildSub(builder, order, number(self, PW_C_ORDER_EQUAL), ""));
  LLVMReplaceAllUsesWith(call, result);
  LLVMSetOperand(result, 1, call);
}

static void divert_call(diverter *self, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (!LLVMIsAFunction(callee) || !pw_c_ir_is_library(callee)) return;
  for (size_t i = 0; i < PW_COUNT(byte_comparers); i++)
    if (!strcmp(pw_c_ir_name(callee), byte_comparers[i].name))
      divert_result(self, call, &byte_comparers[i]);
}

static void divert_function(diverter *self, LLVMValueRef function) {
  PW_VECTOR(LLVMValueRef) instructions = {0};
  PW_C_EACH_INSTRUCTION(at, function) PW_PUSH(instructions, at);
  for (size_t i = 0; i < instructions.count; i++) {
    switch (LLVMGetInstructionOpcode(instructions.items[i])) {
    case LLVMICmp:
    case LLVMFCmp:
    case LLVMSub:
    case LLVMFSub: divert_operands(self, instructions.items[i]); break;
    case LLVMCall: divert_call(self, instructions.items[i]); break;
    default: break;
    }
  }
  PW_RELEASE(instructions);
}

size_t pw_c_divert_comparisons(LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  diverter self = {module, LLVMCreateBuilderInContext(context), LLVMInt64TypeInContext(context), 0};
  PW_C_EACH_FUNCTION(function, module) {
    if (!pw_c_ir_is_library(function) || pw_c_is_from_system_header(function))
      divert_function(&self, function);
  }
  LLVMDisposeBuilder(self.builder);
  return self.sites;
}

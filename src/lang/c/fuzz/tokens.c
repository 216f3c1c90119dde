#include "lang/c/fuzz/tokens.h"

#include "lang/c/ir/ir.h"

/* A table of tables of strings is as deep as keywords lie. */
enum { MOST_STRING = 32, MOST_DEPTH = 8 };

static uint32_t add(pw_c_gatherer *self, const void *bytes, size_t size, bool is_number) {
  uint32_t number = pw_names_intern(self->bytes, bytes, size);
  uint64_t *token = pw_map_at(&self->listed, number);
  if (!*token) {
    const uint8_t *kept = (const uint8_t *)pw_names_text(self->bytes, number, NULL);
    PW_PUSH(*self->tokens, (pw_token){kept, (uint32_t)size, is_number});
    *token = self->tokens->count;
  }
  return (uint32_t)*token;
}

uint32_t pw_c_token_of(pw_c_gatherer *gatherer, LLVMValueRef value) {
  if (!LLVMIsAConstantInt(value) || LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64) return 0;
  int64_t number = LLVMConstIntGetSExtValue(value);
  size_t size = 1;
  while (size < sizeof number &&
         (number < -(INT64_C(1) << (8 * size - 1)) || number >> 8 * size > 0))
    size *= 2;
  return add(gatherer, &number, size, true);
}

/* Sentences are what a program prints, and not what it reads. */
static void add_string(pw_c_gatherer *self, LLVMValueRef string) {
  size_t size, spaces = 0;
  const char *bytes = LLVMGetAsString(string, &size);
  while (size && !bytes[size - 1]) size--;
  if (!size || size > MOST_STRING) return;
  for (size_t i = 0; i < size; i++) spaces += bytes[i] == ' ';
  if (spaces < 2) add(self, bytes, size, false);
}

static void add_strings(pw_c_gatherer *self, LLVMValueRef value, unsigned depth) {
  if (!LLVMIsAConstant(value) || LLVMIsAFunction(value) || depth > MOST_DEPTH) return;
  if (LLVMIsAGlobalVariable(value)) {
    if (!(*pw_map_at(&self->visited, (uintptr_t)value))++ && LLVMGetInitializer(value))
      add_strings(self, LLVMGetInitializer(value), depth + 1);
  } else if (LLVMIsAConstantDataSequential(value)) {
    if (LLVMIsConstantString(value)) add_string(self, value);
  } else if (!LLVMIsABlockAddress(value)) {
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
      add_strings(self, LLVMGetOperand(value, (unsigned)i), depth + 1);
  }
}

static bool passes_message(LLVMValueRef at) {
  if (!LLVMIsACallInst(at)) return false;
  LLVMValueRef callee = pw_c_ir_uncast(LLVMGetCalledValue(at));
  return LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(at)) ||
         (LLVMIsAFunction(callee) && pw_c_ir_has_attribute(callee, "noreturn"));
}

void pw_c_gatherer_free(pw_c_gatherer *gatherer) {
  pw_map_free(&gatherer->listed);
  pw_map_free(&gatherer->visited);
}

void pw_c_gather_tokens(pw_c_gatherer *gatherer, LLVMValueRef function) {
  pw_c_gatherer_free(gatherer);
  PW_C_EACH_INSTRUCTION(at, function) {
    if (passes_message(at)) continue;
    bool compares = LLVMIsAICmpInst(at) || LLVMIsASwitchInst(at);
    for (int i = 0; i < LLVMGetNumOperands(at); i++) {
      LLVMValueRef operand = LLVMGetOperand(at, (unsigned)i);
      if (!compares)
        add_strings(gatherer, operand, 0);
      else if (!LLVMIsNull(operand))
        pw_c_token_of(gatherer, operand);
    }
  }
}

#include "lang/c/fuzz/probes.h"

#include "lang/c/abi/batches.h"
#include "lang/c/ir/ir.h"

pw_c_prober pw_c_prober_open(LLVMModuleRef module) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  pw_c_prober made = {.module = module,
                      .context = context,
                      .builder = LLVMCreateBuilderInContext(context),
                      .byte = LLVMInt8TypeInContext(context),
                      .count = LLVMInt32TypeInContext(context),
                      .word = LLVMInt64TypeInContext(context),
                      .pointer = LLVMPointerType(LLVMInt8TypeInContext(context), 0)};
  made.work =
      pw_c_probe_element(&made, pw_c_probe_array(&made, "__pw_work", made.word, 1, false), 0, NULL);
  return made;
}

void pw_c_prober_close(pw_c_prober *prober) { LLVMDisposeBuilder(prober->builder); }

bool pw_c_is_probed(LLVMValueRef function) {
  return !LLVMIsDeclaration(function) && !pw_c_ir_is_library(function) &&
         !pw_c_ir_is_harness(function);
}

bool pw_c_leaves_probed_code(LLVMValueRef instruction) {
  if (!LLVMIsACallInst(instruction) || LLVMIsAIntrinsicInst(instruction)) return false;
  LLVMValueRef callee = pw_c_ir_uncast(LLVMGetCalledValue(instruction));
  return LLVMIsAFunction(callee) && !pw_c_is_probed(callee);
}

static LLVMValueRef define(const pw_c_prober *self, const char *name, LLVMValueRef value) {
  LLVMValueRef variable = LLVMAddGlobal(self->module, LLVMTypeOf(value), name);
  LLVMSetInitializer(variable, value);
  LLVMSetVisibility(variable, LLVMHiddenVisibility);
  LLVMSetAlignment(variable, PW_C_COUNTER_CHUNK);
  return variable;
}

LLVMValueRef pw_c_probe_array(const pw_c_prober *prober, const char *name, LLVMTypeRef element,
                              size_t count, bool is_kept) {
  LLVMValueRef array = define(prober, name, LLVMConstNull(LLVMArrayType(element, (unsigned)count)));
  if (is_kept) LLVMSetSection(array, PW_C_KEPT_SECTION);
  return array;
}

void pw_c_probe_table(const pw_c_prober *prober, const char *name, const uint32_t *numbers,
                      size_t count) {
  LLVMValueRef *values = pw_memory_new(count, sizeof(LLVMValueRef));
  for (size_t i = 0; i < count; i++) values[i] = LLVMConstInt(prober->count, numbers[i], false);
  LLVMSetGlobalConstant(
      define(prober, name, LLVMConstArray(prober->count, values, (unsigned)count)), true);
  free((void *)values);
}

LLVMValueRef pw_c_probe_element(const pw_c_prober *prober, LLVMValueRef array, size_t index,
                                LLVMValueRef offset) {
  LLVMTypeRef type = LLVMGlobalGetValueType(array);
  LLVMValueRef indexes[] = {LLVMConstNull(prober->word), LLVMConstInt(prober->word, index, false)};
  LLVMValueRef element = LLVMConstInBoundsGEP2(type, array, indexes, 2);
  if (!offset) return element;
  return LLVMBuildGEP2(prober->builder, LLVMGetElementType(type), element, &offset, 1, "");
}

static LLVMValueRef exempt(const pw_c_prober *self, LLVMValueRef access) {
  static const char kind[] = "nosanitize";
  LLVMSetMetadata(access, LLVMGetMDKindIDInContext(self->context, kind, sizeof kind - 1),
                  LLVMMDNodeInContext(self->context, NULL, 0));
  return access;
}

LLVMValueRef pw_c_probe_load(const pw_c_prober *prober, LLVMTypeRef type, LLVMValueRef address) {
  return exempt(prober, LLVMBuildLoad2(prober->builder, type, address, ""));
}

void pw_c_probe_store(const pw_c_prober *prober, LLVMValueRef value, LLVMValueRef address) {
  exempt(prober, LLVMBuildStore(prober->builder, value, address));
}

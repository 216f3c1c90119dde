#include "lang/c/assembly/processor.h"

#include "base/memory.h"
#include "lang/c/ir/blocks.h"
#include "lang/c/ir/ir.h"

static LLVMModuleRef module_of(LLVMBuilderRef builder) {
  return LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
}

static LLVMTypeRef integer(LLVMBuilderRef builder, unsigned width) {
  return LLVMIntTypeInContext(LLVMGetModuleContext(module_of(builder)), width);
}

static LLVMValueRef call(LLVMBuilderRef builder, const char *name, unsigned width,
                         LLVMValueRef *arguments, unsigned count) {
  LLVMTypeRef parameters[3];
  for (unsigned i = 0; i < count; i++) parameters[i] = LLVMTypeOf(arguments[i]);
  LLVMTypeRef type = LLVMFunctionType(integer(builder, width), parameters, count, false);
  LLVMValueRef function = LLVMGetNamedFunction(module_of(builder), name);
  if (!function) function = LLVMAddFunction(module_of(builder), name, type);
  return LLVMBuildCall2(builder, type, LLVMConstPointerCast(function, LLVMPointerType(type, 0)),
                        arguments, count, "");
}

LLVMValueRef pw_c_build_cpuid(LLVMBuilderRef builder, LLVMValueRef leaf, unsigned number) {
  return call(builder, "__pw_cpuid", 32,
              (LLVMValueRef[]){leaf, LLVMConstInt(integer(builder, 32), number, false)}, 2);
}

LLVMValueRef pw_c_build_xgetbv(LLVMBuilderRef builder) {
  return call(builder, "__pw_xgetbv", 64, NULL, 0);
}

LLVMValueRef pw_c_build_timestamp(LLVMBuilderRef builder) {
  return call(builder, "__pw_timestamp", 64, NULL, 0);
}

LLVMValueRef pw_c_build_crc32(LLVMBuilderRef builder, LLVMValueRef sum, LLVMValueRef value) {
  LLVMValueRef arguments[] = {
      sum, LLVMBuildIntCast2(builder, value, integer(builder, 64), false, ""),
      LLVMConstInt(integer(builder, 32), LLVMGetIntTypeWidth(LLVMTypeOf(value)), false)};
  return call(builder, "__pw_crc32", 32, arguments, PW_COUNT(arguments));
}

/* The count of ticks, and the number of the core. */
static LLVMValueRef build_timestamp_and_core(LLVMBuilderRef builder) {
  LLVMTypeRef members[] = {integer(builder, 64), integer(builder, 32)};
  LLVMTypeRef pair = LLVMStructTypeInContext(LLVMGetTypeContext(*members), members, 2, false);
  return LLVMBuildInsertValue(builder, LLVMConstNull(pair), pw_c_build_timestamp(builder), 0, "");
}

/* The compiled code reads the variable itself, so a call beside each read states the assumption. */
static void note_reads(LLVMBuilderRef builder, LLVMValueRef address) {
  for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAConstantExpr(user)) note_reads(builder, user);
    if (!LLVMIsALoadInst(user)) continue;
    LLVMPositionBuilderBefore(builder, user);
    call(builder, "__cpu_indicator_init", 32, NULL, 0);
  }
}

void pw_c_rewrite_processor_queries(LLVMModuleRef module) {
  static const struct {
    const char *name;
    LLVMValueRef (*build)(LLVMBuilderRef builder);
  } queries[] = {{"llvm.x86.rdtsc", pw_c_build_timestamp},
                 {"llvm.readcyclecounter", pw_c_build_timestamp},
                 {"llvm.x86.rdtscp", build_timestamp_and_core},
                 {"llvm.x86.xgetbv", pw_c_build_xgetbv}};
  static const char *const variables[] = {"__cpu_model", "__cpu_features2"};
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  for (size_t i = 0; i < PW_COUNT(queries); i++) {
    LLVMValueRef intrinsic = LLVMGetNamedFunction(module, queries[i].name);
    while (intrinsic && LLVMGetFirstUse(intrinsic)) {
      LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(intrinsic));
      LLVMPositionBuilderBefore(builder, user);
      pw_c_replace_instruction(user, queries[i].build(builder));
    }
  }
  for (size_t i = 0; i < PW_COUNT(variables); i++) {
    LLVMValueRef variable = LLVMGetNamedGlobal(module, variables[i]);
    if (variable && LLVMIsDeclaration(variable)) note_reads(builder, variable);
  }
  LLVMDisposeBuilder(builder);
}

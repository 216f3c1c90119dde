#include "lang/c/ir/ir.h"

#include "lang/c/abi/names.h"
#include "lang/c/ir/symbols.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

static const char optimised[] = "pathwise-optimised";

LLVMValueRef pw_c_ir_first_in(LLVMBasicBlockRef block) {
  return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef pw_c_ir_next(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  return next ? next
              : pw_c_ir_first_in(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

bool pw_c_ir_has_one_use(LLVMValueRef value) {
  LLVMUseRef use = LLVMGetFirstUse(value);
  return use && !LLVMGetNextUse(use);
}

const char *pw_c_ir_name(LLVMValueRef value) {
  size_t size;
  const char *name = LLVMGetValueName2(value, &size);
  return size ? name : "";
}

void pw_c_ir_rename(LLVMValueRef value, const char *name) {
  LLVMSetValueName2(value, name, strlen(name));
}

unsigned pw_c_ir_attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

bool pw_c_ir_has_attribute(LLVMValueRef function, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                     pw_c_ir_attribute_kind(name)) != NULL;
}

void pw_c_ir_add_attribute(LLVMValueRef function, const char *name) {
  LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateEnumAttribute(context, pw_c_ir_attribute_kind(name), 0));
}

void pw_c_ir_remove_attribute(LLVMValueRef function, const char *name) {
  LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                 pw_c_ir_attribute_kind(name));
}

bool pw_c_ir_calls_intrinsic(LLVMValueRef instruction, const char *prefix) {
  return LLVMIsAIntrinsicInst(instruction) &&
         !strncmp(pw_c_ir_name(LLVMGetCalledValue(instruction)), prefix, strlen(prefix));
}

LLVMValueRef pw_c_ir_call_intrinsic(LLVMBuilderRef builder, const char *name,
                                    LLVMValueRef *operands, unsigned count) {
  LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
  LLVMTypeRef type = LLVMTypeOf(operands[0]);
  LLVMValueRef callee =
      LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID(name, strlen(name)), &type, 1);
  return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, operands, count, "");
}

static void mark(LLVMValueRef function, const char *name) {
  LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateStringAttribute(context, name, (unsigned)strlen(name), "", 0));
}

void pw_c_ir_mark_optimised(LLVMValueRef function) { mark(function, optimised); }
void pw_c_ir_mark_library(LLVMValueRef function) { mark(function, PW_C_LIBRARY_ATTRIBUTE); }

bool pw_c_ir_is_optimised(LLVMValueRef function) {
  return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, optimised,
                                       sizeof optimised - 1) != NULL;
}

bool pw_c_ir_is_static(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

bool pw_c_ir_is_library(LLVMValueRef function) {
  return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, PW_C_LIBRARY_ATTRIBUTE,
                                       sizeof PW_C_LIBRARY_ATTRIBUTE - 1) != NULL;
}

bool pw_c_ir_calls_back(LLVMValueRef call) {
  LLVMValueRef callee = pw_c_ir_callee(call);
  return !LLVMIsAFunction(callee) || (!LLVMIsDeclaration(callee) && !pw_c_ir_is_library(callee));
}

bool pw_c_ir_makes_arguments(LLVMValueRef function) {
  const char *name = pw_c_ir_name(function);
  return !strcmp(name, PW_C_ENTRY) || !strcmp(name, PW_C_WRAPPER) ||
         !strncmp(name, PW_C_BUILDER, strlen(PW_C_BUILDER));
}

bool pw_c_ir_is_harness(LLVMValueRef function) {
  const char *name = pw_c_ir_name(function);
  return pw_c_ir_makes_arguments(function) || !strcmp(name, "__pw_allocate") ||
         !strcmp(name, "__pw_allocate_pages");
}

LLVMValueRef pw_c_ir_uncast(LLVMValueRef value) {
  while (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMBitCast)
    value = LLVMGetOperand(value, 0);
  return value;
}

LLVMValueRef pw_c_ir_callee(LLVMValueRef call) {
  LLVMValueRef callee = pw_c_ir_uncast(LLVMGetCalledValue(call));
  while (LLVMIsAGlobalAlias(callee)) callee = pw_c_ir_uncast(LLVMAliasGetAliasee(callee));
  return callee;
}

LLVMValueRef pw_c_ir_function_of(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

void pw_c_ir_visit_globals(LLVMModuleRef module, void (*visit)(LLVMValueRef global, void *context),
                           void *context) {
  PW_C_EACH_FUNCTION(function, module) visit(function, context);
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    visit(at, context);
  for (LLVMValueRef at = LLVMGetFirstGlobalAlias(module); at; at = LLVMGetNextGlobalAlias(at))
    visit(at, context);
}

LLVMValueRef pw_c_ir_find_global(LLVMModuleRef module, const char *name) {
  LLVMValueRef global = LLVMGetNamedFunction(module, name);
  if (!global) global = LLVMGetNamedGlobal(module, name);
  return global ? global : LLVMGetNamedGlobalAlias(module, name, strlen(name));
}

bool pw_c_ir_defines(LLVMValueRef function, const char *name) {
  const char *own = pw_c_ir_name(function);
  size_t size = strlen(name);
  if (LLVMIsDeclaration(function)) return false;
  if (strncmp(own, name, size) != 0) return pw_c_symbol_is(own, name);
  const char *rest = own + size;
  return !*rest || (*rest == '.' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

LLVMValueRef pw_c_ir_find_definition(LLVMModuleRef module, const char *name) {
  LLVMValueRef exact = LLVMGetNamedFunction(module, name);
  if (exact && !LLVMIsDeclaration(exact)) return exact;
  PW_C_EACH_FUNCTION(function, module) {
    if (pw_c_ir_defines(function, name)) return function;
  }
  return NULL;
}

static void add_constants(pw_map *seen, pw_c_ir_functions *pending, LLVMValueRef user) {
  for (int i = 0; i < LLVMGetNumOperands(user); i++) {
    LLVMValueRef operand = LLVMGetOperand(user, (unsigned)i);
    if (operand && LLVMIsAConstant(operand) && !LLVMIsAConstantInt(operand) &&
        !(*pw_map_at(seen, (uintptr_t)operand))++)
      PW_PUSH(*pending, operand);
  }
}

void pw_c_ir_list_reached(LLVMValueRef function, pw_c_ir_functions *reached) {
  pw_map seen = {0};
  pw_c_ir_functions pending = {0};
  *pw_map_at(&seen, (uintptr_t)function) = 1;
  for (PW_PUSH(pending, function); pending.count;) {
    LLVMValueRef value = PW_POP(pending);
    if (!LLVMIsAFunction(value)) {
      add_constants(&seen, &pending, value);
    } else if (!pw_c_ir_is_library(value)) {
      PW_PUSH(*reached, value);
      PW_C_EACH_INSTRUCTION(at, value) add_constants(&seen, &pending, at);
    }
  }
  pw_map_free(&seen);
  PW_RELEASE(pending);
}

bool pw_c_has_time(const pw_budget *budget, pw_error *error) {
  return pw_budget_left(budget) > 0 ||
         pw_error_set(error, "time ran out while compiling the program");
}

bool pw_c_ir_run_passes(LLVMModuleRef module, const char *passes, pw_error *error) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef failure = LLVMRunPasses(module, passes, NULL, options);
  LLVMDisposePassBuilderOptions(options);
  if (!failure) return true;
  char *message = LLVMGetErrorMessage(failure);
  pw_error_set(error, "LLVM cannot run %s: %s", passes, message);
  LLVMDisposeErrorMessage(message);
  return false;
}

bool pw_c_ir_is_conditional(LLVMValueRef instruction) {
  if (!LLVMIsASelectInst(instruction) ||
      LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(instruction, 0))) != LLVMIntegerTypeKind)
    return false;
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
  return !pw_c_ir_is_library(function) && !pw_c_ir_is_optimised(function) &&
         !strncmp(pw_c_ir_name(instruction), PW_C_CONDITIONAL, strlen(PW_C_CONDITIONAL));
}

#include "lang/c/native/timed.h"

#include "base/text.h"
#include "lang/c/abi/names.h"
#include "lang/c/ir/ir.h"
#include "lang/c/native/confine.h"
#include "lang/c/native/instrument.h"
#include "lang/c/native/system_libc.h"

#include <string.h>

static const char *const allocators[] = {"malloc",        "calloc", "realloc",
                                         "aligned_alloc", "free",   "malloc_usable_size"};
static const char *const copiers[] = {"memcpy", "memmove", "memset"};

/* Being marked as the libc's lets it through pw_c_confine. NULL unless it is a primitive here. */
static LLVMValueRef leave_to_system(LLVMModuleRef module, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  if (!function || !LLVMIsDeclaration(function)) return NULL;
  pw_c_ir_mark_library(function);
  return function;
}

/* Loading kept these as calls, which the user's compiler would expand where the size is small. */
static void allow_expanding(LLVMValueRef function) {
  pw_text attribute = {0};
  pw_text_format(&attribute, "no-builtin-%s", pw_c_ir_name(function));
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef call = LLVMGetUser(use);
    if (!LLVMIsACallInst(call)) continue;
    LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex,
                                    pw_c_ir_attribute_kind("nobuiltin"));
    LLVMRemoveStringAttributeAtIndex(pw_c_ir_function_of(call), LLVMAttributeFunctionIndex,
                                     attribute.bytes, (unsigned)attribute.size);
  }
  pw_text_free(&attribute);
}

void pw_c_timed_bind(LLVMModuleRef module) {
  pw_c_add_shared_word(module, "__pw_cost");
  pw_c_add_shared_word(module, "__pw_place");
  pw_c_use_unwatched_system_libc(module);
  for (size_t i = 0; i < PW_COUNT(allocators); i++) {
    LLVMValueRef function = leave_to_system(module, allocators[i]);
    /* Seeing the whole program, the optimiser could drop a block with all the work on it. */
    if (function) pw_c_ir_add_attribute(function, "nobuiltin");
  }
  for (size_t i = 0; i < PW_COUNT(copiers); i++) {
    LLVMValueRef function = leave_to_system(module, copiers[i]);
    if (function) allow_expanding(function);
  }
}

/* Confining has given it a name that cannot clash with the system's. */
static void make_visible(LLVMValueRef global) {
  if (!LLVMIsDeclaration(global)) LLVMSetLinkage(global, LLVMExternalLinkage);
}

/* The caller is left as it is and uses every result, and its callees cannot tell who calls them. */
static void keep_calls(LLVMValueRef caller) {
  pw_c_ir_remove_attribute(caller, "alwaysinline");
  pw_c_ir_add_attribute(caller, "noinline");
  pw_c_ir_add_attribute(caller, "optnone");
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(caller)));
  PW_C_EACH_INSTRUCTION(at, caller) {
    LLVMValueRef callee = LLVMIsACallInst(at) ? pw_c_ir_callee(at) : NULL;
    if (!callee || !LLVMIsAFunction(callee) || LLVMIsDeclaration(callee)) continue;
    make_visible(callee);
    pw_c_ir_remove_attribute(callee, "alwaysinline");
    pw_c_ir_add_attribute(callee, "noinline");
    if (LLVMGetTypeKind(LLVMTypeOf(at)) != LLVMVoidTypeKind) pw_c_keep_result(builder, at);
  }
  LLVMDisposeBuilder(builder);
}

static bool is_entry(LLVMValueRef function) {
  const char *name = pw_c_ir_name(function);
  return !strcmp(name, PW_C_ENTRY) || !strcmp(name, PW_C_CONFINED_PREFIX PW_C_WRAPPER);
}

void pw_c_timed_allow_optimising(LLVMModuleRef module) {
  PW_C_EACH_FUNCTION(function, module) {
    if (!pw_c_ir_has_attribute(function, "optnone")) pw_c_ir_remove_attribute(function, "noinline");
  }
  PW_C_EACH_FUNCTION(function, module) {
    if (is_entry(function)) keep_calls(function);
  }
  /* Pruning may have taken away all that reads a variable. */
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (!LLVMIsGlobalConstant(at)) make_visible(at);
}

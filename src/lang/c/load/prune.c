#include "lang/c/load/prune.h"

#include "base/tunables.h"
#include "lang/c/abi/names.h"
#include "lang/c/abi/primitives.h"
#include "lang/c/ir/ir.h"
#include "lang/c/passes/cleanup_threading.h"
#include "lang/c/passes/exceptions.h"
#include "lang/c/passes/if_conversion.h"
#include "lang/c/passes/mem2reg.h"
#include "lang/c/passes/poison.h"
#include "lang/c/passes/relative_tables.h"
#include "lang/c/passes/system_headers.h"
#include "lang/c/passes/threads.h"

#include <llvm-c/Comdat.h>
#include <string.h>

/* After a longjmp, registers hold what they did at the jump, which mem2reg does not allow for.
 * Only callers of setjmp have `optnone` afterwards. */
static void keep_callers_in_memory(LLVMValueRef function) {
  if (!pw_c_ir_has_attribute(function, "returns_twice")) return;
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    if (!LLVMIsACallInst(LLVMGetUser(use))) continue;
    LLVMValueRef caller = LLVMGetBasicBlockParent(LLVMGetInstructionParent(LLVMGetUser(use)));
    pw_c_ir_remove_attribute(caller, "alwaysinline");
    pw_c_ir_add_attribute(caller, "noinline");
    pw_c_ir_add_attribute(caller, "optnone");
  }
}

/* Clang gives each unoptimised function a frame pointer, and marks it as always or never inlined.
 */
static bool is_optimised(LLVMValueRef function) {
  bool is_libc = pw_c_ir_is_library(function) && !pw_c_is_from_system_header(function);
  if (LLVMIsDeclaration(function) || is_libc || pw_c_ir_is_harness(function) ||
      pw_c_has_plain_local(function))
    return false;
  static const char name[] = "frame-pointer";
  LLVMAttributeRef frame =
      LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, sizeof name - 1);
  unsigned size = 0;
  const char *kept = frame ? LLVMGetStringAttributeValue(frame, &size) : "";
  bool has_inlining_choice = pw_c_ir_has_attribute(function, "noinline") ||
                             pw_c_ir_has_attribute(function, "alwaysinline");
  return !has_inlining_choice || size != strlen("all") || strncmp(kept, "all", size) != 0;
}

static LLVMValueRef add_variable(LLVMModuleRef module, LLVMTypeRef type) {
  LLVMValueRef variable = LLVMAddGlobal(module, type, "");
  LLVMSetInitializer(variable, LLVMConstNull(type));
  LLVMSetLinkage(variable, LLVMInternalLinkage);
  return variable;
}

/* What the call returns is the caller's, and no leak. So it goes to a global variable. */
static void keep_results(LLVMModuleRef module, const char *name) {
  LLVMValueRef caller = LLVMGetNamedFunction(module, name);
  if (!caller) return;
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  PW_C_EACH_INSTRUCTION(at, caller) {
    if (!LLVMIsACallInst(at) || LLVMIsAIntrinsicInst(at)) continue;
    LLVMValueRef first = LLVMGetOperand(at, 0);
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(at));
    if (LLVMGetTypeKind(LLVMTypeOf(at)) != LLVMVoidTypeKind)
      LLVMBuildStore(builder, at, add_variable(module, LLVMTypeOf(at)));
    else if (LLVMIsAAllocaInst(first)) /* a structure that is returned in memory */
      LLVMReplaceAllUsesWith(first, add_variable(module, LLVMGetAllocatedType(first)));
  }
  LLVMDisposeBuilder(builder);
}

static void mark_optimised(LLVMModuleRef module, const pw_target_request *request) {
  PW_C_EACH_FUNCTION(function, module) {
    if (!is_optimised(function)) continue;
    pw_c_ir_mark_optimised(function);
    pw_ledger_assume(request->ledger, "the optimiser hid no fault: its code is not checked for "
                                      "uninitialised values, nor for every overflow");
  }
}

static bool prepare_for_faults(LLVMModuleRef module, const pw_target_request *request,
                               pw_error *error) {
  bool seeks_leaks = request->checks & PW_OPTIONAL_LEAK;
  if (seeks_leaks) {
    keep_results(module, PW_C_ENTRY);
    keep_results(module, PW_C_WRAPPER);
  }
  pw_c_thread_cleanups(module);
  if (!pw_c_has_time(&request->budget, error) || !pw_c_promote_locals(module, seeks_leaks, error) ||
      !pw_c_has_time(&request->budget, error))
    return false;
  if (PW_TUNED(c_if_conversion)) pw_c_if_convert(module);
  pw_c_defer_poison(module);
  return true;
}

/* `mutator` is the user's if it is to be kept, or else NULL. */
static void make_private(LLVMValueRef global, void *mutator) {
  if (LLVMIsDeclaration(global) || !strcmp(pw_c_ir_name(global), PW_C_ENTRY)) return;
  LLVMSetVisibility(global, LLVMDefaultVisibility);
  LLVMSetLinkage(global, global == mutator ? LLVMExternalLinkage : LLVMInternalLinkage);
  if (LLVMIsAGlobalAlias(global)) return;
  LLVMSetComdat(global, NULL);
  /* A section such as .init_array would run code in a native build that the interpreter does not.
   */
  LLVMSetSection(global, "");
  if (!LLVMIsAFunction(global)) return;
  pw_c_ir_remove_attribute(global, "optnone");
  pw_c_ir_remove_attribute(global, "naked");
}

/* The lists of constructors, which the entry calls, of destructors, and of what must be kept. */
static void remove_lists(LLVMModuleRef module) {
  for (LLVMValueRef at = LLVMGetFirstGlobal(module), next; at; at = next) {
    next = LLVMGetNextGlobal(at);
    if (LLVMGetLinkage(at) == LLVMAppendingLinkage && !LLVMGetFirstUse(at)) LLVMDeleteGlobal(at);
  }
}

static bool check_counted(LLVMModuleRef module, const char *name, pw_error *error) {
  if (pw_c_ir_find_definition(module, name)) return true;
  if (pw_c_is_primitive(name))
    return pw_error_set(error,
                        "--cost calls:%s: %s is built in, and its calls cannot be counted; "
                        "count a function that wraps it, or use --cost bytes",
                        name, name);
  pw_strings names = {0};
  PW_C_EACH_FUNCTION(function, module) {
    if (!LLVMIsDeclaration(function)) PW_PUSH(names, pw_c_ir_name(function));
  }
  const char *guess = pw_text_suggest(name, names.items, names.count);
  PW_RELEASE(names);
  return pw_error_set(error, "--cost calls:%s: no function '%s' is defined%s%s%s", name, name,
                      guess ? "; did you mean '" : "", guess ? guess : "", guess ? "'?" : "");
}

/* The cost rule finds the function by its exact name, which linking may have changed. */
static void name_counted(LLVMModuleRef module, const char *name, pw_ledger *ledger) {
  size_t count = 0;
  PW_C_EACH_FUNCTION(function, module) count += pw_c_ir_defines(function, name);
  if (!count) {
    pw_ledger_warn(ledger, "the call cannot reach %s, so every input costs 0", name);
    return;
  }
  if (count > 1)
    pw_ledger_assume(ledger, "%zu functions are named %s; calls of only one are counted", count,
                     name);
  LLVMValueRef counted = pw_c_ir_find_definition(module, name);
  if (!pw_c_ir_find_global(module, name)) pw_c_ir_rename(counted, name);
}

bool pw_c_prune(LLVMModuleRef module, const pw_target_request *request, pw_error *error) {
  const char *counted = request->cost.kind == PW_COST_CALLS ? request->cost.function : NULL;
  if (counted && !check_counted(module, counted, error)) return false;
  if (!pw_c_has_time(&request->budget, error)) return false;
  LLVMSetModuleInlineAsm2(module, "", 0);
  remove_lists(module);
  pw_c_restore_relative_tables(module);
  pw_c_ir_visit_globals(module, make_private,
                        request->wants.finds_faults ? LLVMGetNamedFunction(module, PW_C_MUTATOR)
                                                    : NULL);
  if (!pw_c_ir_run_passes(module, "globaldce", error)) return false;
  pw_c_mark_system_headers(module);
  if (request->wants.finds_faults) mark_optimised(module, request);
  if (request->wants.finds_faults && PW_TUNED(c_flatten_headers) &&
      !pw_c_flatten_system_headers(module, error))
    return false;
  if (!pw_c_lower_exceptions(module, error)) return false;
  PW_C_EACH_FUNCTION(function, module) keep_callers_in_memory(function);
  pw_c_prepare_threads(module);
  if (request->wants.finds_faults ? !prepare_for_faults(module, request, error)
                                  : !pw_c_ir_run_passes(module, "function(mem2reg)", error))
    return false;
  if (counted) name_counted(module, counted, request->ledger);
  return true;
}

#include "lang/c/passes/redirect_calls.h"

#include "base/tunables.h"
#include "lang/c/ir/ir.h"

#include <string.h>

/* The function that a call should go to instead, or NULL. */
typedef const char *substitute(LLVMValueRef call);

/* With typed pointers, a call with no prototype goes through a cast. */
static void redirect_uses(LLVMModuleRef module, LLVMValueRef callee, substitute *choose) {
  for (LLVMUseRef use = LLVMGetFirstUse(callee), next; use; use = next) {
    next = LLVMGetNextUse(use);
    LLVMValueRef call = LLVMGetUser(use);
    if (LLVMIsAConstantExpr(call)) redirect_uses(module, call, choose);
    bool is_call = LLVMIsACallInst(call) || LLVMIsAInvokeInst(call);
    const char *name = is_call && LLVMGetCalledValue(call) == callee ? choose(call) : NULL;
    if (!name) continue;
    LLVMValueRef other = LLVMGetNamedFunction(module, name);
    if (!other) other = LLVMAddFunction(module, name, LLVMGetCalledFunctionType(call));
    LLVMSetOperand(call, (unsigned)LLVMGetNumOperands(call) - 1,
                   LLVMConstPointerCast(other, LLVMTypeOf(callee)));
  }
}

/* The program's own definition is left alone. */
static void redirect(LLVMModuleRef module, const char *name, substitute *choose) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  if (function && LLVMIsDeclaration(function)) redirect_uses(module, function, choose);
}

/* Formatting a number that depends on the input makes a path for each count of digits. Where the
 * program ignores what printf returns, nothing can tell whether that was done. */
#define QUIET(name)                                                                                \
  { name, "__pw_quiet_" name }
static const char *const printers[][2] = {
    QUIET("printf"),        QUIET("fprintf"),       QUIET("vprintf"),
    QUIET("vfprintf"),      QUIET("dprintf"),       QUIET("__printf_chk"),
    QUIET("__fprintf_chk"), QUIET("__vprintf_chk"), QUIET("__vfprintf_chk")};

static const char *quiet_printer(LLVMValueRef call) {
  const char *name = pw_c_ir_name(pw_c_ir_uncast(LLVMGetCalledValue(call)));
  for (size_t i = 0; i < PW_COUNT(printers) && !LLVMGetFirstUse(call); i++)
    if (!strcmp(name, printers[i][0])) return printers[i][1];
  return NULL;
}

/* The type of the variable that a pointer is into, or NULL. */
static LLVMTypeRef variable_type(LLVMValueRef pointer) {
  while (LLVMIsABitCastInst(pointer) || LLVMIsAGetElementPtrInst(pointer) ||
         LLVMIsAConstantExpr(pointer))
    pointer = LLVMGetOperand(pointer, 0);
  if (LLVMIsAAllocaInst(pointer)) return LLVMGetAllocatedType(pointer);
  return LLVMIsAGlobalVariable(pointer) ? LLVMGlobalGetValueType(pointer) : NULL;
}

/* The solver's cheap layers compare whole variables, and not numbers pieced together from bytes. */
static const char *make_numbers(LLVMValueRef call) {
  LLVMTypeRef type = LLVMGetNumArgOperands(call) ? variable_type(LLVMGetOperand(call, 0)) : NULL;
  while (type && LLVMGetTypeKind(type) == LLVMArrayTypeKind) type = LLVMGetElementType(type);
  if (!type || LLVMGetTypeKind(type) != LLVMIntegerTypeKind) return NULL;
  switch (LLVMGetIntTypeWidth(type)) {
  case 16: return "__pw_make_numbers_2";
  case 32: return "__pw_make_numbers_4";
  case 64: return "__pw_make_numbers_8";
  default: return NULL;
  }
}

static const char *assume_int(LLVMValueRef call) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(call, 0));
  bool is_int = LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) == 32;
  return is_int ? "__pw_assume_int" : NULL;
}

static const char *reach_error(LLVMValueRef call) {
  (void)call;
  return "__pw_reach_error";
}

static const char *reject(LLVMValueRef call) {
  (void)call;
  return "__pw_reject";
}

/* std::string asks whether a pointer is into its own text, with two comparisons of which the second
 * may be skipped. That cost would depend on where objects lie, which differs from run to run. */
static const char string_is_apart[] =
    "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE11_M_disjunctEPKc";

static const char *compare_once(LLVMValueRef call) {
  (void)call;
  return "__pw_is_outside_string";
}

static bool declares(LLVMModuleRef module, const char *prefix) {
  PW_C_EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function) && !strncmp(pw_c_ir_name(function), prefix, strlen(prefix)))
      return true;
  }
  return false;
}

bool pw_c_makes_objects(LLVMModuleRef module) {
  return declares(module, "klee_") || declares(module, "__VERIFIER_");
}

/* A task for SV-COMP asks whether reach_error is called, and aborts to turn an input away. */
static void follow_competition(LLVMModuleRef module, pw_ledger *ledger) {
  LLVMValueRef goal = LLVMGetNamedFunction(module, "reach_error");
  if (!goal || !declares(module, "__VERIFIER_")) return;
  redirect_uses(module, goal, reach_error);
  if (LLVMGetNamedFunction(module, "abort"))
    pw_ledger_assume(ledger, "SV-COMP's rules hold: reach_error fails, and abort does not");
  redirect(module, "abort", reject);
}

/* Has each instruction that uses the ifunc, or a cast of it, ask its resolver for the function. */
static void resolve_uses(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef resolver) {
  PW_VECTOR(LLVMValueRef) users = {0};
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
    PW_PUSH(users, LLVMGetUser(use));
  LLVMTypeRef type = LLVMFunctionType(LLVMTypeOf(value), NULL, 0, false);
  for (size_t k = 0; k < users.count; k++) {
    LLVMValueRef user = users.items[k];
    if (LLVMIsAConstantExpr(user) && LLVMGetConstOpcode(user) == LLVMBitCast)
      resolve_uses(builder, user, resolver);
    if (!LLVMIsAInstruction(user) || LLVMIsAPHINode(user)) continue;
    LLVMPositionBuilderBefore(builder, user);
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++)
      if (LLVMGetOperand(user, i) == value)
        LLVMSetOperand(user, i,
                       LLVMBuildCall2(builder, type,
                                      LLVMConstPointerCast(resolver, LLVMPointerType(type, 0)),
                                      NULL, 0, ""));
  }
  PW_RELEASE(users);
}

void pw_c_forget_ifuncs(LLVMModuleRef module, const char *remark) {
  pw_text name = {0};
  for (LLVMValueRef ifunc; (ifunc = LLVMGetFirstGlobalIFunc(module));) {
    pw_text_clear(&name);
    pw_text_format(&name, "%s%s", pw_c_ir_name(ifunc), remark);
    pw_c_ir_rename(ifunc, "");
    LLVMReplaceAllUsesWith(ifunc,
                           LLVMAddFunction(module, name.bytes, LLVMGlobalGetValueType(ifunc)));
    LLVMEraseGlobalIFunc(ifunc);
  }
  pw_text_free(&name);
}

static void resolve_ifuncs(LLVMModuleRef module) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  for (LLVMValueRef at = LLVMGetFirstGlobalIFunc(module); at; at = LLVMGetNextGlobalIFunc(at))
    resolve_uses(builder, at, LLVMGetGlobalIFuncResolver(at));
  LLVMDisposeBuilder(builder);
  pw_c_forget_ifuncs(module, ", an ifunc, through a pointer in a variable");
}

void pw_c_redirect_calls(LLVMModuleRef module, const pw_target_request *request) {
  resolve_ifuncs(module);
  if (request->cost.kind != PW_COST_CALLS || !strstr(request->cost.function, "printf"))
    for (size_t i = 0; i < PW_COUNT(printers); i++) redirect(module, printers[i][0], quiet_printer);
  if (PW_TUNED(c_whole_klee_numbers)) redirect(module, "klee_make_symbolic", make_numbers);
  redirect(module, "klee_assume", assume_int);
  LLVMValueRef comparer = LLVMGetNamedFunction(module, string_is_apart);
  if (comparer) redirect_uses(module, comparer, compare_once);
  follow_competition(module, request->ledger);
}

void pw_c_drop_requirements(LLVMModuleRef module) {
  static const char *const names[] = {"__pw_require_readable", "__pw_require_writable",
                                      "__pw_require_apart",    "__pw_require_character",
                                      "__pw_set_family",       "__pw_require_family"};
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    LLVMValueRef function = LLVMGetNamedFunction(module, names[i]);
    for (LLVMUseRef use = function ? LLVMGetFirstUse(function) : NULL, next; use; use = next) {
      next = LLVMGetNextUse(use);
      if (LLVMIsACallInst(LLVMGetUser(use))) LLVMInstructionEraseFromParent(LLVMGetUser(use));
    }
  }
}

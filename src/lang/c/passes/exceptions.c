#include "lang/c/passes/exceptions.h"

#include "base/vector.h"
#include "lang/c/abi/names.h"
#include "lang/c/abi/unwinding.h"
#include "lang/c/ir/blocks.h"
#include "lang/c/ir/ir.h"
#include "lang/c/passes/throwers.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

typedef PW_VECTOR(LLVMValueRef) values;

typedef struct lowerer {
  LLVMModuleRef module;
  LLVMContextRef context;
  LLVMBuilderRef builder;
  LLVMTypeRef pointer, word;
  pw_c_throwers throwers;
  LLVMValueRef in_flight, tries, personality; /* NULL if nothing throws */
  pw_map selectors;                           /* by std::type_info */
  pw_map tables;                              /* an array of clauses -> its variable */

  /* Of the function in hand, each made when it is first needed. */
  LLVMValueRef record, outer; /* its pw_c_try, and the list that it found */
  LLVMBasicBlockRef exit;     /* returns at once */
} lowerer;

static LLVMValueRef load(const lowerer *self, LLVMValueRef variable) {
  return LLVMBuildLoad2(self->builder, self->pointer, variable, "");
}

static void store(const lowerer *self, LLVMValueRef value, LLVMValueRef variable) {
  LLVMBuildStore(self->builder, LLVMBuildPointerCast(self->builder, value, self->pointer, ""),
                 variable);
}

/* ---- Clauses ---- */

static uint64_t selector_of(lowerer *self, LLVMValueRef type) {
  uint64_t next = self->selectors.count + 1;
  uint64_t *selector = pw_map_at(&self->selectors, (uintptr_t)pw_c_ir_uncast(type));
  if (!*selector) *selector = next;
  return *selector;
}

static LLVMValueRef make_clause(const lowerer *self, LLVMValueRef type, int64_t selector) {
  LLVMValueRef members[] = {type ? LLVMConstPointerCast(type, self->pointer)
                                 : LLVMConstNull(self->pointer),
                            LLVMConstInt(self->word, (uint64_t)selector, true)};
  return LLVMConstStructInContext(self->context, members, PW_COUNT(members), false);
}

static LLVMValueRef table_of(lowerer *self, LLVMValueRef pad) {
  values rows = {0};
  for (unsigned i = 0; i < LLVMGetNumClauses(pad); i++) {
    LLVMValueRef clause = LLVMGetClause(pad, i);
    if (LLVMGetTypeKind(LLVMTypeOf(clause)) != LLVMArrayTypeKind) {
      PW_PUSH(rows, make_clause(self, clause, (int64_t)selector_of(self, clause)));
      continue;
    }
    for (int k = 0; k < LLVMGetNumOperands(clause); k++)
      PW_PUSH(rows, make_clause(self, LLVMGetOperand(clause, (unsigned)k), PW_C_CLAUSE_ALLOWS));
    PW_PUSH(rows, make_clause(self, NULL, PW_C_CLAUSE_FORBIDS));
  }
  PW_PUSH(rows, make_clause(self, NULL, PW_C_CLAUSE_LAST));
  LLVMValueRef all = LLVMConstArray(LLVMTypeOf(*rows.items), rows.items, (unsigned)rows.count);
  PW_RELEASE(rows);
  /* Constants are unique, so pads with the same clauses share a table. */
  uint64_t *known = pw_map_at(&self->tables, (uintptr_t)all);
  if (!*known) {
    LLVMValueRef table = LLVMAddGlobal(self->module, LLVMTypeOf(all), ".clauses");
    LLVMSetInitializer(table, all);
    LLVMSetGlobalConstant(table, true);
    LLVMSetLinkage(table, LLVMPrivateLinkage);
    *known = (uintptr_t)table;
  }
  return (LLVMValueRef)(uintptr_t)*known; // NOLINT(performance-no-int-to-ptr)
}

/* ---- Calls ---- */

static LLVMValueRef record_member(const lowerer *self, unsigned index) {
  return LLVMBuildStructGEP2(self->builder, LLVMGetAllocatedType(self->record), self->record, index,
                             "");
}

static LLVMValueRef first_after_locals(LLVMValueRef function) {
  LLVMValueRef at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
  while (LLVMIsAAllocaInst(at)) at = LLVMGetNextInstruction(at);
  return at;
}

static void make_record(lowerer *self, LLVMValueRef function) {
  LLVMTypeRef members[] = {self->pointer, self->pointer};
  LLVMPositionBuilderBefore(self->builder, first_after_locals(function));
  LLVMSetCurrentDebugLocation2(self->builder, NULL);
  self->record =
      LLVMBuildAlloca(self->builder, LLVMStructTypeInContext(self->context, members, 2, false), "");
  self->outer = load(self, self->tries);
  store(self, self->outer, record_member(self, 0));
}

static LLVMValueRef pad_of(LLVMValueRef invoke) {
  LLVMValueRef at = LLVMGetFirstInstruction(LLVMGetUnwindDest(invoke));
  while (LLVMIsAPHINode(at)) at = LLVMGetNextInstruction(at);
  return at;
}

static void branch_on_flight(const lowerer *self, LLVMBasicBlockRef unwind,
                             LLVMBasicBlockRef normal) {
  LLVMValueRef flies = LLVMBuildIsNotNull(self->builder, load(self, self->in_flight), "");
  LLVMBuildCondBr(self->builder, flies, unwind, normal);
}

static void forget_promises(LLVMValueRef call) {
  LLVMRemoveCallSiteEnumAttribute(call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                  pw_c_ir_attribute_kind("noreturn"));
}

static void lower_invoke(lowerer *self, LLVMValueRef invoke) {
  LLVMBasicBlockRef normal = LLVMGetNormalDest(invoke), unwind = LLVMGetUnwindDest(invoke);
  bool throws = pw_c_may_throw(&self->throwers, invoke);
  bool catches = throws && LLVMGetNumClauses(pad_of(invoke));
  if (catches && !self->record) make_record(self, pw_c_ir_function_of(invoke));
  LLVMPositionBuilderBefore(self->builder, invoke);
  if (catches) {
    store(self, table_of(self, pad_of(invoke)), record_member(self, 1));
    store(self, self->record, self->tries);
  }
  LLVMValueRef call = pw_c_build_call_like(self->builder, invoke);
  if (catches) store(self, self->outer, self->tries);
  if (throws) {
    forget_promises(call);
    branch_on_flight(self, unwind, normal);
  } else if (LLVMIsAPHINode(LLVMGetFirstInstruction(unwind))) {
    /* The phi counts on the edge. */
    LLVMValueRef never = LLVMConstNull(LLVMInt1TypeInContext(self->context));
    LLVMBuildCondBr(self->builder, never, unwind, normal);
  } else {
    LLVMBuildBr(self->builder, normal);
  }
  pw_c_replace_instruction(invoke, call);
}

static void build_return(const lowerer *self, LLVMValueRef function) {
  LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  if (LLVMGetTypeKind(result) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(self->builder);
  else
    LLVMBuildRet(self->builder, LLVMConstNull(result));
}

static void lower_call(lowerer *self, LLVMValueRef call) {
  LLVMValueRef function = pw_c_ir_function_of(call), next = LLVMGetNextInstruction(call);
  forget_promises(call);
  /* The caller's own test follows soon enough. */
  if (LLVMIsAReturnInst(next)) return;
  if (!self->exit) {
    self->exit = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMPositionBuilderAtEnd(self->builder, self->exit);
    LLVMSetCurrentDebugLocation2(self->builder, LLVMInstructionGetDebugLoc(call));
    build_return(self, function);
  }
  pw_c_split_before(self->builder, next);
  LLVMSetCurrentDebugLocation2(self->builder, LLVMInstructionGetDebugLoc(call));
  branch_on_flight(self, self->exit, LLVMGetInstructionParent(next));
}

/* A longjmp leaves calls without unlinking their handlers. */
static void restore_after_jump(const lowerer *self, LLVMValueRef call) {
  LLVMPositionBuilderBefore(self->builder, call);
  LLVMValueRef tries = load(self, self->tries);
  LLVMPositionBuilderBefore(self->builder, LLVMGetNextInstruction(call));
  store(self, tries, self->tries);
}

/* ---- Landing ---- */

static LLVMValueRef build_landing(lowerer *self, LLVMValueRef pad) {
  LLVMBuilderRef builder = self->builder;
  LLVMValueRef exception = load(self, self->in_flight), pair = LLVMConstNull(LLVMTypeOf(pad));
  store(self, LLVMConstNull(self->pointer), self->in_flight);
  pair = LLVMBuildInsertValue(builder, pair, exception, 0, "");
  if (!LLVMGetNumClauses(pad)) return pair;
  LLVMTypeRef type = LLVMFunctionType(LLVMInt32TypeInContext(self->context),
                                      (LLVMTypeRef[]){self->pointer, self->pointer}, 2, false);
  LLVMValueRef callee = LLVMConstPointerCast(self->personality, LLVMPointerType(type, 0));
  LLVMValueRef arguments[] = {exception, LLVMConstPointerCast(table_of(self, pad), self->pointer)};
  return LLVMBuildInsertValue(builder, pair,
                              LLVMBuildCall2(builder, type, callee, arguments, 2, ""), 1, "");
}

static void lower_pad(lowerer *self, LLVMValueRef pad) {
  LLVMPositionBuilderBefore(self->builder, pad);
  pw_c_replace_instruction(pad, self->in_flight ? build_landing(self, pad)
                                                : LLVMConstNull(LLVMTypeOf(pad)));
}

static void lower_resume(const lowerer *self, LLVMValueRef resume) {
  LLVMPositionBuilderBefore(self->builder, resume);
  if (self->in_flight)
    store(self, LLVMBuildExtractValue(self->builder, LLVMGetOperand(resume, 0), 0, ""),
          self->in_flight);
  build_return(self, pw_c_ir_function_of(resume));
  LLVMInstructionEraseFromParent(resume);
}

/* ---- Functions ---- */

static void lower_instruction(lowerer *self, LLVMValueRef at) {
  if (LLVMIsAInvokeInst(at)) {
    lower_invoke(self, at);
  } else if (LLVMIsAResumeInst(at)) {
    lower_resume(self, at);
  } else if (pw_c_ir_calls_intrinsic(at, "llvm.eh.typeid.for")) {
    uint64_t selector = selector_of(self, LLVMGetOperand(at, 0));
    pw_c_replace_instruction(at, LLVMConstInt(LLVMTypeOf(at), selector, false));
  } else if (pw_c_may_throw(&self->throwers, at)) {
    lower_call(self, at);
  } else if (self->tries && LLVMIsAFunction(pw_c_ir_callee(at)) &&
             pw_c_ir_has_attribute(pw_c_ir_callee(at), "returns_twice")) {
    restore_after_jump(self, at);
  }
}

static void lower_function(lowerer *self, LLVMValueRef function) {
  values steps = {0}, pads = {0};
  PW_C_EACH_INSTRUCTION(at, function) {
    if (LLVMIsALandingPadInst(at)) PW_PUSH(pads, at);
    if (LLVMIsACallInst(at) || LLVMIsAInvokeInst(at) || LLVMIsAResumeInst(at)) PW_PUSH(steps, at);
  }
  self->record = NULL;
  self->exit = NULL;
  for (size_t i = 0; i < steps.count; i++) lower_instruction(self, steps.items[i]);
  for (size_t i = 0; i < pads.count; i++) lower_pad(self, pads.items[i]);
  if (pads.count) pw_c_remove_unreachable(function);
  PW_RELEASE(steps);
  PW_RELEASE(pads);
  if (LLVMHasPersonalityFn(function)) LLVMSetPersonalityFn(function, NULL);
  if (pw_map_find(&self->throwers.functions, (uintptr_t)function))
    pw_c_ir_remove_attribute(function, "noreturn");
}

/* What is thrown beneath such a function finds no handler above it. */
static void hide_handlers(const lowerer *self, LLVMValueRef function) {
  LLVMPositionBuilderBefore(self->builder, first_after_locals(function));
  store(self, LLVMConstNull(self->pointer), self->tries);
}

static LLVMValueRef find_variable(const lowerer *self, const char *name) {
  return LLVMConstPointerCast(LLVMGetNamedGlobal(self->module, name),
                              LLVMPointerType(self->pointer, 0));
}

static bool has_exceptions(LLVMModuleRef module) {
  PW_C_EACH_FUNCTION(function, module) {
    if (LLVMHasPersonalityFn(function)) return true;
  }
  return LLVMGetNamedFunction(module, PW_C_RAISE) != NULL;
}

bool pw_c_lower_exceptions(LLVMModuleRef module, pw_error *error) {
  if (!has_exceptions(module)) return true;
  lowerer self = {.module = module, .context = LLVMGetModuleContext(module)};
  self.builder = LLVMCreateBuilderInContext(self.context);
  self.pointer = LLVMPointerType(LLVMInt8TypeInContext(self.context), 0);
  self.word = LLVMInt64TypeInContext(self.context);
  self.throwers = pw_c_find_throwers(module);
  if (self.throwers.functions.count) {
    self.in_flight = find_variable(&self, PW_C_IN_FLIGHT);
    self.tries = find_variable(&self, PW_C_TRIES);
    self.personality = LLVMGetNamedFunction(module, PW_C_PERSONALITY);
  }
  /* Nothing unwinds as far as the entry. */
  PW_C_EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function) || !strcmp(pw_c_ir_name(function), PW_C_ENTRY)) continue;
    if (!pw_c_is_point_of_no_return(function))
      lower_function(&self, function);
    else if (self.tries)
      hide_handlers(&self, function);
  }
  pw_map_free(&self.throwers.functions);
  pw_map_free(&self.selectors);
  pw_map_free(&self.tables);
  LLVMDisposeBuilder(self.builder);
  return pw_c_ir_run_passes(module, "globaldce", error);
}

#include "lang/c/passes/throwers.h"

#include "base/vector.h"
#include "lang/c/abi/names.h"
#include "lang/c/abi/unwinding.h"
#include "lang/c/ir/ir.h"
#include "lang/c/passes/system_headers.h"

#include <string.h>

typedef struct finder {
  pw_c_throwers found;
  PW_VECTOR(LLVMValueRef) pending; /* throwers whose callers have not been looked at */
} finder;

static bool is_call(LLVMValueRef at) { return LLVMIsACallInst(at) || LLVMIsAInvokeInst(at); }

static bool is_indirect(LLVMValueRef call) {
  LLVMValueRef callee = pw_c_ir_callee(call);
  return !LLVMIsAFunction(callee) && !LLVMIsAInlineAsm(callee);
}

static bool resumes(LLVMValueRef function) {
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    if (LLVMIsAResumeInst(LLVMGetBasicBlockTerminator(block))) return true;
  return false;
}

static void add(finder *self, LLVMValueRef function) {
  if (!(*pw_map_at(&self->found.functions, (uintptr_t)function))++)
    PW_PUSH(self->pending, function);
}

bool pw_c_is_point_of_no_return(LLVMValueRef function) {
  return pw_c_ir_is_library(function) && !pw_c_is_from_system_header(function) &&
         pw_c_ir_has_attribute(function, "noreturn");
}

static void add_caller(finder *self, LLVMValueRef call) {
  LLVMValueRef caller = pw_c_ir_function_of(call);
  if (pw_map_find(&self->found.functions, (uintptr_t)caller) || pw_c_is_point_of_no_return(caller))
    return;
  if (LLVMIsACallInst(call) || resumes(caller)) add(self, caller);
}

static void add_indirect_callers(finder *self, LLVMModuleRef module) {
  self->found.has_pointer = true;
  PW_C_EACH_FUNCTION(function, module) {
    PW_C_EACH_INSTRUCTION(at, function) {
      if (is_call(at) && is_indirect(at)) add_caller(self, at);
    }
  }
}

/* The libc starts a program through a pointer, with no handler around it. */
static bool starts_program(LLVMValueRef user) {
  return is_call(user) && !strcmp(pw_c_ir_name(pw_c_ir_function_of(user)), PW_C_ENTRY) &&
         !is_indirect(user) && pw_c_ir_is_library(pw_c_ir_callee(user));
}

static void follow_uses(finder *self, LLVMValueRef value, LLVMModuleRef module) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAGlobalAlias(user) || pw_c_ir_uncast(user) != user)
      follow_uses(self, user, module);
    else if (is_call(user) &&
             use == LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1))
      add_caller(self, user);
    else if (!self->found.has_pointer && !starts_program(user))
      add_indirect_callers(self, module);
  }
}

pw_c_throwers pw_c_find_throwers(LLVMModuleRef module) {
  finder self = {0};
  LLVMValueRef raise = pw_c_ir_find_definition(module, PW_C_RAISE);
  if (raise) add(&self, raise);
  while (self.pending.count) follow_uses(&self, PW_POP(self.pending), module);
  PW_RELEASE(self.pending);
  return self.found;
}

bool pw_c_may_throw(const pw_c_throwers *throwers, LLVMValueRef call) {
  if (is_indirect(call)) return throwers->has_pointer;
  return pw_map_find(&throwers->functions, (uintptr_t)pw_c_ir_callee(call)) != NULL;
}

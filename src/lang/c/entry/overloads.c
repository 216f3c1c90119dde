#include "lang/c/entry/overloads.h"

#include "lang/c/entry/binding.h"
#include "lang/c/ir/ir.h"
#include "lang/c/ir/symbols.h"

#include <string.h>

/* The room for a result may come before `this`. */
static bool is_method(LLVMValueRef function) {
  for (unsigned i = 0; i < PW_MIN(LLVMCountParams(function), 2); i++)
    if (!strcmp(pw_c_ir_name(LLVMGetParam(function, i)), "this")) return true;
  return false;
}

static bool fits(const pw_c_linked *linked, pw_call *call, LLVMValueRef function) {
  if (is_method(function)) return false;
  pw_c_signature signature = pw_c_signature_read(&call->arena, function, call->function, "");
  return call->bare ||
         pw_c_bind_call(call, &signature, linked->module, &(pw_c_binding){0}, &(pw_error){0});
}

LLVMValueRef pw_c_choose_overload(const pw_c_linked *linked, pw_call *call, pw_ledger *ledger,
                                  pw_error *error) {
  LLVMValueRef chosen = pw_c_ir_find_definition(linked->module, call->function);
  if (!pw_c_symbol_is_mangled(pw_c_ir_name(chosen))) return chosen;
  size_t count = 0;
  PW_C_EACH_FUNCTION(function, linked->module) {
    if (pw_c_ir_defines(function, call->function) && fits(linked, call, function) && !count++)
      chosen = function;
  }
  const char *shown = pw_c_symbol_readable(&call->arena, pw_c_ir_name(chosen));
  if (count > 1)
    pw_ledger_assume(ledger, "%zu functions named %s fit the call, and %s is meant", count,
                     call->function, shown);
  if (!is_method(chosen)) return chosen;
  pw_error_set(error, "%s: %s is a method; call a function that makes an object and uses it",
               linked->callee_unit->path, shown);
  return NULL;
}

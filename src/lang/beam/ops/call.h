/* Calling funs: from an instruction, and from C. */
#ifndef PW_LANG_BEAM_OPS_CALL_H
#define PW_LANG_BEAM_OPS_CALL_H

#include "lang/beam/machine/activation.h"

/* ---- From an instruction, with the arguments in the X registers ---- */

/* The two halves of pw_beam_vm_open_fun. */
static inline const pw_beam_word *pw_beam_vm_open_closure(pw_beam_vm *vm, const pw_beam_fun *fun,
                                                          size_t *live) {
  size_t arity = fun->arity, captured = fun->box.size;
  for (size_t i = 0; i < captured; i++) vm->x[arity + i] = fun->captured[i];
  *live = arity + captured;
  return pw_beam_function_inside(fun->lambda->code);
}
const pw_beam_word *pw_beam_vm_open_any_fun(pw_beam_vm *vm, pw_beam_value fun, size_t count,
                                            size_t *live);

/* Where a call of the fun goes, and how many registers are then live. Raises badfun and badarity.
 */
static inline const pw_beam_word *pw_beam_vm_open_fun(pw_beam_vm *vm, pw_beam_value fun,
                                                      size_t count, size_t *live) {
  if (PW_BEAM_LIKELY(pw_beam_is_boxed(fun, PW_BEAM_KIND_FUN) &&
                     pw_beam_as_fun(fun)->arity == count &&
                     pw_beam_as_fun(fun)->kind == PW_BEAM_FUN_LOCAL))
    return pw_beam_vm_open_closure(vm, pw_beam_as_fun(fun), live);
  return pw_beam_vm_open_any_fun(vm, fun, count, live);
}

/* ---- From C. These run the interpreter's loop until the call ends. ---- */

/* Calls a fun (see pw_beam_fun_new_external for Module:Name) in the running process, from a body or
 * a built-in. Other processes run while it waits. Only a body's call is killed, deadlocks or hangs.
 */
pw_beam_result pw_beam_try(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                           size_t count);
/* Likewise from a built-in, letting exceptions pass. Prefer a tail call, which uses no C stack. */
pw_beam_value pw_beam_call(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                           size_t count);

/* A built-in, native fun or interceptor that returns what one of these returns is replaced by the
 * call. There are at most PW_BEAM_MAX_ARITY arguments, which may overlap the built-in's own. */
pw_beam_value pw_beam_tail_call(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                                size_t count);
pw_beam_value pw_beam_tail_apply(pw_beam *beam, pw_beam_mfa function,
                                 const pw_beam_value *arguments);

#endif

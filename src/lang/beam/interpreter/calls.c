/* Calls, returns and frames. As on the real VM, each call and each return is a reduction. */
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/foreign/modules.h"
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/scheduler/collect.h"
#include "lang/beam/scheduler/switch.h"

#include <string.h>

static inline const pw_beam_word *transfer(pw_beam_vm *vm, const pw_beam_word *entry, size_t live) {
  return PW_BEAM_LIKELY(--vm->fuel > 0) ? entry : pw_beam_preempt(vm, entry, live);
}

static inline void drop_frame(pw_beam_vm *vm, pw_beam_word size) {
  pw_beam_vm_set_y(vm, pw_beam_vm_y(vm) + size.number);
}

static inline const pw_beam_word *return_address(pw_beam_vm *vm) {
  return *--vm->stacks.frame + PW_BEAM_CALL_WORDS;
}

static PW_BEAM_SLOW const pw_beam_word *grow_and_retry(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_vm_grow_frames(vm);
  return pc;
}

static inline const pw_beam_word *call(pw_beam_vm *vm, const pw_beam_word *pc,
                                       const pw_beam_word *entry) {
  if (!PW_BEAM_LIKELY(vm->stacks.frame < vm->stacks.frames_end)) return grow_and_retry(vm, pc);
  *vm->stacks.frame++ = vm->pc = pc;
  return transfer(vm, entry, pc[1].number);
}

static inline const pw_beam_word *tail_call(pw_beam_vm *vm, const pw_beam_word *pc,
                                            const pw_beam_word *entry) {
  vm->pc = pc;
  return transfer(vm, entry, pc[1].number);
}

/* Arity, function; and for the last call of a frame, its size. */
const pw_beam_word *pw_beam_do_call(pw_beam_vm *vm, const pw_beam_word *pc) {
  return call(vm, pc, pw_beam_function_inside(pc[2].function));
}

const pw_beam_word *pw_beam_do_call_ext(pw_beam_vm *vm, const pw_beam_word *pc) {
  return call(vm, pc, pw_beam_function_outside(pc[2].function));
}

const pw_beam_word *pw_beam_do_call_only(pw_beam_vm *vm, const pw_beam_word *pc) {
  return tail_call(vm, pc, pw_beam_function_inside(pc[2].function));
}

const pw_beam_word *pw_beam_do_call_ext_only(pw_beam_vm *vm, const pw_beam_word *pc) {
  return tail_call(vm, pc, pw_beam_function_outside(pc[2].function));
}

const pw_beam_word *pw_beam_do_call_last(pw_beam_vm *vm, const pw_beam_word *pc) {
  drop_frame(vm, pc[3]);
  return tail_call(vm, pc, pw_beam_function_inside(pc[2].function));
}

const pw_beam_word *pw_beam_do_call_ext_last(pw_beam_vm *vm, const pw_beam_word *pc) {
  drop_frame(vm, pc[3]);
  return tail_call(vm, pc, pw_beam_function_outside(pc[2].function));
}

const pw_beam_word *pw_beam_do_return(pw_beam_vm *vm, const pw_beam_word *pc) {
  (void)pc;
  vm->fuel--;
  return return_address(vm);
}

/* Label. Compilers make no loops of jumps, but a damaged file must not hang. */
const pw_beam_word *pw_beam_do_jump(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (pc[1].label <= pc) pw_beam_charge(pw_beam_vm_here(vm, pc), 1);
  return pc[1].label;
}

static PW_BEAM_SLOW const pw_beam_word *grow_and_allocate(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_vm_grow_values(vm, pc[1].number);
  return pc;
}

/* Size. */
const pw_beam_word *pw_beam_do_allocate(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (!PW_BEAM_LIKELY((size_t)(pw_beam_vm_y(vm) - vm->stacks.limit) >= pc[1].number))
    return grow_and_allocate(vm, pc);
  pw_beam_vm_set_y(vm, pw_beam_vm_y(vm) - pc[1].number);
  return pw_beam_vm_next(vm, pc, 1);
}

const pw_beam_word *pw_beam_do_deallocate(pw_beam_vm *vm, const pw_beam_word *pc) {
  drop_frame(vm, pc[1]);
  return pw_beam_vm_next(vm, pc, 1);
}

/* ---- Functions that C stands in for ---- */

/* After C code has given a result, or made a tail call. */
static const pw_beam_word *finish(pw_beam_vm *vm, pw_beam_value result) {
  const pw_beam_word *tail = vm->resume;
  vm->builtin = NULL;
  if (!tail) {
    vm->x[0] = result;
    pw_beam_safe_point(vm);
    return return_address(vm);
  }
  vm->resume = NULL;
  return transfer(vm, tail, vm->resume_live);
}

static void begin(pw_beam_vm *vm, const pw_beam_function *function) {
  vm->builtin = function;
  vm->arguments = vm->x;
}

static const pw_beam_word *call_foreign(pw_beam_vm *vm, const pw_beam_function *function,
                                        pw_beam_foreign_cause why) {
  begin(vm, function);
  pw_beam_value result = pw_beam_call_foreign(&vm->beam, why, function->name, vm->x);
  if (result) return finish(vm, result);
  pw_beam_trace *trace = pw_beam_trace_capture(vm, PW_BEAM_ATOM(&vm->beam, "error"));
  trace->is_explained = false;
  /* The place keeps the caller, but a tail call has left no frame on the real VM. */
  if (trace->count && vm->pc != vm->stacks.frame[-1])
    memmove(trace->origins, trace->origins + 1, --trace->count * sizeof *trace->origins);
  pw_beam_vm_throw(vm, PW_BEAM_ATOM(&vm->beam, "undef"), trace);
}

/* Function. */
const pw_beam_word *pw_beam_do_enter(pw_beam_vm *vm, const pw_beam_word *pc) {
  const pw_beam_function *function = pc[1].function;
  begin(vm, function);
  vm->meter.counted_calls += function->counted;
  for (const pw_beam_interception *interception = function->interceptions; interception;
       interception = interception->next) {
    pw_beam_value result = interception->run(&vm->beam, vm->x, interception->data);
    if (result) return finish(vm, result);
  }
  if (function->builtin) return finish(vm, function->builtin->run(&vm->beam, vm->x));
  if (!pw_beam_find_module(&vm->beam, function->name.module) || !function->body)
    return call_foreign(vm, function, PW_BEAM_FOREIGN_UNDEFINED);
  if (function->withheld) return call_foreign(vm, function, PW_BEAM_FOREIGN_WITHHELD);
  if (function->native) return call_foreign(vm, function, PW_BEAM_FOREIGN_NATIVE);
  vm->builtin = NULL;
  return function->body;
}

/* Function, which is not exported or not yet loaded. */
const pw_beam_word *pw_beam_do_resolve(pw_beam_vm *vm, const pw_beam_word *pc) {
  const pw_beam_function *function = pc[1].function;
  if (pw_beam_find_module(&vm->beam, function->name.module) && function->exported)
    return pw_beam_function_outside(function);
  return call_foreign(vm, function, PW_BEAM_FOREIGN_UNDEFINED);
}

/* ---- Funs ---- */

/* The fun is in the last X register. */
const pw_beam_word *pw_beam_do_native(pw_beam_vm *vm, const pw_beam_word *pc) {
  const pw_beam_fun *fun = pw_beam_as_fun(vm->x[PW_BEAM_REGISTERS - 1]);
  (void)pc;
  return finish(vm, fun->native.run(&vm->beam, vm->x, fun->native.data));
}

/* Arity, fun. Compilers leave it to the loader to see that a call followed by a return is a tail
 * call, and loops depend on that. */
const pw_beam_word *pw_beam_do_call_fun(pw_beam_vm *vm, const pw_beam_word *pc) {
  size_t live;
  vm->pc = pc;
  const pw_beam_word *entry =
      pw_beam_vm_open_fun(vm, *pw_beam_vm_at(vm, pc[2]), pc[1].number, &live);
  const pw_beam_word *next = pw_beam_vm_after(pc, 2);
  if (next->run == pw_beam_do_deallocate && pw_beam_vm_after(next, 1)->run == pw_beam_do_return)
    drop_frame(vm, next[1]);
  else
    pw_beam_vm_push_frame(vm, pc);
  return transfer(vm, entry, live);
}

/* The module and the name are in the registers after the arguments. */
static const pw_beam_word *applied_entry(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  uint32_t arity = (uint32_t)pc[1].number;
  pw_beam_value module = vm->x[arity], name = vm->x[arity + 1];
  if (pw_beam_is(beam, module, PW_BEAM_KINDS(ATOM)) &&
      pw_beam_is(beam, name, PW_BEAM_KINDS(ATOM))) {
    name = pw_beam_force(beam, name);
    if (pw_beam_is_lazy(module)) module = pw_beam_force_module(beam, module, name, arity);
    return pw_beam_function_outside(pw_beam_vm_function(vm, (pw_beam_mfa){module, name, arity}));
  }
  pw_beam_value arguments[] = {module, name,
                               pw_beam_new_list(beam->heap, vm->x, arity, PW_BEAM_NIL)};
  vm->builtin = pw_beam_vm_function(
      vm, (pw_beam_mfa){PW_BEAM_ATOM(beam, "erlang"), PW_BEAM_ATOM(beam, "apply"), 3});
  vm->arguments = arguments;
  pw_beam_badarg(beam);
}

/* Arity, and padding. */
const pw_beam_word *pw_beam_do_apply(pw_beam_vm *vm, const pw_beam_word *pc) {
  const pw_beam_word *entry = applied_entry(vm, pc);
  pw_beam_vm_push_frame(vm, pc);
  return transfer(vm, entry, pc[1].number);
}

/* Arity, frame size. */
const pw_beam_word *pw_beam_do_apply_last(pw_beam_vm *vm, const pw_beam_word *pc) {
  const pw_beam_word *entry = applied_entry(vm, pc);
  drop_frame(vm, pc[2]);
  return transfer(vm, entry, pc[1].number);
}

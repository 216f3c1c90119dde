/* Calls, returns and frames. As on the real VM, each call and each return is a reduction. */
#include "lang/beam/vm/state.h"

#include <string.h>

static inline const pw_word *transfer(pw_vm *vm, const pw_word *entry, size_t live) {
  return PW_LIKELY(--vm->fuel > 0) ? entry : pw_vm_end_turn(vm, entry, live);
}

static inline const pw_word *inside(const pw_function *function) {
  return atomic_load_explicit(&function->inside, memory_order_acquire);
}

static inline const pw_word *outside(const pw_function *function) {
  return atomic_load_explicit(&function->outside, memory_order_acquire);
}

static inline void drop_frame(pw_vm *vm, pw_word size) {
  pw_vm_set_y(vm, pw_vm_y(vm) + size.number);
}

static inline const pw_word *return_address(pw_vm *vm) {
  return *--vm->stacks.frame + PW_CALL_WORDS;
}

static PW_SLOW const pw_word *grow_and_retry(pw_vm *vm, const pw_word *pc) {
  pw_vm_grow_frames(vm);
  return pc;
}

static inline const pw_word *call(pw_vm *vm, const pw_word *pc, const pw_word *entry) {
  if (!PW_LIKELY(vm->stacks.frame < vm->stacks.frames_end)) return grow_and_retry(vm, pc);
  *vm->stacks.frame++ = vm->pc = pc;
  return transfer(vm, entry, pc[1].number);
}

static inline const pw_word *tail_call(pw_vm *vm, const pw_word *pc, const pw_word *entry) {
  vm->pc = pc;
  return transfer(vm, entry, pc[1].number);
}

/* Arity, function; and for the last call of a frame, its size. */
const pw_word *pw_do_call(pw_vm *vm, const pw_word *pc) {
  return call(vm, pc, inside(pc[2].function));
}

const pw_word *pw_do_call_ext(pw_vm *vm, const pw_word *pc) {
  return call(vm, pc, outside(pc[2].function));
}

const pw_word *pw_do_call_only(pw_vm *vm, const pw_word *pc) {
  return tail_call(vm, pc, inside(pc[2].function));
}

const pw_word *pw_do_call_ext_only(pw_vm *vm, const pw_word *pc) {
  return tail_call(vm, pc, outside(pc[2].function));
}

const pw_word *pw_do_call_last(pw_vm *vm, const pw_word *pc) {
  drop_frame(vm, pc[3]);
  return tail_call(vm, pc, inside(pc[2].function));
}

const pw_word *pw_do_call_ext_last(pw_vm *vm, const pw_word *pc) {
  drop_frame(vm, pc[3]);
  return tail_call(vm, pc, outside(pc[2].function));
}

const pw_word *pw_do_return(pw_vm *vm, const pw_word *pc) {
  (void)pc;
  vm->fuel--;
  return return_address(vm);
}

/* Label. Compilers make no loops of jumps, but a damaged file must not hang. */
const pw_word *pw_do_jump(pw_vm *vm, const pw_word *pc) {
  if (pc[1].label <= pc) pw_beam_charge(pw_vm_here(vm, pc), 1);
  return pc[1].label;
}

static PW_SLOW const pw_word *grow_and_allocate(pw_vm *vm, const pw_word *pc) {
  pw_vm_grow_values(vm, pc[1].number);
  return pc;
}

/* Size. */
const pw_word *pw_do_allocate(pw_vm *vm, const pw_word *pc) {
  if (!PW_LIKELY((size_t)(pw_vm_y(vm) - vm->stacks.limit) >= pc[1].number))
    return grow_and_allocate(vm, pc);
  pw_vm_set_y(vm, pw_vm_y(vm) - pc[1].number);
  return pw_vm_next(vm, pc, 1);
}

const pw_word *pw_do_deallocate(pw_vm *vm, const pw_word *pc) {
  drop_frame(vm, pc[1]);
  return pw_vm_next(vm, pc, 1);
}

/* ---- Functions that C stands in for ---- */

/* After C code has given a result, or made a tail call. */
static const pw_word *finish(pw_vm *vm, pw_value result) {
  const pw_word *tail = vm->resume;
  vm->builtin = NULL;
  if (!tail) {
    vm->x[0] = result;
    return return_address(vm);
  }
  vm->resume = NULL;
  return transfer(vm, tail, vm->resume_live);
}

static void begin(pw_vm *vm, const pw_function *function) {
  vm->builtin = function;
  vm->arguments = vm->x;
}

static const pw_word *call_absent(pw_vm *vm, const pw_function *function, pw_absence why) {
  begin(vm, function);
  pw_value result = pw_system_call_absent(&vm->beam, why, function->name, vm->x);
  if (result) return finish(vm, result);
  pw_trace *trace = pw_trace_capture(vm, PW_ATOM(&vm->beam, "error"));
  trace->is_explained = false;
  /* The place keeps the caller, but a tail call has left no frame on the real VM. */
  if (trace->count && vm->pc != vm->stacks.frame[-1])
    memmove(trace->origins, trace->origins + 1, --trace->count * sizeof *trace->origins);
  pw_vm_throw(vm, PW_ATOM(&vm->beam, "undef"), trace);
}

/* Function. */
const pw_word *pw_do_enter(pw_vm *vm, const pw_word *pc) {
  const pw_function *function = pc[1].function;
  begin(vm, function);
  vm->counted_calls += function->counted;
  for (const pw_hook *hook = function->hooks; hook; hook = hook->next) {
    pw_value result = hook->run(&vm->beam, vm->x, hook->data);
    if (result) return finish(vm, result);
  }
  if (function->builtin) return finish(vm, function->builtin->run(&vm->beam, vm->x));
  if (!pw_beam_module(&vm->beam, function->name.module) || !function->body)
    return call_absent(vm, function, PW_ABSENT_UNDEFINED);
  if (function->withheld) return call_absent(vm, function, PW_ABSENT_WITHHELD);
  if (function->native) return call_absent(vm, function, PW_ABSENT_NATIVE);
  vm->builtin = NULL;
  return function->body;
}

/* Function, which is not exported or not yet loaded. */
const pw_word *pw_do_resolve(pw_vm *vm, const pw_word *pc) {
  const pw_function *function = pc[1].function;
  if (pw_beam_module(&vm->beam, function->name.module) && function->exported)
    return outside(function);
  return call_absent(vm, function, PW_ABSENT_UNDEFINED);
}

/* ---- Funs ---- */

/* The fun is in the last X register. */
static const pw_word *do_native(pw_vm *vm, const pw_word *pc) {
  const pw_fun *fun = pw_value_fun(vm->x[PW_REGISTERS - 1]);
  (void)pc;
  return finish(vm, fun->native.run(&vm->beam, vm->x, fun->native.data));
}

static PW_SLOW const pw_fun *expect_fun(pw_vm *vm, pw_value fun, size_t count) {
  pw_beam *beam = &vm->beam;
  if (!pw_beam_is(beam, fun, PW_KINDS(FUN)))
    pw_beam_error(beam, PW_TUPLE(beam->heap, PW_ATOM(beam, "badfun"), fun));
  fun = pw_beam_peek(fun);
  if (pw_value_is_lazy(fun) ? pw_lazy_is_fun(beam, fun, (uint32_t)count)
                            : pw_value_fun(fun)->arity == count)
    return pw_value_fun(pw_beam_force(beam, fun));
  pw_value call = PW_TUPLE(beam->heap, fun, pw_value_new_list(beam->heap, vm->x, count, PW_NIL));
  pw_beam_error(beam, PW_TUPLE(beam->heap, PW_ATOM(beam, "badarity"), call));
}

const pw_word *pw_vm_open_fun(pw_vm *vm, pw_value fun, size_t count, size_t *live) {
  static const pw_word native[] = {{.origin = NULL}, {.run = do_native}};
  const pw_fun *opened = pw_value_fun(fun);
  if (!PW_LIKELY(pw_value_is_boxed(fun, PW_KIND_FUN) && opened->arity == count))
    opened = expect_fun(vm, fun, count);
  *live = count + opened->box.size;
  if (PW_LIKELY(opened->kind == PW_FUN_LOCAL)) {
    for (size_t i = 0; i < opened->box.size; i++) vm->x[count + i] = opened->captured[i];
    return inside(opened->lambda->code);
  }
  if (opened->kind == PW_FUN_EXTERNAL)
    return outside(pw_vm_function(
        vm, (pw_mfa){opened->external.module, opened->external.name, opened->arity}));
  vm->x[PW_REGISTERS - 1] = pw_value_boxed(opened);
  *live = PW_REGISTERS;
  return &native[1];
}

/* Arity, fun. Compilers leave it to the loader to see that a call followed by a return is a tail
 * call, and loops depend on that. */
const pw_word *pw_do_call_fun(pw_vm *vm, const pw_word *pc) {
  size_t live;
  vm->pc = pc;
  const pw_word *entry = pw_vm_open_fun(vm, *pw_vm_at(vm, pc[2]), pc[1].number, &live);
  const pw_word *next = pw_vm_after(pc, 2);
  if (next->run == pw_do_deallocate && pw_vm_after(next, 1)->run == pw_do_return)
    drop_frame(vm, next[1]);
  else
    pw_vm_push_frame(vm, pc);
  return transfer(vm, entry, live);
}

/* The module and the name are in the registers after the arguments. */
static const pw_word *applied_entry(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = pw_vm_here(vm, pc);
  uint32_t arity = (uint32_t)pc[1].number;
  pw_value module = vm->x[arity], name = vm->x[arity + 1];
  if (pw_beam_is(beam, module, PW_KINDS(ATOM)) && pw_beam_is(beam, name, PW_KINDS(ATOM))) {
    module = pw_beam_force(beam, module);
    return outside(pw_vm_function(vm, (pw_mfa){module, pw_beam_force(beam, name), arity}));
  }
  pw_value arguments[] = {module, name, pw_value_new_list(beam->heap, vm->x, arity, PW_NIL)};
  vm->builtin = pw_vm_function(vm, (pw_mfa){PW_ATOM(beam, "erlang"), PW_ATOM(beam, "apply"), 3});
  vm->arguments = arguments;
  pw_beam_badarg(beam);
}

/* Arity, and padding. */
const pw_word *pw_do_apply(pw_vm *vm, const pw_word *pc) {
  const pw_word *entry = applied_entry(vm, pc);
  pw_vm_push_frame(vm, pc);
  return transfer(vm, entry, pc[1].number);
}

/* Arity, frame size. */
const pw_word *pw_do_apply_last(pw_vm *vm, const pw_word *pc) {
  const pw_word *entry = applied_entry(vm, pc);
  drop_frame(vm, pc[2]);
  return transfer(vm, entry, pc[1].number);
}

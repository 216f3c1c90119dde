/* Raising and catching. */
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/exception.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"

/* Handler. */
const pw_beam_word *pw_beam_do_catch(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_vm_push_catch(vm, pc[1].label, false);
  return pw_beam_vm_after(pc, 1);
}

const pw_beam_word *pw_beam_do_try(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_vm_push_catch(vm, pc[1].label, true);
  return pw_beam_vm_after(pc, 1);
}

/* The outermost handler belongs to whoever started the process, so no code may end it. */
const pw_beam_word *pw_beam_do_try_end(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (vm->stacks.catches.count < 2) pw_beam_vm_corrupt(vm, pc);
  vm->stacks.catches.count--;
  return pw_beam_vm_next(vm, pc, 0);
}

const pw_beam_word *pw_beam_do_function_clause(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  pw_beam_trace *trace = pw_beam_trace_capture(vm, PW_BEAM_ATOM(beam, "error"));
  size_t arity = pc[-1].origin->function->name.arity;
  trace->arguments = pw_beam_new_list(beam->heap, vm->x, arity, PW_BEAM_NIL);
  pw_beam_vm_throw(vm, PW_BEAM_ATOM(beam, "function_clause"), trace);
}

const pw_beam_word *pw_beam_do_if_clause(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_error(pw_beam_vm_here(vm, pc), PW_BEAM_ATOM(&vm->beam, "if_clause"));
}

/* Raises {Name, Operand}. */
#define MISMATCH(name)                                                                             \
  const pw_beam_word *pw_beam_do_##name(pw_beam_vm *vm, const pw_beam_word *pc) {                  \
    pw_beam *beam = pw_beam_vm_here(vm, pc);                                                       \
    pw_beam_error(                                                                                 \
        beam, PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, #name), *pw_beam_vm_at(vm, pc[1])));    \
  }

MISMATCH(badmatch)
MISMATCH(case_clause)
MISMATCH(try_clause)
MISMATCH(badrecord)

static pw_beam_trace *trace_in(pw_beam_vm *vm, const pw_beam_word *pc, pw_beam_value value) {
  if (!pw_beam_is_boxed(value, PW_BEAM_KIND_INTERNAL)) pw_beam_vm_corrupt(vm, pc);
  return pw_beam_pointer_of(value);
}

/* Trace, reason. */
const pw_beam_word *pw_beam_do_reraise(pw_beam_vm *vm, const pw_beam_word *pc) {
  vm->pc = pc;
  pw_beam_vm_throw(vm, *pw_beam_vm_at(vm, pc[2]), trace_in(vm, pc, *pw_beam_vm_at(vm, pc[1])));
}

/* erlang:raise/3, with a trace that has not been made a list. */
const pw_beam_word *pw_beam_do_raise(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  pw_beam_value class = pw_beam_argument_class(beam, vm->x[0]);
  if (class) pw_beam_raise(beam, class, vm->x[1], vm->x[2]);
  vm->x[0] = PW_BEAM_ATOM(beam, "badarg");
  return pw_beam_vm_after(pc, 0);
}

const pw_beam_word *pw_beam_do_build_trace(pw_beam_vm *vm, const pw_beam_word *pc) {
  vm->x[0] = pw_beam_trace_list(vm, trace_in(vm, pc, vm->x[0]));
  return pw_beam_vm_after(pc, 0);
}

const pw_beam_word *pw_beam_do_corrupt(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_vm_corrupt(vm, pc);
}

/* The instruction's name. */
const pw_beam_word *pw_beam_do_unsupported(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_stop(pw_beam_vm_here(vm, pc), PW_END_UNSUPPORTED, "the instruction %s",
               (const char *)pc[1].bytes);
}

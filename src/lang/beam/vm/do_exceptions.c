/* Raising and catching. */
#include "lang/beam/vm/state.h"

#include "lang/beam/value/compare.h"

/* What `catch Expression` gives. */
static pw_value caught_value(pw_vm *vm, pw_value reason, pw_trace *trace) {
  pw_beam *beam = &vm->beam;
  if (trace->class == PW_ATOM(beam, "throw")) return reason;
  if (trace->class == PW_ATOM(beam, "error"))
    reason = PW_TUPLE(beam->heap, reason, pw_trace_list(vm, trace));
  return PW_TUPLE(beam->heap, PW_ATOM(beam, "EXIT"), reason);
}

/* The handler's first instruction drops its record. */
void pw_vm_throw(pw_vm *vm, pw_value reason, pw_trace *trace) {
  if (!vm->activation || !vm->stacks.catches.count)
    pw_beam_stop(&vm->beam, PW_END_UNSUPPORTED, "an exception outside the call");
  pw_catch target = PW_LAST(vm->stacks.catches);
  pw_vm_set_y(vm, vm->stacks.bottom - target.values);
  vm->stacks.frame = vm->stacks.frames + target.frames;
  vm->x[0] = target.is_try ? trace->class : caught_value(vm, reason, trace);
  vm->x[1] = reason;
  vm->x[2] = pw_value_boxed(trace);
  pw_vm_land(vm, target.handler);
}

void pw_beam_raise(pw_beam *beam, pw_value class, pw_value reason, pw_value stack) {
  pw_vm *vm = pw_vm_of(beam);
  beam->joining = false;
  if (vm->guard) pw_vm_land(vm, vm->guard);
  pw_vm_throw(vm, reason, stack ? pw_trace_adopt(vm, class, stack) : pw_trace_capture(vm, class));
}

void pw_beam_error(pw_beam *beam, pw_value reason) {
  pw_beam_raise(beam, PW_ATOM(beam, "error"), reason, PW_NO_VALUE);
}

void pw_beam_badarg(pw_beam *beam) { pw_beam_error(beam, PW_ATOM(beam, "badarg")); }

pw_value pw_vm_class(pw_vm *vm, pw_value value) {
  pw_beam *beam = &vm->beam;
  pw_value classes[] = {PW_ATOM(beam, "error"), PW_ATOM(beam, "exit"), PW_ATOM(beam, "throw")};
  for (size_t i = 0; i < PW_COUNT(classes); i++)
    if (pw_compare_exact(beam, value, classes[i])) return classes[i];
  return PW_NO_VALUE;
}

/* Handler. */
const pw_word *pw_do_catch(pw_vm *vm, const pw_word *pc) {
  pw_vm_push_catch(vm, pc[1].label, false);
  return pw_vm_after(pc, 1);
}

const pw_word *pw_do_try(pw_vm *vm, const pw_word *pc) {
  pw_vm_push_catch(vm, pc[1].label, true);
  return pw_vm_after(pc, 1);
}

/* The first record belongs to whoever started the process. */
const pw_word *pw_do_try_end(pw_vm *vm, const pw_word *pc) {
  if (vm->stacks.catches.count < 2) pw_vm_corrupt(vm, pc);
  vm->stacks.catches.count--;
  return pw_vm_next(vm, pc, 0);
}

const pw_word *pw_do_function_clause(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = pw_vm_here(vm, pc);
  pw_trace *trace = pw_trace_capture(vm, PW_ATOM(beam, "error"));
  size_t arity = pc[-1].origin->function->name.arity;
  trace->arguments = pw_value_new_list(beam->heap, vm->x, arity, PW_NIL);
  pw_vm_throw(vm, PW_ATOM(beam, "function_clause"), trace);
}

const pw_word *pw_do_if_clause(pw_vm *vm, const pw_word *pc) {
  pw_beam_error(pw_vm_here(vm, pc), PW_ATOM(&vm->beam, "if_clause"));
}

/* Raises {Name, Operand}. */
#define MISMATCH(name)                                                                             \
  const pw_word *pw_do_##name(pw_vm *vm, const pw_word *pc) {                                      \
    pw_beam *beam = pw_vm_here(vm, pc);                                                            \
    pw_beam_error(beam, PW_TUPLE(beam->heap, PW_ATOM(beam, #name), *pw_vm_at(vm, pc[1])));         \
  }

MISMATCH(badmatch)
MISMATCH(case_clause)
MISMATCH(try_clause)
MISMATCH(badrecord)

static pw_trace *trace_in(pw_vm *vm, const pw_word *pc, pw_value value) {
  if (!pw_value_is_boxed(value, PW_KIND_INTERNAL)) pw_vm_corrupt(vm, pc);
  return pw_value_pointer(value);
}

/* Trace, reason. */
const pw_word *pw_do_reraise(pw_vm *vm, const pw_word *pc) {
  vm->pc = pc;
  pw_vm_throw(vm, *pw_vm_at(vm, pc[2]), trace_in(vm, pc, *pw_vm_at(vm, pc[1])));
}

/* erlang:raise/3, with a trace that has not been made a list. */
const pw_word *pw_do_raise(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = pw_vm_here(vm, pc);
  pw_value class = pw_vm_class(vm, vm->x[0]);
  if (class) pw_beam_raise(beam, class, vm->x[1], vm->x[2]);
  vm->x[0] = PW_ATOM(beam, "badarg");
  return pw_vm_after(pc, 0);
}

const pw_word *pw_do_build_trace(pw_vm *vm, const pw_word *pc) {
  vm->x[0] = pw_trace_list(vm, trace_in(vm, pc, vm->x[0]));
  return pw_vm_after(pc, 0);
}

const pw_word *pw_do_corrupt(pw_vm *vm, const pw_word *pc) { pw_vm_corrupt(vm, pc); }

/* The instruction's name. */
const pw_word *pw_do_unsupported(pw_vm *vm, const pw_word *pc) {
  pw_beam_stop(pw_vm_here(vm, pc), PW_END_UNSUPPORTED, "the instruction %s",
               (const char *)pc[1].bytes);
}

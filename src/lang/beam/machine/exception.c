#include "lang/beam/machine/exception.h"

#include "lang/beam/machine/activation.h"
#include "lang/beam/machine/limits.h"

#include <assert.h>
#include <setjmp.h>

void pw_beam_vm_jump(pw_beam_vm *vm, const pw_beam_word *pc) {
  assert(vm->activation);
  vm->resume = pc;
  vm->builtin = NULL;
  vm->guard = NULL;
  _longjmp(vm->activation->resume_point, 1);
}

/* What `catch Expression` gives. */
static pw_beam_value caught_value(pw_beam_vm *vm, pw_beam_value reason, pw_beam_trace *trace) {
  pw_beam *beam = &vm->beam;
  if (trace->class == PW_BEAM_ATOM(beam, "throw")) return reason;
  if (trace->class == PW_BEAM_ATOM(beam, "error"))
    reason = PW_BEAM_TUPLE(beam->heap, reason, pw_beam_trace_list(vm, trace));
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "EXIT"), reason);
}

/* The handler's record stays on the stack. Its first instruction drops it. */
void pw_beam_vm_throw(pw_beam_vm *vm, pw_beam_value reason, pw_beam_trace *trace) {
  assert(reason && trace->box.kind == PW_BEAM_KIND_INTERNAL);
  if (!vm->activation || !vm->stacks.catches.count)
    pw_beam_stop(&vm->beam, PW_END_UNSUPPORTED, "an exception outside the call");
  pw_beam_catch target = PW_LAST(vm->stacks.catches);
  pw_beam_vm_set_y(vm, vm->stacks.bottom - target.values);
  vm->stacks.frame = vm->stacks.frames + target.frames;
  vm->x[0] = target.is_try ? trace->class : caught_value(vm, reason, trace);
  vm->x[1] = reason;
  vm->x[2] = pw_beam_boxed(trace);
  pw_beam_vm_jump(vm, target.handler);
}

void pw_beam_raise(pw_beam *beam, pw_beam_value class, pw_beam_value reason, pw_beam_value stack) {
  assert(pw_beam_is_atom(class));
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  beam->joining = false;
  if (vm->guard) pw_beam_vm_jump(vm, vm->guard);
  if (!stack && beam->raised == reason) beam->raised = PW_BEAM_NO_VALUE;
  pw_beam_vm_throw(
      vm, reason, stack ? pw_beam_trace_adopt(vm, class, stack) : pw_beam_trace_capture(vm, class));
}

void pw_beam_error(pw_beam *beam, pw_beam_value reason) {
  pw_beam_raise(beam, PW_BEAM_ATOM(beam, "error"), reason, PW_BEAM_NO_VALUE);
}

void pw_beam_badarg(pw_beam *beam) { pw_beam_error(beam, PW_BEAM_ATOM(beam, "badarg")); }

void pw_beam_badarith(pw_beam *beam) { pw_beam_error(beam, PW_BEAM_ATOM(beam, "badarith")); }

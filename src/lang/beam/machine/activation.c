#include "lang/beam/machine/activation.h"

#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/exception.h"
#include "lang/beam/machine/limits.h"

#include <assert.h>

static pw_beam_result failure(pw_beam_vm *vm, pw_beam_ending ending, pw_beam_value reason,
                              pw_beam_trace *trace) {
  return (pw_beam_result){ending, reason, trace->class, pw_beam_trace_list(vm, trace),
                          trace->place};
}

pw_beam_result pw_beam_vm_result(pw_beam_vm *vm, bool raised) {
  if (!raised) return (pw_beam_result){.ending = PW_BEAM_ENDING_RETURNED, .value = vm->x[0]};
  return failure(vm, PW_BEAM_ENDING_RAISED, vm->x[1], pw_beam_pointer_of(vm->x[2]));
}

static _Noreturn void leave_outermost(pw_beam_vm *vm, pw_beam_result result) {
  assert(vm->running == vm->first && result.ending != PW_BEAM_ENDING_RETURNED);
  while (vm->activation->outer) vm->activation = vm->activation->outer;
  vm->activation->result = result;
  vm->stacks.frame = vm->stacks.frames;
  vm->stacks.catches.count = 0;
  pw_beam_vm_set_y(vm, vm->stacks.bottom);
  pw_beam_vm_jump(vm, NULL);
}

void pw_beam_vm_end_call(pw_beam_vm *vm, pw_beam_ending ending, pw_beam_value reason) {
  if (!vm->activation) pw_beam_stop(&vm->beam, PW_END_UNSUPPORTED, "a signal outside the call");
  pw_beam_coroutine_resume_first(vm);
  vm->builtin = NULL;
  pw_beam_trace *trace = pw_beam_trace_capture(vm, PW_BEAM_ATOM(&vm->beam, "exit"));
  leave_outermost(vm, failure(vm, ending, reason, trace));
}

void pw_beam_vm_hang(pw_beam_vm *vm, pw_beam_trace *trace) {
  pw_beam_coroutine_resume_first(vm);
  leave_outermost(vm, failure(vm, PW_BEAM_ENDING_HANG, PW_BEAM_NIL, trace));
}

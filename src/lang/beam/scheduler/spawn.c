#include "lang/beam/scheduler/spawn.h"

#include "lang/beam/machine/coroutine.h"
#include "lang/beam/scheduler/signals.h"
#include "lang/beam/scheduler/steps.h"
#include "lang/beam/scheduler/switch.h"

/* A handler starts with the class, the reason and the trace. */
enum { RAISED_REGISTERS = 3 };

static const pw_beam_word *do_exit(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (vm->beam.history && !pw_beam_step_begin(&vm->beam, PW_BEAM_ACTION_EXIT))
    return pw_beam_switch(vm, pc, pc[1].number ? RAISED_REGISTERS : 1);
  pw_beam_result result = pw_beam_vm_result(vm, pc[1].number);
  pw_beam_signal_exited(&vm->beam, &result);
  pw_beam_step_done(&vm->beam);
  return pw_beam_switch_from_dead(vm);
}

pw_beam_coroutine *pw_beam_coroutine_new(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                         const pw_beam_value *arguments, size_t count) {
  static const pw_beam_word returned[PW_BEAM_CALL_WORDS + 3] = {
      [1 + PW_BEAM_CALL_WORDS] = {.run = do_exit}};
  static const pw_beam_word raised[] = {{.origin = NULL}, {.run = do_exit}, {.number = true}};
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_coroutine *coroutine = pw_beam_coroutine_take(vm);
  coroutine->resume =
      pw_beam_vm_function(vm, (pw_beam_mfa){module, name, (uint32_t)count})->outside;
  pw_beam_coroutine_keep_registers(coroutine, arguments, count);
  PW_PUSH(coroutine->stacks.catches, (pw_beam_catch){.handler = &raised[1], .is_try = true});
  *coroutine->stacks.frame++ = &returned[1];
  return coroutine;
}

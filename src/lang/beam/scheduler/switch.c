#include "lang/beam/scheduler/switch.h"

#include "lang/beam/machine/activation.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/exception.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/scheduler/collect.h"
#include "lang/beam/scheduler/hang.h"
#include "lang/beam/scheduler/scheduler.h"

#include <assert.h>
#include <string.h>

static void set_fuel(pw_beam_vm *vm, int64_t fuel) {
  vm->meter.granted += (uint64_t)(fuel - vm->fuel);
  vm->fuel = fuel;
}

void pw_beam_yield(pw_beam *beam) {
  pw_beam_hang_pause(pw_beam_vm_of(beam));
  set_fuel(pw_beam_vm_of(beam), 0);
}

static const pw_beam_word *run_next(pw_beam_vm *vm) {
  pw_beam_safe_point(vm);
  /* Processes that only ever wait for each other never use up a quantum. */
  vm->meter.unpolled += (uint64_t)(PW_BEAM_QUANTUM - vm->fuel) + 1;
  if (vm->meter.unpolled >= PW_BEAM_QUANTUM) pw_beam_poll(&vm->beam);
  vm->builtin = NULL;
  vm->guard = NULL;
  vm->hang->work_left = 0;
  pw_beam_coroutine *next = pw_beam_schedule(&vm->beam);
  if (!next) pw_beam_vm_end_call(vm, PW_BEAM_ENDING_DEADLOCK, PW_BEAM_NIL);
  pw_beam_coroutine_restore(vm, next);
  if (next->live) memcpy(vm->x, next->x, next->live * sizeof *vm->x);
  set_fuel(vm, PW_BEAM_QUANTUM);
  return next->resume;
}

const pw_beam_word *pw_beam_switch(pw_beam_vm *vm, const pw_beam_word *resume, size_t live) {
  pw_beam_coroutine_save(vm);
  vm->running->resume = resume;
  pw_beam_coroutine_keep_registers(vm->running, vm->x, live);
  return run_next(vm);
}

/* Calls from C are on the C stack, so they must end in the reverse order of their starts. A process
 * inside one is therefore not preempted, and is switched from only where it waits. */
const pw_beam_word *pw_beam_preempt(pw_beam_vm *vm, const pw_beam_word *resume, size_t live) {
  pw_beam_safe_point(vm);
  if (pw_beam_hang_observe(vm, resume, live)) {
    set_fuel(vm, 1);
    return resume;
  }
  if (vm->beam.system && !vm->activation->outer) return pw_beam_switch(vm, resume, live);
  pw_beam_poll(&vm->beam);
  set_fuel(vm, PW_BEAM_QUANTUM);
  return resume;
}

void pw_beam_suspend(pw_beam *beam) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  assert(vm->builtin);
  pw_beam_vm_jump(vm, pw_beam_switch(vm, &vm->builtin->enter[1], vm->builtin->name.arity));
}

/* The coroutine is recycled last, so that it cannot be reused while the machine still holds its
 * stacks. */
const pw_beam_word *pw_beam_switch_from_dead(pw_beam_vm *vm) {
  assert(vm->running != vm->first);
  pw_beam_coroutine *dead = vm->running;
  pw_beam_coroutine_save(vm);
  const pw_beam_word *next = run_next(vm);
  pw_beam_coroutine_recycle(&vm->beam, dead);
  return next;
}

void pw_beam_abandon_running(pw_beam *beam) {
  pw_beam_vm_jump(pw_beam_vm_of(beam), pw_beam_switch_from_dead(pw_beam_vm_of(beam)));
}

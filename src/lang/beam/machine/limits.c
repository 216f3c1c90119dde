#include "lang/beam/machine/limits.h"

#include "base/tunables.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/heap.h"
#include "lang/beam/machine/location.h"

#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  CELLS_PER_REDUCTION = 16, /* as the real VM's length/1 counts */
  PROCESS_BYTES = 1024      /* about what a process takes beside its stacks */
};

uint64_t pw_beam_reductions(const pw_beam *beam) {
  const pw_beam_vm *vm = (const pw_beam_vm *)beam;
  return vm->meter.granted - (uint64_t)vm->fuel + beam->cells / CELLS_PER_REDUCTION;
}

uint64_t pw_beam_cost(const pw_beam *beam) {
  const pw_beam_vm *vm = (const pw_beam_vm *)beam;
  switch (vm->meter.kind) {
  case PW_COST_CALLS: return vm->meter.counted_calls;
  case PW_COST_BYTES: return pw_beam_heap_allocated(vm);
  default: return pw_beam_reductions(beam);
  }
}

size_t pw_beam_memory_used(const pw_beam_vm *vm) {
  return pw_beam_heap_used(vm) + pw_beam_vm_stack_bytes(vm) + vm->pool.live * PROCESS_BYTES;
}

void pw_beam_leave_if_ended(pw_beam *beam) {
  if (!pw_path_ended(beam->path)) return;
  beam->path->outcome.place = pw_beam_place(beam);
  _longjmp(pw_beam_vm_of(beam)->ended, 1);
}

void pw_beam_stop(pw_beam *beam, pw_end end, const char *format, ...) {
  assert(end != PW_END_NONE);
  char message[sizeof beam->path->outcome.message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  beam->path->outcome.cost = pw_beam_cost(beam);
  pw_path_end(beam->path, end, "%s", message);
  pw_beam_leave_if_ended(beam);
  abort();
}

void pw_beam_vm_corrupt(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_stop(pw_beam_vm_here(vm, pc), PW_END_UNSUPPORTED, "corrupt code in %s",
               pc[-1].origin->function->module->file);
}

void pw_beam_reserve(pw_beam *beam, uint64_t bytes) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  size_t limit = vm->meter.memory_limit, used = pw_beam_memory_used(vm);
  if (bytes > limit || used > limit - bytes)
    pw_beam_stop(beam, PW_END_MEMORY, "one path used more than %zu MiB of heap and stack",
                 limit >> 20);
  if (used + bytes >= vm->collection.due_at || pw_beam_heap_has_many_terms(vm))
    vm->collection.is_due = true;
}

void pw_beam_poll(pw_beam *beam) {
  pw_beam_vm_of(beam)->meter.unpolled = 0;
  beam->poll_at = beam->cells + PW_TUNED(beam_cells_per_poll);
  pw_beam_reserve(beam, 0);
  if (beam->reduction_limit && pw_beam_reductions(beam) > beam->reduction_limit)
    pw_beam_stop(beam, PW_END_INFEASIBLE, "a guess that runs too long");
  beam->path->outcome.cost = pw_beam_cost(beam);
  pw_path_poll(beam->path);
  pw_beam_leave_if_ended(beam);
}

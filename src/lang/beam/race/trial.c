#include "lang/beam/race/trial.h"

#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/machine/activation.h"
#include "lang/beam/machine/coroutine.h"

#include <setjmp.h>
#include <string.h>

/* A guard that raises leaves by longjmp to the innermost activation. */
static void run_clauses(pw_beam_vm *vm, const pw_beam_word *first) {
  pw_beam_activation activation = {.outer = vm->activation, .coroutine = vm->running};
  vm->activation = &activation;
  vm->resume = first;
  (void)_setjmp(activation.resume_point);
  const pw_beam_word *pc = vm->resume;
  vm->resume = NULL;
  while (pc) pc = pc->run(vm, pc);
  vm->activation = activation.outer;
}

/* On a path that has ended, a question leaves by longjmp. The clause may then match. */
static void run_without_asking(pw_beam_vm *vm, const pw_beam_word *first) {
  jmp_buf ended;
  pw_beam_activation *activation = vm->activation;
  memcpy(ended, vm->ended, sizeof ended);
  if (_setjmp(vm->ended))
    vm->beam.history->has_matched = true;
  else
    run_clauses(vm, first);
  memcpy(vm->ended, ended, sizeof ended);
  vm->activation = activation;
  vm->guard = NULL;
  vm->builtin = NULL;
  vm->site_offset = 0;
  vm->decision_from = UINT64_MAX;
}

bool pw_beam_receipt_accepts(pw_beam *beam, pw_beam_history *history,
                             const pw_beam_receipt *receipt, pw_beam_value message) {
  if (!receipt->patterns || (pw_path_ended(beam->path) && !history->is_redundant))
    return receipt->patterns;
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  size_t count = receipt->registers.count;
  if ((size_t)(pw_beam_vm_y(vm) - vm->stacks.limit) < count) pw_beam_vm_grow_values(vm, count);
  pw_beam_value *y = pw_beam_vm_y(vm) - count;
  for (size_t i = 0; i < count; i++) y[i] = history->values.items[receipt->registers.first + i];
  pw_beam_vm_set_y(vm, y);
  *pw_beam_vm_at(vm, receipt->patterns[2]) = message;
  beam->history = history;
  history->is_trying = true;
  (history->is_redundant ? run_without_asking
                         : run_clauses)(vm, pw_beam_vm_after(receipt->patterns, 2));
  history->is_trying = false;
  beam->history = NULL;
  pw_beam_vm_set_y(vm, y + count);
  return history->has_matched;
}

/* Sending and receiving. Mailboxes are the system's. */
#include "lang/beam/vm/state.h"

const pw_word *pw_do_send(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = pw_vm_here(vm, pc);
  vm->builtin = pw_vm_function(vm, (pw_mfa){PW_ATOM(beam, "erlang"), PW_ATOM(beam, "send"), 2});
  vm->arguments = vm->x;
  pw_system_send(beam, vm->x[0], vm->x[1]);
  vm->builtin = NULL;
  vm->fuel--;
  vm->x[0] = vm->x[1];
  return pw_vm_after(pc, 0);
}

/* Label for an empty mailbox, target. */
const pw_word *pw_do_peek_message(pw_vm *vm, const pw_word *pc) {
  pw_value message = pw_system_peek_message(pw_vm_here(vm, pc));
  if (!message) return pc[1].label;
  *pw_vm_at(vm, pc[2]) = message;
  return pw_vm_after(pc, 2);
}

/* The label of these is where the mailbox is looked at. */
const pw_word *pw_do_skip_message(pw_vm *vm, const pw_word *pc) {
  pw_system_skip_message(pw_vm_here(vm, pc));
  return --vm->fuel > 0 ? pc[1].label : pw_vm_end_turn(vm, pc[1].label, 0);
}

const pw_word *pw_do_wait(pw_vm *vm, const pw_word *pc) {
  pw_system_wait(pw_vm_here(vm, pc), PW_NO_VALUE);
  return pw_vm_switch(vm, pc[1].label, 0);
}

/* Then the timeout. */
const pw_word *pw_do_wait_timeout(pw_vm *vm, const pw_word *pc) {
  if (pw_system_wait(pw_vm_here(vm, pc), *pw_vm_at(vm, pc[2]))) return pw_vm_after(pc, 2);
  return pw_vm_switch(vm, pc[1].label, 0);
}

const pw_word *pw_do_take_message(pw_vm *vm, const pw_word *pc) {
  pw_system_take_message(pw_vm_here(vm, pc));
  return pw_vm_after(pc, 0);
}

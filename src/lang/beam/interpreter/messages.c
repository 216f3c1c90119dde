/* Sending and receiving. Mailboxes are the system's. */
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/process/receive.h"
#include "lang/beam/process/send.h"
#include "lang/beam/scheduler/switch.h"

const pw_beam_word *pw_beam_do_send(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  vm->builtin = vm->send;
  vm->arguments = vm->x;
  pw_beam_send(beam, vm->x[0], vm->x[1]);
  vm->builtin = NULL;
  vm->fuel--;
  vm->x[0] = vm->x[1];
  return pw_beam_vm_after(pc, 0);
}

/* Label for an empty mailbox, target. */
const pw_beam_word *pw_beam_do_peek_message(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value message = pw_beam_receive_peek(pw_beam_vm_here(vm, pc));
  if (!message) return pc[1].label;
  *pw_beam_vm_at(vm, pc[2]) = message;
  return pw_beam_vm_after(pc, 2);
}

/* The label of these is where the mailbox is looked at. */
const pw_beam_word *pw_beam_do_skip_message(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_receive_skip(pw_beam_vm_here(vm, pc));
  return --vm->fuel > 0 ? pc[1].label : pw_beam_preempt(vm, pc[1].label, 0);
}

const pw_beam_word *pw_beam_do_wait(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_receive_wait(pw_beam_vm_here(vm, pc), PW_BEAM_NO_VALUE);
  return pw_beam_switch(vm, pc[1].label, 0);
}

/* Then the timeout. */
const pw_beam_word *pw_beam_do_wait_timeout(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (pw_beam_receive_wait(pw_beam_vm_here(vm, pc), *pw_beam_vm_at(vm, pc[2])))
    return pw_beam_vm_after(pc, 2);
  return pw_beam_switch(vm, pc[1].label, 0);
}

const pw_beam_word *pw_beam_do_take_message(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_receive_take(pw_beam_vm_here(vm, pc));
  return pw_beam_vm_after(pc, 0);
}

/* Sending and receiving. Mailboxes are the system's. */
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/process/receive.h"
#include "lang/beam/process/send.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/steps.h"
#include "lang/beam/scheduler/switch.h"

/* ---- In a history ---- */

static const pw_beam_word *past_lines(const pw_beam_word *pc) {
  while (pc->run == pw_beam_do_line) pc = pw_beam_vm_after(pc, 1);
  return pc;
}

/* The X registers up to the operand, if it is one. */
static size_t live_for(const pw_beam_vm *vm, pw_beam_word operand) {
  return (operand.slot & 3) == PW_BEAM_BASE_X ? (size_t)(pw_beam_vm_at(vm, operand) - vm->x) + 1
                                              : 0;
}

static bool may_time_out_soon(pw_beam_vm *vm, const pw_beam_word *wait) {
  if (wait->run != pw_beam_do_wait_timeout) return wait->run != pw_beam_do_wait;
  /* A receive that has clauses keeps no X register while it looks at its messages. */
  if (wait != vm->pc && live_for(vm, wait[2])) return true;
  pw_beam_value timeout = pw_beam_peek(*pw_beam_vm_at(vm, wait[2]));
  return pw_beam_is_small(timeout) ? pw_beam_small_number(timeout) < PW_BEAM_NEAR_MILLISECONDS
                                   : !pw_beam_is_atom(timeout);
}

/* Notes the start of a receive, at its first instruction. One that may time out is a step, since
 * it then matters whether a message has come yet. False if the process has parked for that. */
static PW_BEAM_SLOW bool begin_receive(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  pw_beam_history *history = beam->history;
  const pw_beam_process *process = beam->system->running;
  if (pw_beam_history_actor(history, pw_beam_actor_number(process))->is_receiving) return true;
  bool has_clauses = pc->run == pw_beam_do_peek_message;
  if (!process->timeout && may_time_out_soon(vm, has_clauses ? past_lines(pc[1].label) : pc)) {
    if (!pw_beam_step_begin(beam, PW_BEAM_ACTION_RECEIVE)) return false;
    if (has_clauses) PW_BEAM_TOUCH(beam, MAILBOX, WRITE, process->pid);
  }
  pw_beam_actor *actor = pw_beam_history_actor(history, pw_beam_actor_number(process));
  actor->is_receiving = true;
  actor->receipt = (pw_beam_receipt){.patterns = has_clauses ? pc : NULL,
                                     .position = pw_beam_history_position(beam)};
  size_t depth = (size_t)(vm->stacks.bottom - pw_beam_vm_y(vm));
  if (has_clauses && past_lines(pw_beam_vm_after(pc, 2))->run != pw_beam_do_take_message)
    actor->receipt.registers =
        pw_beam_history_keep(history, pw_beam_vm_y(vm), PW_MIN(depth, PW_BEAM_REGISTERS));
  return true;
}

/* Ends the trial of a receive on a message, if this is one. */
static bool ends_trial(pw_beam_vm *vm, bool has_matched) {
  pw_beam_history *history = vm->beam.history;
  if (history) history->has_matched = has_matched;
  return history && history->is_trying;
}

/* ---- The instructions ---- */

const pw_beam_word *pw_beam_do_send(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  if (beam->history && !pw_beam_step_begin_call(beam, vm->send)) return pw_beam_switch(vm, pc, 2);
  vm->builtin = vm->send;
  vm->arguments = vm->x;
  pw_beam_send(beam, vm->x[0], vm->x[1]);
  if (beam->history) pw_beam_step_done(beam);
  vm->builtin = NULL;
  vm->fuel--;
  vm->x[0] = vm->x[1];
  return pw_beam_vm_after(pc, 0);
}

/* Label for an empty mailbox, target. */
const pw_beam_word *pw_beam_do_peek_message(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (vm->beam.history && !begin_receive(vm, pc)) return pw_beam_switch(vm, pc, 0);
  pw_beam_value message = pw_beam_receive_peek(pw_beam_vm_here(vm, pc));
  if (!message) return pc[1].label;
  *pw_beam_vm_at(vm, pc[2]) = message;
  return pw_beam_vm_after(pc, 2);
}

/* The label of these is where the mailbox is looked at. */
const pw_beam_word *pw_beam_do_skip_message(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (ends_trial(vm, false)) return NULL;
  pw_beam_receive_skip(pw_beam_vm_here(vm, pc));
  return --vm->fuel > 0 ? pc[1].label : pw_beam_preempt(vm, pc[1].label, 0);
}

const pw_beam_word *pw_beam_do_wait(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_receive_wait(pw_beam_vm_here(vm, pc), PW_BEAM_NO_VALUE);
  return pw_beam_switch(vm, pc[1].label, 0);
}

/* Then the timeout. */
const pw_beam_word *pw_beam_do_wait_timeout(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (vm->beam.history && !begin_receive(vm, pc))
    return pw_beam_switch(vm, pc, live_for(vm, pc[2]));
  bool is_over = pw_beam_receive_wait(pw_beam_vm_here(vm, pc), *pw_beam_vm_at(vm, pc[2]));
  if (vm->beam.history) pw_beam_step_done(&vm->beam);
  return is_over ? pw_beam_vm_after(pc, 2) : pw_beam_switch(vm, pc[1].label, 0);
}

/* It follows a wait whose time is up, and stands alone for `after 0`. */
const pw_beam_word *pw_beam_do_timeout(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (vm->beam.system) pw_beam_receive_give_up(pw_beam_vm_here(vm, pc));
  if (vm->beam.history) pw_beam_step_done(&vm->beam);
  return pw_beam_vm_after(pc, 0);
}

const pw_beam_word *pw_beam_do_take_message(pw_beam_vm *vm, const pw_beam_word *pc) {
  if (ends_trial(vm, true)) return NULL;
  pw_beam_receive_take(pw_beam_vm_here(vm, pc));
  if (vm->beam.history) pw_beam_step_done(&vm->beam);
  return pw_beam_vm_after(pc, 0);
}

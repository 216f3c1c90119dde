#include "lang/beam/process/receive.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/system.h"

#include <assert.h>

pw_beam_value pw_beam_receive_peek(pw_beam *beam) {
  const pw_beam_message *message = *pw_beam_process_running(beam)->mailbox.cursor;
  return message ? message->value : PW_BEAM_NO_VALUE;
}

void pw_beam_receive_skip(pw_beam *beam) {
  pw_beam_process *process = pw_beam_process_running(beam);
  if (*process->mailbox.cursor) process->mailbox.cursor = &(*process->mailbox.cursor)->next;
}

static void finish_receive(pw_beam_system *system, pw_beam_process *process) {
  pw_beam_mailbox_rewind(&process->mailbox);
  if (process->timeout) process->timeout->is_pending = false;
  process->timeout = NULL;
  if (process == system->first) system->clock.fired_since = 0;
}

void pw_beam_receive_take(pw_beam *beam) {
  pw_beam_process *process = pw_beam_process_running(beam);
  if (beam->history && *process->mailbox.cursor)
    pw_beam_history_receive(beam, (*process->mailbox.cursor)->value);
  if (*process->mailbox.cursor) pw_beam_mailbox_remove(&process->mailbox, process->mailbox.cursor);
  finish_receive(beam->system, process);
}

void pw_beam_receive_give_up(pw_beam *beam) {
  pw_beam_process *process = beam->system->running;
  if (beam->history &&
      pw_beam_history_actor(beam->history, pw_beam_actor_number(process))->is_receiving)
    pw_beam_history_receive(beam, PW_BEAM_NO_VALUE);
  finish_receive(beam->system, process);
}

/* Starts the receive's timer if it needs one. True if the timeout is 0. */
static bool start_timeout(pw_beam *beam, pw_beam_process *process, pw_beam_value timeout) {
  if (!pw_beam_is_small(timeout) && PW_BEAM_IS_ATOM(beam, timeout, "infinity")) return false;
  if (!pw_beam_is(beam, timeout, PW_BEAM_KINDS(INTEGER)) ||
      !pw_beam_branch(beam,
                      pw_beam_number_within(beam, pw_beam_force(beam, timeout), 0, UINT32_MAX))) {
    pw_beam_receive_give_up(beam);
    pw_beam_error(beam, PW_BEAM_ATOM(beam, "timeout_value"));
  }
  if (pw_beam_compare_exact(beam, timeout, pw_beam_small(0))) return true;
  process->timeout =
      pw_beam_clock_start_timer(beam, pw_beam_number_add(beam, beam->system->clock.now, timeout));
  process->timeout->sleeper = process;
  return false;
}

bool pw_beam_receive_wait(pw_beam *beam, pw_beam_value timeout) {
  pw_beam_process *process = pw_beam_process_running(beam);
  assert(process->state == PW_BEAM_PROCESS_RUNNING);
  bool is_over = process->timeout ? !process->timeout->is_pending
                                  : timeout && start_timeout(beam, process, timeout);
  if (is_over)
    pw_beam_receive_give_up(beam);
  else
    process->state = PW_BEAM_PROCESS_WAITING;
  return is_over;
}

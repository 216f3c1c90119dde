/* Mailboxes, and whose turn it is. */
#include "lang/beam/process/system.h"

static void make_ready(pw_beam_system *system, pw_beam_process *actor) {
  actor->state = PW_BEAM_PROCESS_READY;
  actor->next_ready = NULL;
  *(system->ready ? &system->last_ready->next_ready : &system->ready) = actor;
  system->last_ready = actor;
}

void pw_beam_process_wake(pw_beam *beam, pw_beam_process *actor) {
  if (actor->state == PW_BEAM_PROCESS_WAITING) make_ready(beam->system, actor);
}

pw_beam_coroutine *pw_beam_schedule(pw_beam *beam) {
  pw_beam_system *system = pw_beam_system_of(beam);
  pw_beam_clock_catch_up(beam);
  if (system->running->state == PW_BEAM_PROCESS_RUNNING) make_ready(system, system->running);
  for (;;) {
    while (!system->ready)
      if (!pw_beam_clock_skip(beam)) return NULL;
    pw_beam_process *actor = system->ready;
    system->ready = actor->next_ready;
    if (actor->state == PW_BEAM_PROCESS_DEAD) continue;
    actor->state = PW_BEAM_PROCESS_RUNNING;
    system->running = actor;
    return actor->process;
  }
}

bool pw_beam_runs_alone(const pw_beam *beam) {
  const pw_beam_system *system = beam->system;
  return !system->has_returned && !system->ready && !pw_beam_clock_has_timers(&system->clock);
}

/* ---- Sending ---- */

void pw_beam_deliver(pw_beam *beam, pw_beam_process *actor, pw_beam_value message) {
  if (!actor || actor->state == PW_BEAM_PROCESS_DEAD) return;
  if (actor->service) {
    pw_beam_service_receive(beam, actor, message);
    return;
  }
  pw_beam_message *letter = pw_beam_allocate(beam->heap, sizeof *letter);
  *letter = (pw_beam_message){message, NULL};
  *actor->end = letter;
  actor->end = &letter->next;
  actor->letter_count++;
  pw_beam_process_wake(beam, actor);
}

pw_beam_value pw_beam_local_name(pw_beam *beam, pw_beam_value destination) {
  if (pw_beam_is(beam, destination, PW_BEAM_KINDS(ATOM))) return destination;
  const pw_beam_value *pair = pw_beam_argument_tuple(beam, destination, 2);
  if (!pair || !pw_beam_is(beam, pair[0], PW_BEAM_KINDS(ATOM)) ||
      !pw_beam_is(beam, pair[1], PW_BEAM_KINDS(ATOM)))
    return PW_BEAM_NO_VALUE;
  if (!PW_BEAM_IS_ATOM(beam, pair[1], "nonode@nohost")) pw_beam_refuse(beam, "another node");
  return pair[0];
}

static void send_to_alias(pw_beam *beam, pw_beam_referent *referent, pw_beam_value message) {
  if (referent->alias == PW_BEAM_ALIAS_NONE) return;
  if (referent->alias == PW_BEAM_ALIAS_ONE_REPLY) pw_beam_signal_demonitor(referent);
  pw_beam_deliver(beam, referent->owner, message);
}

void pw_beam_send(pw_beam *beam, pw_beam_value destination, pw_beam_value message) {
  if (pw_beam_is(beam, destination, PW_BEAM_KINDS(PID))) {
    pw_beam_deliver(beam, pw_beam_process_find(beam, destination), message);
  } else if (pw_beam_is(beam, destination, PW_BEAM_KINDS(REFERENCE))) {
    send_to_alias(beam, pw_beam_referent_find(beam, destination), message);
  } else if (pw_beam_is(beam, destination, PW_BEAM_KINDS(PORT))) {
    pw_beam_refuse(beam, "a port");
  } else {
    pw_beam_value name = pw_beam_local_name(beam, destination);
    pw_beam_process *actor = name ? pw_beam_process_named(beam, name) : NULL;
    /* Only a bare name has to be taken. */
    if (!name || (!actor && name == destination)) pw_beam_badarg(beam);
    pw_beam_deliver(beam, actor, message);
  }
}

/* ---- Receiving ---- */

pw_beam_value pw_beam_receive_peek(pw_beam *beam) {
  const pw_beam_message *letter = *pw_beam_process_running(beam)->cursor;
  return letter ? letter->message : PW_BEAM_NO_VALUE;
}

void pw_beam_receive_skip(pw_beam *beam) {
  pw_beam_process *actor = pw_beam_process_running(beam);
  if (*actor->cursor) actor->cursor = &(*actor->cursor)->next;
}

void pw_beam_mailbox_remove(pw_beam_process *actor, pw_beam_message **link) {
  *link = (*link)->next;
  if (!*link) actor->end = link;
  actor->letter_count--;
  actor->cursor = &actor->letters;
}

static void finish_receive(pw_beam_system *system, pw_beam_process *actor) {
  actor->cursor = &actor->letters;
  if (actor->timeout) actor->timeout->is_pending = false;
  actor->timeout = NULL;
  if (actor == system->first) system->clock.fired_since = 0;
}

void pw_beam_receive_take(pw_beam *beam) {
  pw_beam_process *actor = pw_beam_process_running(beam);
  if (*actor->cursor) pw_beam_mailbox_remove(actor, actor->cursor);
  finish_receive(beam->system, actor);
}

/* Starts the receive's timer if it needs one. True if the timeout is 0. */
static bool start_timeout(pw_beam *beam, pw_beam_process *actor, pw_beam_value timeout) {
  if (!pw_beam_is_small(timeout) && PW_BEAM_IS_ATOM(beam, timeout, "infinity")) return false;
  if (!pw_beam_is(beam, timeout, PW_BEAM_KINDS(INTEGER)) ||
      !pw_beam_branch(beam,
                      pw_beam_number_within(beam, pw_beam_force(beam, timeout), 0, UINT32_MAX))) {
    finish_receive(beam->system, actor);
    pw_beam_error(beam, PW_BEAM_ATOM(beam, "timeout_value"));
  }
  if (pw_beam_compare_exact(beam, timeout, pw_beam_small(0))) return true;
  actor->timeout =
      pw_beam_clock_start_timer(beam, pw_beam_number_add(beam, beam->system->clock.now, timeout));
  actor->timeout->sleeper = actor;
  return false;
}

bool pw_beam_receive_wait(pw_beam *beam, pw_beam_value timeout) {
  pw_beam_process *actor = pw_beam_process_running(beam);
  bool is_over =
      actor->timeout ? !actor->timeout->is_pending : timeout && start_timeout(beam, actor, timeout);
  if (is_over)
    finish_receive(beam->system, actor);
  else
    actor->state = PW_BEAM_PROCESS_WAITING;
  return is_over;
}

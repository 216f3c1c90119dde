/* Mailboxes, and whose turn it is. */
#include "lang/beam/system/state.h"

static void make_ready(pw_beam_system *system, pw_actor *actor) {
  actor->state = PW_ACTOR_READY;
  actor->next_ready = NULL;
  *(system->ready ? &system->last_ready->next_ready : &system->ready) = actor;
  system->last_ready = actor;
}

void pw_actor_wake(pw_beam *beam, pw_actor *actor) {
  if (actor->state == PW_ACTOR_WAITING) make_ready(beam->system, actor);
}

pw_process *pw_system_next(pw_beam *beam) {
  pw_beam_system *system = pw_system_of(beam);
  pw_clock_catch_up(beam);
  if (system->running->state == PW_ACTOR_RUNNING) make_ready(system, system->running);
  for (;;) {
    while (!system->ready)
      if (!pw_clock_skip(beam)) return NULL;
    pw_actor *actor = system->ready;
    system->ready = actor->next_ready;
    if (actor->state == PW_ACTOR_DEAD) continue;
    actor->state = PW_ACTOR_RUNNING;
    system->running = actor;
    return actor->process;
  }
}

bool pw_system_is_undisturbed(const pw_beam *beam) {
  const pw_beam_system *system = beam->system;
  return !system->has_returned && !system->ready && !pw_clock_has_timers(&system->clock);
}

/* ---- Sending ---- */

void pw_actor_deliver(pw_beam *beam, pw_actor *actor, pw_value message) {
  if (!actor || actor->state == PW_ACTOR_DEAD) return;
  if (actor->service) {
    pw_service_receive(beam, actor, message);
    return;
  }
  pw_letter *letter = pw_value_allocate(beam->heap, sizeof *letter);
  *letter = (pw_letter){message, NULL};
  *actor->end = letter;
  actor->end = &letter->next;
  actor->letter_count++;
  pw_actor_wake(beam, actor);
}

pw_value pw_system_local_name(pw_beam *beam, pw_value destination) {
  if (pw_beam_is(beam, destination, PW_KINDS(ATOM))) return destination;
  const pw_value *pair = pw_argument_tuple(beam, destination, 2);
  if (!pair || !pw_beam_is(beam, pair[0], PW_KINDS(ATOM)) ||
      !pw_beam_is(beam, pair[1], PW_KINDS(ATOM)))
    return PW_NO_VALUE;
  if (!PW_IS(beam, pair[1], "nonode@nohost")) pw_system_refuse(beam, "another node");
  return pair[0];
}

static void send_to_alias(pw_beam *beam, pw_referent *referent, pw_value message) {
  if (referent->alias == PW_ALIAS_NONE) return;
  if (referent->alias == PW_ALIAS_ONE_REPLY) pw_signal_demonitor(referent);
  pw_actor_deliver(beam, referent->owner, message);
}

void pw_system_send(pw_beam *beam, pw_value destination, pw_value message) {
  if (pw_beam_is(beam, destination, PW_KINDS(PID))) {
    pw_actor_deliver(beam, pw_actor_find(beam, destination), message);
  } else if (pw_beam_is(beam, destination, PW_KINDS(REFERENCE))) {
    send_to_alias(beam, pw_referent_find(beam, destination), message);
  } else if (pw_beam_is(beam, destination, PW_KINDS(PORT))) {
    pw_system_refuse(beam, "a port");
  } else {
    pw_value name = pw_system_local_name(beam, destination);
    pw_actor *actor = name ? pw_actor_named(beam, name) : NULL;
    /* Only a bare name has to be taken. */
    if (!name || (!actor && name == destination)) pw_beam_badarg(beam);
    pw_actor_deliver(beam, actor, message);
  }
}

/* ---- Receiving ---- */

pw_value pw_system_peek_message(pw_beam *beam) {
  const pw_letter *letter = *pw_actor_running(beam)->cursor;
  return letter ? letter->message : PW_NO_VALUE;
}

void pw_system_skip_message(pw_beam *beam) {
  pw_actor *actor = pw_actor_running(beam);
  if (*actor->cursor) actor->cursor = &(*actor->cursor)->next;
}

void pw_actor_remove_letter(pw_actor *actor, pw_letter **link) {
  *link = (*link)->next;
  if (!*link) actor->end = link;
  actor->letter_count--;
  actor->cursor = &actor->letters;
}

static void finish_receive(pw_beam_system *system, pw_actor *actor) {
  actor->cursor = &actor->letters;
  if (actor->timeout) actor->timeout->is_pending = false;
  actor->timeout = NULL;
  if (actor == system->first) system->clock.fired_since = 0;
}

void pw_system_take_message(pw_beam *beam) {
  pw_actor *actor = pw_actor_running(beam);
  if (*actor->cursor) pw_actor_remove_letter(actor, actor->cursor);
  finish_receive(beam->system, actor);
}

/* Starts the receive's timer if it needs one. True if the timeout is 0. */
static bool start_timeout(pw_beam *beam, pw_actor *actor, pw_value timeout) {
  if (!pw_value_is_small(timeout) && PW_IS(beam, timeout, "infinity")) return false;
  if (!pw_beam_is(beam, timeout, PW_KINDS(INTEGER)) ||
      !pw_beam_branch(beam, pw_number_within(beam, pw_beam_force(beam, timeout), 0, UINT32_MAX))) {
    finish_receive(beam->system, actor);
    pw_beam_error(beam, PW_ATOM(beam, "timeout_value"));
  }
  if (pw_compare_exact(beam, timeout, pw_value_small(0))) return true;
  actor->timeout =
      pw_clock_start_timer(beam, pw_number_add(beam, beam->system->clock.now, timeout));
  actor->timeout->sleeper = actor;
  return false;
}

bool pw_system_wait(pw_beam *beam, pw_value timeout) {
  pw_actor *actor = pw_actor_running(beam);
  bool is_over =
      actor->timeout ? !actor->timeout->is_pending : timeout && start_timeout(beam, actor, timeout);
  if (is_over)
    finish_receive(beam->system, actor);
  else
    actor->state = PW_ACTOR_WAITING;
  return is_over;
}

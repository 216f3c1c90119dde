#include "lang/beam/scheduler/steps.h"

#include "base/tunables.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/exception.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/switch.h"

#include <string.h>

#define NO_ACTOR UINT32_MAX

static void park(pw_beam *beam) {
  pw_beam_process *process = beam->system->running;
  pw_beam_history_actor(beam->history, pw_beam_actor_number(process))->is_parked = true;
  PW_PUSH(beam->history->parked, pw_beam_actor_number(process));
  process->state = PW_BEAM_PROCESS_PARKED;
}

static void unpark(pw_beam *beam, uint32_t actor) {
  beam->history->actors.items[actor].is_parked = false;
  pw_beam_actor_process(beam, actor)->state = PW_BEAM_PROCESS_WAITING;
  pw_beam_process_make_ready(beam, pw_beam_actor_process(beam, actor));
}

pw_beam_step *pw_beam_step_begin(pw_beam *beam, pw_beam_action action) {
  pw_beam_history *history = beam->history;
  pw_beam_actor *actor =
      pw_beam_history_actor(history, pw_beam_actor_number(pw_beam_process_running(beam)));
  if (!actor->has_turn) {
    actor->quanta = 0;
    park(beam);
    return NULL;
  }
  actor->has_turn = false;
  pw_beam_step *step = &PW_LAST(history->steps);
  step->action = action;
  step->position = pw_beam_history_position(beam);
  return step;
}

pw_beam_step *pw_beam_step_begin_call(pw_beam *beam, const pw_beam_function *function) {
  pw_beam_step *step = pw_beam_step_begin(beam, PW_BEAM_ACTION_CALL);
  if (!step) return NULL;
  step->function = function;
  step->values = pw_beam_history_keep(beam->history, pw_beam_vm_of(beam)->x, function->name.arity);
  return step;
}

void pw_beam_step_done(pw_beam *beam) {
  pw_beam_history *history = beam->history;
  if (history && history->is_in_step && history->questions == beam->questions)
    PW_LAST(history->steps).is_exact = true;
}

/* ---- Timers ---- */

/* Changes whenever one of the near timers that were started before that many goes. */
static uint64_t sum_near_timers(const pw_beam_clock *clock, uint64_t started) {
  uint64_t sum = 0;
  const pw_beam_pointers *lists[] = {&clock->heap, &clock->symbolic};
  for (size_t k = 0; k < PW_COUNT(lists); k++)
    for (size_t i = 0; i < lists[k]->count; i++) {
      const pw_beam_timer *timer = lists[k]->items[i];
      if (timer->is_pending && timer->is_near && timer->number < started) sum += timer->number + 1;
    }
  return sum;
}

/* Makes the timers near that are now due soon. */
static void bring_near(pw_beam *beam) {
  const pw_beam_clock *clock = &beam->system->clock;
  pw_beam_value horizon =
      pw_beam_number_add(beam, clock->now, pw_beam_small(PW_BEAM_NEAR_MILLISECONDS));
  const pw_beam_pointers *lists[] = {&clock->heap, &clock->symbolic};
  for (size_t k = 0; k < PW_COUNT(lists); k++)
    for (size_t i = 0; i < lists[k]->count; i++) {
      pw_beam_timer *timer = lists[k]->items[i];
      if (timer->is_pending && !timer->is_near)
        timer->is_near = pw_beam_compare_less(beam, timer->deadline, horizon);
    }
}

void pw_beam_steps_begin(pw_beam *beam, pw_beam_history *history) {
  pw_beam_history_begin(beam, history);
  bring_near(beam);
}

/* The timer that can take a turn, or NULL. */
static pw_beam_timer *near_timer(pw_beam *beam) {
  const pw_beam_history *history = beam->history;
  if (history->lingering_timers == PW_BEAM_LINGER_TIMERS ||
      !sum_near_timers(&beam->system->clock, UINT64_MAX))
    return NULL;
  pw_beam_timer *timer = pw_beam_clock_earliest(beam);
  return timer->is_near ? timer : NULL;
}

static void fire(pw_beam *beam, const pw_beam_timer *timer) {
  pw_beam_history *history = beam->history;
  pw_beam_clock *clock = &beam->system->clock;
  pw_beam_step *step = &PW_LAST(history->steps);
  pw_beam_value passed = pw_beam_number_subtract(beam, timer->deadline, clock->now);
  step->action = PW_BEAM_ACTION_FIRE;
  step->values = pw_beam_history_keep(history, &passed, 1);
  step->cause = timer->step;
  step->is_barrier = !timer->is_near;
  history->lingering_timers += beam->system->has_returned;
  PW_BEAM_TOUCH(beam, CLOCK, WRITE, PW_BEAM_NO_VALUE);
  if (timer->sleeper) {
    step->subject = pw_beam_actor_number(timer->sleeper);
    step->position = pw_beam_history_actor(history, step->subject)->receipt.position;
    /* It may have been waiting since before the call. */
    if (!step->position.instruction) step->position.instruction = timer->sleeper->coroutine->pc;
    PW_BEAM_TOUCH(beam, MAILBOX, WRITE, timer->sleeper->pid);
    PW_BEAM_TOUCH(beam, KILL, READ, timer->sleeper->pid);
  } else {
    pw_beam_history_keep(history, (pw_beam_value[]){timer->destination, timer->message}, 2);
    step->values.count += 2;
  }
  pw_beam_clock_skip(beam);
  pw_beam_step_done(beam);
  if (step->is_barrier) bring_near(beam);
}

/* ---- The end of a step ---- */

bool pw_beam_step_footprint(const pw_beam_history *history, const pw_beam_step *step,
                            pw_footprint *footprint) {
  if (!step->is_exact || step->accesses.count > PW_FOOTPRINT_SIZE) return false;
  *footprint = (pw_footprint){.actor = step->turn.actor, .count = step->accesses.count};
  for (uint32_t i = 0; i < footprint->count; i++)
    footprint->accesses[i] = history->accesses.items[step->accesses.first + i];
  return true;
}

static bool wakes(const pw_beam_history *history, const pw_beam_step *step,
                  const pw_footprint *sleeper) {
  for (uint32_t i = 0; i < step->accesses.count; i++)
    for (uint32_t k = 0; k < sleeper->count; k++)
      if (pw_accesses_conflict(history->accesses.items[step->accesses.first + i],
                               sleeper->accesses[k]))
        return true;
  return sleeper->actor == step->turn.actor;
}

static void drop_dead_from_parked(pw_beam *beam) {
  pw_beam_history *history = beam->history;
  size_t kept = 0;
  for (size_t i = 0; i < history->parked.count; i++) {
    uint32_t actor = history->parked.items[i];
    if (pw_beam_actor_process(beam, actor)->state == PW_BEAM_PROCESS_DEAD)
      history->actors.items[actor].is_parked = false;
    if (history->actors.items[actor].is_parked) history->parked.items[kept++] = actor;
  }
  history->parked.count = kept;
}

/* After the last step of a path, no rival can take its own. */
static void close_step(pw_beam *beam, bool is_last) {
  pw_beam_history *history = beam->history;
  if (!history->is_in_step) return;
  pw_beam_step *step = &PW_LAST(history->steps);
  bool has_cancelled =
      sum_near_timers(&beam->system->clock, history->timers_started) != history->near_timers;
  if (has_cancelled && !step->is_barrier) PW_BEAM_TOUCH(beam, CLOCK, READ, PW_BEAM_NO_VALUE);
  /* A timer that the step has started may come before the one that could have fired instead. */
  bool has_changed_timers =
      has_cancelled || sum_near_timers(&beam->system->clock, UINT64_MAX) != history->near_timers;
  history->is_in_step = false;
  drop_dead_from_parked(beam);
  for (uint32_t i = 0; i < step->rivals.count; i++) {
    pw_beam_rival *rival = &history->rivals.items[step->rivals.first + i];
    rival->is_disabled = is_last || (rival->actor == PW_BEAM_CLOCK_ACTOR
                                         ? has_changed_timers
                                         : !history->actors.items[rival->actor].is_parked);
  }
  pw_footprint footprint;
  if (step->turn.is_reordered && pw_beam_step_footprint(history, step, &footprint))
    pw_path_tell_footprint(beam->path, &step->turn, &footprint);
  size_t kept = 0;
  for (size_t i = 0; i < history->asleep.count; i++)
    if (!wakes(history, step, &history->asleep.items[i]))
      history->asleep.items[kept++] = history->asleep.items[i];
  history->asleep.count = kept;
}

/* The parked processes go on as if there had been no history. */
static void stop_recording(pw_beam *beam) {
  pw_beam_history *history = beam->history;
  close_step(beam, false);
  for (size_t i = 0; i < history->parked.count; i++) unpark(beam, history->parked.items[i]);
  beam->history = NULL;
  pw_beam_system *system = beam->system;
  if (!system->has_returned) return;
  /* What was run only to find races is no part of the call, whose failure may be dated. */
  pw_beam_vm_of(beam)->meter.granted -= pw_beam_reductions(beam) - history->ended_at;
  system->clock.reductions = history->ended_at;
  if (system->first->state == PW_BEAM_PROCESS_DEAD)
    pw_beam_vm_end_call(pw_beam_vm_of(beam), PW_BEAM_ENDING_KILLED, system->first->reason);
  pw_beam_process_wake(beam, system->first);
}

static bool has_reached_limit(pw_beam *beam) {
  const pw_beam_history *history = beam->history;
  bool is_too_long = history->steps.count == PW_BEAM_MAX_STEPS;
  if (beam->system->has_returned) {
    if (!is_too_long && pw_beam_reductions(beam) <= history->ended_at + PW_BEAM_LINGER_REDUCTIONS)
      return false;
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_LINGER_LIMIT);
  } else if (is_too_long) {
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_STEP_LIMIT);
  }
  return is_too_long || beam->system->has_returned;
}

void pw_beam_steps_preempt(pw_beam *beam) {
  pw_beam_history *history = beam->history;
  pw_beam_actor *actor =
      pw_beam_history_actor(history, pw_beam_actor_number(beam->system->running));
  if (beam->system->has_returned && has_reached_limit(beam))
    stop_recording(beam);
  else if (!actor->has_turn && ++actor->quanta > PW_TUNED(beam_fair_quanta) &&
           (history->parked.count || pw_beam_clock_has_timers(&beam->system->clock)))
    park(beam);
}

/* ---- Turns ---- */

static bool is_asleep(const pw_beam_history *history, uint32_t actor) {
  for (size_t i = 0; i < history->asleep.count; i++)
    if (history->asleep.items[i].actor == actor) return true;
  return false;
}

static bool can_go_on(const pw_beam_history *history) {
  if (!history->steps.count) return false;
  uint32_t last = PW_LAST(history->steps).turn.actor;
  return last != PW_BEAM_CLOCK_ACTOR && history->actors.items[last].is_parked;
}

/* NO_ACTOR if all that could take the turn are asleep. */
static uint32_t usual_actor(const pw_beam_history *history, bool has_timer) {
  uint32_t last = can_go_on(history) ? PW_LAST(history->steps).turn.actor : NO_ACTOR;
  if (last != NO_ACTOR && history->streak < PW_TUNED(beam_fair_steps) &&
      !history->actors.items[last].quanta)
    return last;
  for (size_t i = 0; i < history->parked.count; i++)
    if (history->parked.items[i] != last && !is_asleep(history, history->parked.items[i]))
      return history->parked.items[i];
  return has_timer && !is_asleep(history, PW_BEAM_CLOCK_ACTOR) ? PW_BEAM_CLOCK_ACTOR : last;
}

static void add_rival(pw_beam_history *history, pw_beam_step *step, uint32_t actor) {
  if (actor == step->turn.actor) return;
  PW_PUSH(history->rivals, (pw_beam_rival){actor, is_asleep(history, actor), false});
  step->rivals.count++;
}

static void open_step(pw_beam *beam, pw_turn turn, bool has_timer) {
  pw_beam_history *history = beam->history;
  pw_beam_step step = {.turn = turn,
                       .action = PW_BEAM_ACTION_COMPUTE,
                       .accesses.first = (uint32_t)history->accesses.count,
                       .rivals.first = (uint32_t)history->rivals.count,
                       .result = PW_BEAM_NO_INDEX,
                       .cause = PW_BEAM_NO_INDEX,
                       .is_preemptible = can_go_on(history)};
  if (history->steps.count) {
    const pw_beam_step *last = &PW_LAST(history->steps);
    step.reorderings = last->reorderings + last->turn.is_reordered;
    step.preemptions =
        last->preemptions + (last->is_preemptible && last->turn.actor != last[-1].turn.actor);
    history->streak = last->turn.actor == turn.actor ? history->streak + 1 : 0;
  }
  for (size_t i = 0; i < history->parked.count; i++)
    add_rival(history, &step, history->parked.items[i]);
  if (has_timer) add_rival(history, &step, PW_BEAM_CLOCK_ACTOR);
  PW_PUSH(history->steps, step);
  history->is_in_step = true;
  history->questions = beam->questions;
  history->timers_started = beam->system->clock.started;
  history->near_timers = sum_near_timers(&beam->system->clock, UINT64_MAX);
  pw_beam_charge(beam, history->parked.count + beam->system->clock.heap.count);
}

static void give_turn(pw_beam *beam, uint32_t number) {
  pw_beam_history *history = beam->history;
  if (number >= history->actors.count || !history->actors.items[number].is_parked)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "a schedule that differs from run to run");
  pw_beam_actor *actor = &history->actors.items[number];
  /* One that has only given way has no operation to take the turn with. */
  actor->has_turn = !actor->quanta;
  actor->quanta = 0;
  unpark(beam, number);
  drop_dead_from_parked(beam);
  PW_BEAM_TOUCH(beam, KILL, READ, pw_beam_actor_process(beam, number)->pid);
  if (!actor->has_turn) pw_beam_step_done(beam);
}

static bool outwait(pw_beam *beam) {
  if (beam->system->has_returned) {
    stop_recording(beam);
    return true;
  }
  pw_beam_timer *timer = pw_beam_clock_earliest(beam);
  if (!timer) return false;
  open_step(beam, (pw_turn){.actor = PW_BEAM_CLOCK_ACTOR}, false);
  fire(beam, timer);
  return true;
}

bool pw_beam_steps_take_turn(pw_beam *beam) {
  pw_beam_history *history = beam->history;
  close_step(beam, false);
  if (has_reached_limit(beam)) {
    stop_recording(beam);
    return true;
  }
  pw_beam_timer *timer = near_timer(beam);
  if (!history->parked.count && !timer) return outwait(beam);
  if (!timer && pw_beam_clock_has_timers(&beam->system->clock))
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_FAR_TIMERS);
  pw_turn turn = {.actor = usual_actor(history, timer)};
  if (turn.actor == NO_ACTOR) {
    history->is_redundant = !pw_path_is_retracing(beam->path);
    if (history->is_redundant) return false;
    turn.actor = history->parked.count ? history->parked.items[0] : PW_BEAM_CLOCK_ACTOR;
  }
  if (history->parked.count + (timer != NULL) > 1) {
    turn = pw_path_take_turn(beam->path, turn.actor, &history->asleep);
    if (!PW_TUNED(beam_reduces_schedules)) history->asleep.count = 0;
    pw_beam_leave_if_ended(beam);
  }
  open_step(beam, turn, timer);
  if (turn.actor == PW_BEAM_CLOCK_ACTOR && timer)
    fire(beam, timer);
  else
    give_turn(beam, turn.actor);
  return true;
}

/* ---- The end of the call ---- */

void pw_beam_steps_linger(pw_beam *beam) {
  beam->system->has_returned = true;
  beam->history->last_step = pw_beam_current_step(beam->history);
  beam->history->ended_at = pw_beam_reductions(beam);
}

/* A native fun, which the first process stays in until the recording stops. */
static pw_beam_value finish_and_wait(pw_beam *beam, const pw_beam_value *arguments, void *data) {
  (void)arguments, (void)data;
  pw_beam_history *history = beam->history;
  pw_beam_system *system = beam->system;
  if (!history) return PW_BEAM_NIL;
  if (!system->has_returned && pw_beam_step_begin(beam, PW_BEAM_ACTION_FINISH)) {
    pw_beam_step_done(beam);
    pw_beam_steps_linger(beam);
  }
  if (system->has_returned) system->first->state = PW_BEAM_PROCESS_WAITING;
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_vm_jump(vm, pw_beam_switch(vm, &vm->native_entry[1], PW_BEAM_REGISTERS));
}

void pw_beam_steps_abandon(pw_beam *beam) {
  pw_beam_history *history = beam->history;
  if (!history) return;
  if (!beam->system->has_returned) history->last_step = pw_beam_current_step(history);
  close_step(beam, true);
  beam->history = NULL;
}

void pw_beam_steps_finish(pw_beam *beam, pw_beam_result *result) {
  const pw_beam_system *system = beam->system;
  bool is_alone = system->pids == 1 && !pw_beam_clock_has_timers(&system->clock);
  if (beam->history && !is_alone &&
      (result->ending == PW_BEAM_ENDING_RETURNED || result->ending == PW_BEAM_ENDING_RAISED)) {
    pw_beam_result after =
        pw_beam_try(beam, pw_beam_fun_new_native(beam->heap, 0, finish_and_wait, NULL, 0), NULL, 0);
    if (after.ending == PW_BEAM_ENDING_KILLED) *result = after;
  }
  pw_beam_steps_abandon(beam);
}

#include "lang/beam/scheduler/signals.h"

#include "lang/beam/ets/ownership.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/send.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/steps.h"
#include "lang/beam/scheduler/switch.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <assert.h>

static void touch_link(pw_beam *beam, const pw_beam_process *one, const pw_beam_process *other) {
  pw_beam_touch(beam, PW_BEAM_SHARED_LINK, PW_USE_WRITE, PW_MIN(one->pid, other->pid),
                PW_MAX(one->pid, other->pid));
  PW_BEAM_TOUCH_ITEM(beam, UPDATE, one, "links");
  PW_BEAM_TOUCH_ITEM(beam, UPDATE, other, "links");
}

void pw_beam_signal_unlink(pw_beam *beam, pw_beam_process *one, pw_beam_process *other) {
  touch_link(beam, one, other);
  one->links = pw_beam_map_remove(beam, one->links, other->pid);
  other->links = pw_beam_map_remove(beam, other->links, one->pid);
}

void pw_beam_signal_link(pw_beam *beam, pw_beam_process *one, pw_beam_process *other) {
  assert(one->state != PW_BEAM_PROCESS_DEAD && other->state != PW_BEAM_PROCESS_DEAD);
  if (one == other) return;
  touch_link(beam, one, other);
  one->links = pw_beam_map_put(beam, one->links, other->pid, PW_BEAM_TRUE);
  other->links = pw_beam_map_put(beam, other->links, one->pid, PW_BEAM_TRUE);
}

static void report_down(pw_beam *beam, pw_beam_referent *monitor, pw_beam_value reason) {
  pw_beam_demonitor(beam, monitor);
  pw_beam_deliver(beam, monitor->owner,
                  PW_BEAM_TUPLE(beam->heap, monitor->tag, monitor->reference,
                                PW_BEAM_ATOM(beam, "process"), monitor->item, reason));
}

void pw_beam_signal_monitor(pw_beam *beam, pw_beam_referent *monitor, pw_beam_process *target) {
  monitor->owner = pw_beam_process_running(beam);
  if (!target) {
    report_down(beam, monitor, PW_BEAM_ATOM(beam, "noproc"));
    return;
  }
  /* Each call to a server leaves a monitor that has ended, so those at the front are dropped. */
  while (target->monitors && !target->monitors->is_monitor)
    target->monitors = target->monitors->next;
  monitor->is_monitor = true;
  monitor->target = target->pid;
  monitor->next = target->monitors;
  target->monitors = monitor;
}

/* ---- Dying ---- */

static void mark_dead(pw_beam *beam, pw_beam_process *process, pw_beam_value reason,
                      pw_place origin) {
  assert(process->state != PW_BEAM_PROCESS_DEAD);
  pw_beam_system *system = beam->system;
  if (process->service) pw_beam_refuse(beam, "to stop a process of the runtime");
  PW_BEAM_TOUCH(beam, LIFE, WRITE, process->pid);
  if (process != system->running) PW_BEAM_TOUCH(beam, KILL, WRITE, process->pid);
  process->state = PW_BEAM_PROCESS_DEAD;
  process->reason = reason;
  process->origin = origin;
  if (process->timeout) process->timeout->is_pending = false;
  *(system->dying ? &system->last_dying->next_dying : &system->dying) = process;
  system->last_dying = process;
}

/* Once the call has ended its process is spared. A history still notes what would have killed it in
 * another schedule. */
static void kill_process(pw_beam *beam, pw_beam_process *process, pw_beam_value reason,
                         pw_place origin) {
  if (process == beam->system->first && beam->system->has_returned)
    PW_BEAM_TOUCH(beam, KILL, WRITE, process->pid);
  else
    mark_dead(beam, process, reason, origin);
}

static void receive_exit(pw_beam *beam, pw_beam_process *process, const pw_beam_process *sender,
                         pw_beam_value reason, pw_place origin) {
  if (process == beam->system->first && beam->system->has_returned && !beam->history) return;
  PW_BEAM_TOUCH_ITEM(beam, READ, process, "trap_exit");
  if (process->traps_exits)
    pw_beam_deliver(beam, process,
                    PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "EXIT"), sender->pid, reason));
  else if (process == sender || !PW_BEAM_IS_ATOM(beam, reason, "normal"))
    kill_process(beam, process, reason, origin);
}

/* A normal exit commutes with the death of a linked process, unless that traps exits. */
static void touch_linked(pw_beam *beam, const pw_beam_process *dead,
                         const pw_beam_process *linked) {
  PW_BEAM_TOUCH_ITEM(beam, READ, linked, "trap_exit");
  PW_BEAM_TOUCH_ITEM(beam, UPDATE, linked, "links");
  if (linked->traps_exits || pw_beam_peek(dead->reason) != PW_BEAM_ATOM(beam, "normal"))
    PW_BEAM_TOUCH(beam, LIFE, READ, linked->pid);
}

/* The links of a process that had died later would have been told too. */
static void touch_lost_links(pw_beam *beam, const pw_beam_process *dead) {
  const pw_beam_history *history = beam->history;
  for (size_t i = 0; i < history->lost_links.count; i++)
    if (history->lost_links.items[i].survivor == pw_beam_actor_number(dead))
      touch_linked(beam, dead, pw_beam_actor_process(beam, history->lost_links.items[i].dead));
}

static void tell_links(pw_beam *beam, const pw_beam_process *dead) {
  pw_beam_columns links = pw_beam_map_columns(beam->heap, dead->links);
  for (size_t i = 0; i < links.count; i++) {
    pw_beam_process *linked = pw_beam_process_record(beam, links.keys[i]);
    if (!linked || linked->service) continue;
    if (beam->history) {
      touch_linked(beam, dead, linked);
      PW_PUSH(beam->history->lost_links,
              (pw_beam_lost_link){pw_beam_actor_number(linked), pw_beam_actor_number(dead)});
    }
    if (linked->state == PW_BEAM_PROCESS_DEAD) continue;
    linked->links = pw_beam_map_remove(beam, linked->links, dead->pid);
    receive_exit(beam, linked, dead, dead->reason, dead->origin);
  }
}

static void tell_monitors(pw_beam *beam, pw_beam_process *dead) {
  pw_beam_referent *oldest = NULL;
  while (dead->monitors) {
    pw_beam_referent *monitor = dead->monitors;
    dead->monitors = monitor->next;
    monitor->next = oldest;
    oldest = monitor;
  }
  for (; oldest; oldest = oldest->next)
    if (oldest->is_monitor) report_down(beam, oldest, dead->reason);
}

/* Sends the exit signals of each process that has died, and of those that die of them in turn. */
static void propagate_exits(pw_beam *beam) {
  pw_beam_system *system = beam->system;
  for (; system->dying; system->dying = system->dying->next_dying) {
    pw_beam_process *dead = system->dying;
    if (dead == system->first && beam->history && dead != system->running) {
      pw_beam_steps_linger(beam);
      continue;
    }
    if (dead == system->first) {
      pw_beam_step_done(beam);
      pw_beam_vm_end_call(pw_beam_vm_of(beam), PW_BEAM_ENDING_KILLED, dead->reason);
    }
    pw_beam_charge(beam, 1);
    pw_beam_process_unregister(beam, dead);
    if (dead->owns_tables) pw_beam_ets_release_tables(beam, dead);
    if (beam->history) touch_lost_links(beam, dead);
    if (beam->history) pw_beam_history_report_flushed(beam, dead);
    tell_links(beam, dead);
    tell_monitors(beam, dead);
    if (dead != system->running) pw_beam_coroutine_recycle(beam, dead->coroutine);
  }
}

void pw_beam_signal_exit(pw_beam *beam, pw_beam_process *target, pw_beam_value reason) {
  pw_beam_process *sender = pw_beam_process_running(beam);
  if (target == beam->system->first && beam->system->has_returned && !beam->history) return;
  if (PW_BEAM_IS_ATOM(beam, reason, "kill"))
    kill_process(beam, target, PW_BEAM_ATOM(beam, "killed"), pw_beam_place(beam));
  else
    receive_exit(beam, target, sender, reason, pw_beam_place(beam));
  propagate_exits(beam);
  if (sender->state == PW_BEAM_PROCESS_DEAD) pw_beam_abandon_running(beam);
}

/* ---- Crashes that reach no other process ---- */

/* The atom or exception that a reason starts with, as far as is known without asking. */
static const char *reason_name(pw_beam *beam, pw_beam_value reason) {
  reason = pw_beam_peek(reason);
  while (pw_beam_is_boxed(reason, PW_BEAM_KIND_TUPLE) && pw_beam_as_tuple(reason)->box.size)
    reason = pw_beam_peek(pw_beam_as_tuple(reason)->elements[0]);
  if (pw_beam_is_boxed(reason, PW_BEAM_KIND_MAP))
    reason = pw_beam_map_get_atom(reason, PW_BEAM_ATOM(beam, "__struct__"));
  if (!pw_beam_is_atom(reason)) return "an error";
  return pw_beam_without_elixir_prefix(pw_beam_atom_text(beam, reason));
}

static bool is_linked(pw_beam *beam, const pw_beam_process *process) {
  const pw_beam_system *system = beam->system;
  return pw_beam_map_size(process->links) >
         (system->has_returned && pw_beam_map_find(beam, process->links, system->first->pid));
}

static bool is_monitored(const pw_beam_process *process) {
  for (const pw_beam_referent *monitor = process->monitors; monitor; monitor = monitor->next)
    if (pw_beam_referent_is_watching(monitor)) return true;
  return false;
}

static void warn_of_crash(pw_beam *beam, const pw_beam_process *process,
                          const pw_beam_result *result) {
  if (is_linked(beam, process)) return;
  const char *name = reason_name(beam, result->value);
  /* An exit is a usual way to hand a result to a monitor. */
  if (result->class == PW_BEAM_ATOM(beam, "exit") &&
      (pw_beam_words_have("normal shutdown", name) || is_monitored(process)))
    return;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_UNLINKED_CRASH);
  const char *which =
      pw_beam_map_size(process->links) ? "a process that outlived the call" : "an unlinked process";
  if (result->place.file)
    pw_path_warn(beam->path, "%s crashed with %s at %s:%u", which, name, result->place.file,
                 result->place.line);
  else
    pw_path_warn(beam->path, "%s crashed with %s", which, name);
}

static pw_beam_value exit_reason(pw_beam *beam, const pw_beam_result *result) {
  if (result->ending == PW_BEAM_ENDING_RETURNED) return PW_BEAM_ATOM(beam, "normal");
  if (result->class == PW_BEAM_ATOM(beam, "exit")) return result->value;
  pw_beam_value reason = result->value;
  if (result->class == PW_BEAM_ATOM(beam, "throw"))
    reason = PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "nocatch"), reason);
  return PW_BEAM_TUPLE(beam->heap, reason, result->stack);
}

/* A behaviour whose init callback declines to start exits, once its starter has the error. */
static bool has_declined(pw_beam *beam, const pw_beam_result *result) {
  const pw_beam_cons *top = pw_beam_first_cell(result->stack);
  pw_beam_value function =
      top && pw_beam_is_tuple_of(top->head, 4) ? pw_beam_element(top->head, 1) : PW_BEAM_NIL;
  return result->class == PW_BEAM_ATOM(beam, "exit") && pw_beam_is_atom(function) &&
         pw_beam_words_have("init_it init_result init_fail", pw_beam_atom_text(beam, function));
}

/* False if it is no crash in the started tree. Whoever has a process made for a job, and monitors
 * it, is there to handle its crash. */
static bool record_crash(pw_beam *beam, const pw_beam_process *process,
                         const pw_beam_result *result, pw_beam_value reason) {
  pw_beam_tree_state *tree = &beam->system->tree;
  if (!process->lineage.is_of_tree || !pw_beam_map_size(process->links) ||
      pw_beam_words_have("normal shutdown", reason_name(beam, reason)) ||
      (!tree->is_starting && has_declined(beam, result)))
    return false;
  if (!process->is_from_start_up && is_monitored(process)) {
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_UNLINKED_CRASH);
    return false;
  }
  pw_beam_crash *crash = pw_arena_new(beam->heap, 1, sizeof *crash);
  crash->lineage = process->lineage;
  crash->result = (pw_beam_result){PW_BEAM_ENDING_KILLED, reason, PW_BEAM_ATOM(beam, "exit"),
                                   result->stack, result->place};
  crash->raised = beam->raised;
  crash->step = pw_beam_current_step(beam->history);
  crash->reductions = pw_beam_reductions(beam);
  *(tree->crashes ? &tree->last_crash->next : &tree->crashes) = crash;
  tree->last_crash = crash;
  return true;
}

void pw_beam_signal_exited(pw_beam *beam, const pw_beam_result *result) {
  pw_beam_process *process = pw_beam_process_running(beam);
  pw_beam_value reason = exit_reason(beam, result);
  if (result->ending != PW_BEAM_ENDING_RETURNED && !record_crash(beam, process, result, reason))
    warn_of_crash(beam, process, result);
  mark_dead(beam, process, reason, result->place);
  if (beam->history)
    PW_LAST(beam->history->steps).values = pw_beam_history_keep(beam->history, &process->reason, 1);
  propagate_exits(beam);
}

/* Built-ins that spawn, register, link, monitor and signal processes. */
#include "base/tunables.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/node/bifs.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/send.h"
#include "lang/beam/process/services.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/signals.h"
#include "lang/beam/scheduler/spawn.h"
#include "lang/beam/scheduler/switch.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

static pw_beam_value self(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return pw_beam_process_running(beam)->pid;
}

static pw_beam_value make_reference(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return pw_beam_referent_new(beam)->reference;
}

static pw_beam_value send_message(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value message = arguments[1];
  pw_beam_send(beam, arguments[0], message);
  return message;
}

static pw_beam_value send_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_map_entry option;
  for (pw_beam_value rest = arguments[2]; pw_beam_argument_option(beam, &rest, &option);)
    if (!pw_beam_words_have("noconnect nosuspend priority", pw_beam_atom_text(beam, option.key)))
      pw_beam_badarg(beam);
  pw_beam_send(beam, arguments[0], arguments[1]);
  return PW_BEAM_ATOM(beam, "ok");
}

/* ---- Monitors and aliases ---- */

static pw_beam_alias alias_mode(pw_beam *beam, pw_beam_value mode) {
  if (PW_BEAM_IS_ATOM(beam, mode, "explicit_unalias")) return PW_BEAM_ALIAS_EXPLICIT;
  if (PW_BEAM_IS_ATOM(beam, mode, "demonitor")) return PW_BEAM_ALIAS_WITH_MONITOR;
  if (!PW_BEAM_IS_ATOM(beam, mode, "reply_demonitor")) pw_beam_badarg(beam);
  return PW_BEAM_ALIAS_ONE_REPLY;
}

static _Noreturn void refuse_option(pw_beam *beam, pw_beam_value key) {
  if (beam->release >= 28 && key == PW_BEAM_ATOM(beam, "priority"))
    pw_beam_refuse(beam, "priority messages");
  pw_beam_badarg(beam);
}

static pw_beam_referent *new_monitor(pw_beam *beam, pw_beam_value options) {
  pw_beam_referent *monitor = pw_beam_referent_new(beam);
  monitor->tag = PW_BEAM_ATOM(beam, "DOWN");
  for (pw_beam_map_entry option; pw_beam_argument_option(beam, &options, &option);) {
    if (option.key == PW_BEAM_ATOM(beam, "tag"))
      monitor->tag = option.value;
    else if (option.key == PW_BEAM_ATOM(beam, "alias"))
      monitor->alias = alias_mode(beam, option.value);
    else
      refuse_option(beam, option.key);
  }
  return monitor;
}

static pw_beam_value monitor_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  if (!PW_BEAM_IS_ATOM(beam, arguments[0], "process")) {
    if (PW_BEAM_IS_ATOM(beam, arguments[0], "port")) pw_beam_refuse(beam, "a port");
    if (!PW_BEAM_IS_ATOM(beam, arguments[0], "time_offset")) pw_beam_badarg(beam);
    return pw_beam_referent_new(beam)->reference; /* the offset never changes */
  }
  pw_beam_referent *monitor = new_monitor(beam, arguments[2]);
  if (pw_beam_is(beam, arguments[1], PW_BEAM_KINDS(PID))) {
    monitor->item = arguments[1];
    pw_beam_signal_monitor(beam, monitor, pw_beam_process_find(beam, arguments[1]));
  } else {
    pw_beam_value name = pw_beam_local_name(beam, arguments[1]);
    if (!name) pw_beam_badarg(beam);
    monitor->item = PW_BEAM_TUPLE(beam->heap, name, PW_BEAM_ATOM(beam, "nonode@nohost"));
    pw_beam_signal_monitor(beam, monitor, pw_beam_process_named(beam, name));
  }
  return monitor->reference;
}

static pw_beam_value monitor(pw_beam *beam, const pw_beam_value *arguments) {
  return monitor_with_options(beam, (pw_beam_value[]){arguments[0], arguments[1], PW_BEAM_NIL});
}

static void flush_down(pw_beam *beam, pw_beam_process *process, pw_beam_value reference) {
  for (pw_beam_message **link = &process->mailbox.first; *link; link = &(*link)->next) {
    pw_beam_value message = (*link)->value;
    pw_beam_charge(beam, 1);
    if (pw_beam_is_boxed(message, PW_BEAM_KIND_TUPLE) && pw_beam_as_tuple(message)->box.size == 5 &&
        pw_beam_as_tuple(message)->elements[1] == reference) {
      if (beam->history) pw_beam_history_flush_message(beam, message);
      pw_beam_mailbox_remove(&process->mailbox, link);
      return;
    }
  }
}

/* One that leaves no sign of whether the target had died does not depend on that. */
static void touch_monitor(pw_beam *beam, const pw_beam_referent *monitor, bool leaves_no_sign) {
  bool is_active = monitor->is_monitor && monitor->owner == beam->system->running;
  if (leaves_no_sign && PW_TUNED(beam_observes_messages)) {
    PW_BEAM_TOUCH(beam, REFERENT, UPDATE, monitor->reference);
    if (is_active) pw_beam_history_flush_monitor(beam, monitor);
  } else {
    PW_BEAM_TOUCH(beam, REFERENT, READ, monitor->reference);
    if (is_active) PW_BEAM_TOUCH(beam, LIFE, READ, monitor->target);
  }
}

static pw_beam_value demonitor_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_referent *monitor = pw_beam_referent_find(beam, arguments[0]);
  bool flushes = false, informs = false;
  pw_beam_map_entry option;
  for (pw_beam_value rest = arguments[1]; pw_beam_argument_option(beam, &rest, &option);) {
    if (option.key == PW_BEAM_ATOM(beam, "flush"))
      flushes = true;
    else if (option.key == PW_BEAM_ATOM(beam, "info"))
      informs = true;
    else
      pw_beam_badarg(beam);
  }
  if (beam->history) touch_monitor(beam, monitor, flushes && !informs);
  bool was_active = monitor->is_monitor && monitor->owner == pw_beam_process_running(beam);
  if (was_active)
    pw_beam_demonitor(beam, monitor);
  else if (flushes)
    flush_down(beam, pw_beam_process_running(beam), monitor->reference);
  return pw_beam_boolean(was_active || !informs);
}

static pw_beam_value demonitor(pw_beam *beam, const pw_beam_value *arguments) {
  return demonitor_with_options(beam, (pw_beam_value[]){arguments[0], PW_BEAM_NIL});
}

static pw_beam_value make_alias(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_referent *alias = pw_beam_referent_new(beam);
  alias->owner = pw_beam_process_running(beam);
  alias->alias = PW_BEAM_ALIAS_EXPLICIT;
  pw_beam_map_entry option;
  for (pw_beam_value rest = arguments[0]; pw_beam_argument_option(beam, &rest, &option);) {
    bool is_reply = option.key == PW_BEAM_ATOM(beam, "reply");
    if (!is_reply && option.key != PW_BEAM_ATOM(beam, "explicit_unalias"))
      refuse_option(beam, option.key);
    alias->alias = is_reply ? PW_BEAM_ALIAS_ONE_REPLY : PW_BEAM_ALIAS_EXPLICIT;
  }
  return alias->reference;
}

static pw_beam_value unalias(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_referent *alias = pw_beam_referent_find(beam, arguments[0]);
  PW_BEAM_TOUCH(beam, REFERENT, WRITE, alias->reference);
  if (alias->alias == PW_BEAM_ALIAS_NONE || alias->owner != pw_beam_process_running(beam))
    return PW_BEAM_FALSE;
  alias->alias = PW_BEAM_ALIAS_NONE;
  return PW_BEAM_TRUE;
}

/* ---- Spawning ---- */

typedef struct spawn_options {
  bool links;
  pw_beam_referent *monitor;
  pw_beam_value reply, reply_tag; /* only for a request */
} spawn_options;

static spawn_options read_spawn_options(pw_beam *beam, pw_beam_value list) {
  spawn_options options = {.reply = PW_BEAM_ATOM(beam, "yes"),
                           .reply_tag = PW_BEAM_ATOM(beam, "spawn_reply")};
  for (pw_beam_map_entry option; pw_beam_argument_option(beam, &list, &option);) {
    if (option.key == PW_BEAM_ATOM(beam, "link"))
      options.links = true;
    else if (option.key == PW_BEAM_ATOM(beam, "monitor"))
      options.monitor =
          new_monitor(beam, option.value == PW_BEAM_TRUE ? PW_BEAM_NIL : option.value);
    else if (option.key == PW_BEAM_ATOM(beam, "reply"))
      options.reply = option.value;
    else if (option.key == PW_BEAM_ATOM(beam, "reply_tag"))
      options.reply_tag = option.value;
    else if (!pw_beam_words_have("priority fullsweep_after min_heap_size min_bin_vheap_size "
                                 "max_heap_size message_queue_data async_dist scheduler",
                                 pw_beam_atom_text(beam, option.key)))
      pw_beam_badarg(beam);
  }
  return options;
}

/* From a module, a name and a list of arguments. */
static pw_beam_coroutine *new_coroutine(pw_beam *beam, const pw_beam_value *call,
                                        pw_beam_mfa *function) {
  size_t count;
  function->module = pw_beam_argument_atom(beam, call[0]);
  function->name = pw_beam_argument_atom(beam, call[1]);
  const pw_beam_value *arguments = pw_beam_list_elements(beam, call[2], &count);
  if (count > PW_BEAM_MAX_ARITY) pw_beam_error(beam, PW_BEAM_ATOM(beam, "system_limit"));
  function->arity = (uint32_t)count;
  return pw_beam_coroutine_new(beam, function->module, function->name, arguments, count);
}

static pw_beam_value start(pw_beam *beam, const pw_beam_value *call, spawn_options options) {
  pw_beam_system *system = pw_beam_system_of(beam);
  if (system->pids == PW_BEAM_FIRST_SERVICE)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "more than %d processes", PW_BEAM_FIRST_SERVICE);
  pw_beam_process *child =
      pw_beam_process_new(beam, pw_beam_handle(PW_BEAM_KIND_PID, system->pids));
  child->coroutine = new_coroutine(beam, call, &child->initial_call);
  system->pids++;
  child->parent = system->running->pid;
  child->leader = system->running->leader;
  child->lineage = system->running->lineage;
  child->is_from_start_up = system->tree.is_starting;
  child->lineage.is_of_tree |= child->is_from_start_up;
  pw_beam_pointers_add(beam, &system->processes, child);
  pw_beam_process_wake(beam, child);
  if (beam->history) PW_LAST(beam->history->steps).subject = pw_beam_actor_number(child);
  if (options.links) pw_beam_signal_link(beam, system->running, child);
  if (options.monitor) {
    options.monitor->item = child->pid;
    pw_beam_signal_monitor(beam, options.monitor, child);
  }
  return child->pid;
}

static pw_beam_value spawn(pw_beam *beam, const pw_beam_value *arguments) {
  return start(beam, arguments, (spawn_options){0});
}

static pw_beam_value spawn_link(pw_beam *beam, const pw_beam_value *arguments) {
  return start(beam, arguments, (spawn_options){.links = true});
}

static pw_beam_value spawn_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  spawn_options options = read_spawn_options(beam, arguments[3]);
  pw_beam_value pid = start(beam, arguments, options);
  return options.monitor ? PW_BEAM_TUPLE(beam->heap, pid, options.monitor->reference) : pid;
}

static pw_beam_value spawn_request(pw_beam *beam, const pw_beam_value *arguments) {
  spawn_options options = read_spawn_options(beam, arguments[3]);
  pw_beam_value pid = start(beam, arguments, options);
  pw_beam_value request =
      (options.monitor ? options.monitor : pw_beam_referent_new(beam))->reference;
  if (PW_BEAM_IS_ATOM(beam, options.reply, "yes") ||
      PW_BEAM_IS_ATOM(beam, options.reply, "success_only"))
    pw_beam_deliver(
        beam, pw_beam_process_running(beam),
        PW_BEAM_TUPLE(beam->heap, options.reply_tag, request, PW_BEAM_ATOM(beam, "ok"), pid));
  return request;
}

static pw_beam_value await_message(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  pw_beam_process *process = pw_beam_process_running(beam);
  if (process->mailbox.first) return PW_BEAM_ATOM(beam, "ok");
  process->state = PW_BEAM_PROCESS_WAITING;
  pw_beam_suspend(beam);
}

/* The process goes on in a new coroutine, which is how it loses its stack. The first process cannot
 * change its coroutine, so it makes an ordinary call and then exits. */
static pw_beam_value hibernate(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *process = pw_beam_process_running(beam);
  if (process == beam->system->first) {
    await_message(beam, arguments);
    pw_beam_mfa apply = {PW_BEAM_ATOM(beam, "erlang"), PW_BEAM_ATOM(beam, "apply"), 3};
    pw_beam_call(beam, pw_beam_fun_new_external(beam->heap, apply), arguments, 3);
    pw_beam_vm_end_call(pw_beam_vm_of(beam), PW_BEAM_ENDING_KILLED, PW_BEAM_ATOM(beam, "normal"));
  }
  pw_beam_mfa function;
  process->coroutine = new_coroutine(beam, arguments, &function);
  if (!process->mailbox.first) process->state = PW_BEAM_PROCESS_WAITING;
  pw_beam_abandon_running(beam);
}

static pw_beam_value yield(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  pw_beam_yield(beam);
  return PW_BEAM_TRUE;
}

/* ---- Links and exits ---- */

static pw_beam_process *signal_target(pw_beam *beam, pw_beam_value pid) {
  if (pw_beam_is(beam, pid, PW_BEAM_KINDS(PORT))) pw_beam_refuse(beam, "a port");
  return pw_beam_process_find(beam, pid);
}

static pw_beam_value link_to(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *other = signal_target(beam, arguments[0]),
                  *process = pw_beam_process_running(beam);
  pw_beam_value noproc = PW_BEAM_ATOM(beam, "noproc");
  if (other)
    pw_beam_signal_link(beam, process, other);
  else if (process->traps_exits)
    pw_beam_deliver(beam, process,
                    PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "EXIT"), arguments[0], noproc));
  else
    pw_beam_error(beam, noproc);
  return PW_BEAM_TRUE;
}

static pw_beam_value unlink_from(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *other = signal_target(beam, arguments[0]),
                  *process = pw_beam_process_running(beam);
  if (other) pw_beam_signal_unlink(beam, process, other);
  return PW_BEAM_TRUE;
}

static pw_beam_value send_exit(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *target = signal_target(beam, arguments[0]);
  if (target) pw_beam_signal_exit(beam, target, arguments[1]);
  return PW_BEAM_TRUE;
}

static pw_beam_value is_alive(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(pw_beam_process_find(beam, arguments[0]));
}

static pw_beam_value list_processes(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  const pw_beam_pointers *processes = &pw_beam_system_of(beam)->processes;
  pw_beam_list_builder pids = {0};
  PW_BEAM_TOUCH(beam, LIFE, READ, PW_BEAM_NO_VALUE);
  pw_beam_charge(beam, beam->system->pids);
  for (size_t i = 0; i < processes->count; i++) {
    const pw_beam_process *process = processes->items[i];
    if (process->state != PW_BEAM_PROCESS_DEAD) pw_beam_list_add(beam->heap, &pids, process->pid);
  }
  return pw_beam_list_finish(&pids, PW_BEAM_NIL);
}

/* ---- Names ---- */

static pw_beam_process *expect_name(pw_beam *beam, pw_beam_value name) {
  if (!pw_beam_is(beam, name, PW_BEAM_KINDS(ATOM))) pw_beam_badarg(beam);
  return pw_beam_process_named(beam, name);
}

static pw_beam_value register_name(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *process = signal_target(beam, arguments[1]);
  if (process) PW_BEAM_TOUCH_ITEM(beam, WRITE, process, "registered_name");
  if (expect_name(beam, arguments[0]) || !process || process->name ||
      PW_BEAM_IS_ATOM(beam, arguments[0], "undefined"))
    pw_beam_badarg(beam);
  process->name = arguments[0];
  PW_BEAM_TOUCH(beam, NAME, WRITE, process->name);
  beam->system->names.processes =
      pw_beam_map_put(beam, beam->system->names.processes, process->name, process->pid);
  return PW_BEAM_TRUE;
}

static pw_beam_value unregister_name(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *process = expect_name(beam, arguments[0]);
  if (!process) pw_beam_badarg(beam);
  pw_beam_process_unregister(beam, process);
  return PW_BEAM_TRUE;
}

static pw_beam_value where_is(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_process *process = expect_name(beam, arguments[0]);
  return process ? process->pid : PW_BEAM_ATOM(beam, "undefined");
}

static pw_beam_value list_names(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  pw_beam_columns names = pw_beam_map_columns(beam->heap, pw_beam_system_of(beam)->names.processes);
  pw_beam_list_builder taken = {0};
  PW_BEAM_TOUCH(beam, NAME, READ, PW_BEAM_NO_VALUE);
  pw_beam_charge(beam, names.count);
  for (size_t i = 0; i < names.count; i++)
    if (!pw_beam_is_atom(names.values[i])) pw_beam_list_add(beam->heap, &taken, names.keys[i]);
  return pw_beam_list_finish(&taken, PW_BEAM_NIL);
}

const pw_beam_bif pw_beam_bifs_processes[] = {
    {"erlang", "self", 0, self},
    {"erlang", "make_ref", 0, make_reference},
    {"erlang", "!", 2, send_message},
    {"erlang", "send", 2, send_message},
    {"erlang", "send", 3, send_with_options},
    {"erlang", "monitor", 2, monitor},
    {"erlang", "monitor", 3, monitor_with_options},
    {"erlang", "demonitor", 1, demonitor},
    {"erlang", "demonitor", 2, demonitor_with_options},
    {"erlang", "alias", 1, make_alias},
    {"erlang", "unalias", 1, unalias},
    {"erlang", "spawn", 3, spawn},
    {"erlang", "spawn_link", 3, spawn_link},
    {"erlang", "spawn_opt", 4, spawn_with_options},
    {"erts_internal", "spawn_request", 4, spawn_request},
    {"erlang", "hibernate", 0, await_message},
    {"erlang", "hibernate", 3, hibernate},
    {"erlang", "yield", 0, yield},
    {"erlang", "link", 1, link_to},
    {"erlang", "unlink", 1, unlink_from},
    {"erlang", "exit", 2, send_exit},
    {"erlang", "exit_signal", 2, send_exit},
    {"erlang", "is_process_alive", 1, is_alive},
    {"erlang", "processes", 0, list_processes},
    {"erlang", "register", 2, register_name},
    {"erlang", "unregister", 1, unregister_name},
    {"erlang", "whereis", 1, where_is},
    {"erlang", "registered", 0, list_names},
    {0},
};

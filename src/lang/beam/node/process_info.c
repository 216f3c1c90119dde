/* Built-ins on what one process holds: its dictionary, its flags, and what process_info tells. */
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/node/bifs.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

static pw_beam_value or_undefined(pw_beam *beam, pw_beam_value value) {
  return value ? value : PW_BEAM_ATOM(beam, "undefined");
}

/* ---- The dictionary ---- */

static pw_beam_value get(pw_beam *beam, const pw_beam_value *arguments) {
  return or_undefined(
      beam, pw_beam_map_find(beam, pw_beam_process_running(beam)->dictionary, arguments[0]));
}

static pw_beam_value put(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *process = pw_beam_process_running(beam);
  pw_beam_value old = get(beam, arguments);
  process->dictionary = pw_beam_map_put(beam, process->dictionary, arguments[0], arguments[1]);
  return old;
}

static pw_beam_value erase(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *process = pw_beam_process_running(beam);
  pw_beam_value old = get(beam, arguments);
  process->dictionary = pw_beam_map_remove(beam, process->dictionary, arguments[0]);
  return old;
}

static pw_beam_value get_all(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return pw_beam_list_pairs(beam, pw_beam_process_running(beam)->dictionary);
}

static pw_beam_value erase_all(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value old = get_all(beam, arguments);
  pw_beam_process_running(beam)->dictionary = pw_beam_empty_map();
  return old;
}

static pw_beam_value get_all_keys(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return pw_beam_list_keys(beam, pw_beam_process_running(beam)->dictionary);
}

static pw_beam_value get_keys(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_columns all = pw_beam_map_columns(beam->heap, pw_beam_process_running(beam)->dictionary);
  pw_beam_list_builder keys = {0};
  pw_beam_charge(beam, all.count);
  for (size_t i = 0; i < all.count; i++)
    if (pw_beam_compare_exact(beam, all.values[i], arguments[0]))
      pw_beam_list_add(beam->heap, &keys, all.keys[i]);
  return pw_beam_list_finish(&keys, PW_BEAM_NIL);
}

/* ---- Flags ---- */

/* The value of a flag that is remembered but changes nothing; PW_BEAM_NO_VALUE for any other key.
 */
static pw_beam_value idle_flag(pw_beam *beam, const pw_beam_process *process, pw_beam_value key) {
  pw_beam_value set = pw_beam_map_get_atom(process->flags, key);
  if (set) return set;
  const char *name = pw_beam_atom_text(beam, key);
  if (key == PW_BEAM_ATOM(beam, "priority")) return PW_BEAM_ATOM(beam, "normal");
  if (key == PW_BEAM_ATOM(beam, "message_queue_data")) return PW_BEAM_ATOM(beam, "on_heap");
  if (key == PW_BEAM_ATOM(beam, "error_handler")) return key;
  if (key == PW_BEAM_ATOM(beam, "min_heap_size")) return pw_beam_small(233);
  if (key == PW_BEAM_ATOM(beam, "min_bin_vheap_size")) return pw_beam_small(46422);
  if (key == PW_BEAM_ATOM(beam, "fullsweep_after")) return pw_beam_small(65535);
  if (pw_beam_words_have("save_calls max_heap_size", name)) return pw_beam_small(0);
  return pw_beam_words_have("sensitive async_dist", name) ? PW_BEAM_FALSE : PW_BEAM_NO_VALUE;
}

static pw_beam_value set_flag(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *process = pw_beam_process_running(beam);
  pw_beam_value key = pw_beam_argument_atom(beam, arguments[0]);
  pw_beam_touch(beam, PW_BEAM_SHARED_PROCESS, PW_USE_WRITE, process->pid, key);
  if (key == PW_BEAM_ATOM(beam, "trap_exit")) {
    bool trapped = process->traps_exits;
    process->traps_exits = pw_beam_argument_boolean(beam, arguments[1]);
    return pw_beam_boolean(trapped);
  }
  pw_beam_value old = idle_flag(beam, process, key);
  if (!old) pw_beam_badarg(beam);
  process->flags = pw_beam_map_put(beam, process->flags, key, arguments[1]);
  return old;
}

static pw_beam_value get_leader(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  const pw_beam_process *process = pw_beam_process_running(beam);
  PW_BEAM_TOUCH_ITEM(beam, READ, process, "group_leader");
  return process->leader;
}

static pw_beam_value set_leader(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_process *process = pw_beam_process_find(beam, arguments[1]);
  if (!process) pw_beam_badarg(beam);
  PW_BEAM_TOUCH_ITEM(beam, WRITE, process, "group_leader");
  process->leader = pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(PID));
  return PW_BEAM_TRUE;
}

/* ---- process_info ---- */

static pw_beam_value list_messages(pw_beam *beam, const pw_beam_process *process) {
  pw_beam_list_builder messages = {0};
  pw_beam_charge(beam, process->mailbox.count);
  for (const pw_beam_message *message = process->mailbox.first; message; message = message->next)
    pw_beam_list_add(beam->heap, &messages, message->value);
  return pw_beam_list_finish(&messages, PW_BEAM_NIL);
}

static pw_beam_value list_watchers(pw_beam *beam, const pw_beam_process *process) {
  pw_beam_value pids = PW_BEAM_NIL;
  for (const pw_beam_referent *monitor = process->monitors; monitor; monitor = monitor->next)
    if (pw_beam_referent_is_watching(monitor))
      pids = pw_beam_new_cons(beam->heap, monitor->owner->pid, pids);
  return pids;
}

static pw_beam_value list_watched(pw_beam *beam, const pw_beam_process *process) {
  const pw_beam_pointers *referents = &beam->system->referents;
  pw_beam_list_builder items = {0};
  pw_beam_charge(beam, beam->system->references);
  for (size_t i = 0; i < referents->count; i++) {
    const pw_beam_referent *monitor = referents->items[i];
    if (monitor->is_monitor && monitor->owner == process)
      pw_beam_list_add(beam->heap, &items,
                       PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "process"), monitor->item));
  }
  return pw_beam_list_finish(&items, PW_BEAM_NIL);
}

static pw_beam_value stack_of(pw_beam *beam, const pw_beam_process *process) {
  return process->coroutine ? pw_beam_coroutine_trace(beam, process->coroutine) : PW_BEAM_NIL;
}

static pw_beam_value initial_call(pw_beam *beam, const pw_beam_process *process) {
  pw_beam_mfa call = process->initial_call;
  return PW_BEAM_TUPLE(beam->heap, call.module, call.name, pw_beam_small(call.arity));
}

/* The first `size` elements of the top of the stack trace. */
static pw_beam_value current(pw_beam *beam, const pw_beam_process *process, size_t size) {
  pw_beam_value stack = stack_of(beam, process);
  if (stack == PW_BEAM_NIL)
    return size == 3 ? initial_call(beam, process) : PW_BEAM_ATOM(beam, "undefined");
  return pw_beam_new_tuple(beam->heap, pw_beam_as_tuple(pw_beam_as_cons(stack)->head)->elements,
                           size);
}

static pw_beam_value status(pw_beam *beam, const pw_beam_process *process) {
  if (process->state == PW_BEAM_PROCESS_RUNNING) return PW_BEAM_ATOM(beam, "running");
  return process->state == PW_BEAM_PROCESS_WAITING ? PW_BEAM_ATOM(beam, "waiting")
                                                   : PW_BEAM_ATOM(beam, "runnable");
}

/* Sizes are those of a new process, and reductions those of the whole path. */
static pw_beam_value measure(pw_beam *beam, pw_beam_value key) {
  const char *name = pw_beam_atom_text(beam, key);
  if (key == PW_BEAM_ATOM(beam, "reductions"))
    return pw_beam_small((int64_t)pw_beam_reductions(beam));
  if (key == PW_BEAM_ATOM(beam, "memory")) return pw_beam_small(2688);
  if (pw_beam_words_have("heap_size total_heap_size", name)) return pw_beam_small(233);
  if (pw_beam_words_have("stack_size catchlevel trace", name)) return pw_beam_small(0);
  if (pw_beam_words_have("garbage_collection* suspending binary sequential_trace_token", name))
    return PW_BEAM_NIL;
  if (pw_beam_words_have("backtrace last_calls priority_messages", name))
    pw_beam_refuse(beam, "the inside of a process");
  pw_beam_badarg(beam);
}

static pw_beam_value item_value(pw_beam *beam, const pw_beam_process *process, pw_beam_value key) {
  const pw_beam_value *pair = pw_beam_argument_tuple(beam, key, 2);
  bool is_entry = pair && beam->release >= 26 && PW_BEAM_IS_ATOM(beam, pair[0], "dictionary");
  key = pw_beam_argument_atom(beam, is_entry ? pair[0] : key);
  if (beam->history) pw_beam_history_inspect(beam, process, key);
  if (is_entry) return or_undefined(beam, pw_beam_map_find(beam, process->dictionary, pair[1]));
  if (key == PW_BEAM_ATOM(beam, "registered_name"))
    return process->name ? process->name : PW_BEAM_NIL;
  if (key == PW_BEAM_ATOM(beam, "dictionary")) return pw_beam_list_pairs(beam, process->dictionary);
  if (key == PW_BEAM_ATOM(beam, "messages")) return list_messages(beam, process);
  if (key == PW_BEAM_ATOM(beam, "message_queue_len"))
    return pw_beam_small((int64_t)process->mailbox.count);
  if (key == PW_BEAM_ATOM(beam, "links")) return pw_beam_list_keys(beam, process->links);
  if (key == PW_BEAM_ATOM(beam, "monitors")) return list_watched(beam, process);
  if (key == PW_BEAM_ATOM(beam, "monitored_by")) return list_watchers(beam, process);
  if (key == PW_BEAM_ATOM(beam, "trap_exit")) return pw_beam_boolean(process->traps_exits);
  if (key == PW_BEAM_ATOM(beam, "group_leader")) return process->leader;
  if (key == PW_BEAM_ATOM(beam, "parent")) return process->parent;
  if (key == PW_BEAM_ATOM(beam, "status")) return status(beam, process);
  if (key == PW_BEAM_ATOM(beam, "initial_call")) return initial_call(beam, process);
  if (key == PW_BEAM_ATOM(beam, "current_function")) return current(beam, process, 3);
  if (key == PW_BEAM_ATOM(beam, "current_location")) return current(beam, process, 4);
  if (key == PW_BEAM_ATOM(beam, "current_stacktrace")) return stack_of(beam, process);
  if (key == PW_BEAM_ATOM(beam, "label") && beam->release >= 27)
    return or_undefined(
        beam, pw_beam_map_get_atom(process->dictionary, PW_BEAM_ATOM(beam, "$process_label")));
  pw_beam_value flag = idle_flag(beam, process, key);
  return flag ? flag : measure(beam, key);
}

static pw_beam_value item(pw_beam *beam, const pw_beam_process *process, pw_beam_value key) {
  return PW_BEAM_TUPLE(beam->heap, key, item_value(beam, process, key));
}

static pw_beam_value chosen_info(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_process *process = pw_beam_process_find(beam, arguments[0]);
  if (!process) return PW_BEAM_ATOM(beam, "undefined");
  pw_beam_value rest = arguments[1], key;
  PW_BEAM_TOUCH_ITEM(beam, READ, process, "registered_name");
  if (!pw_beam_is(beam, rest, PW_BEAM_KINDS_LIST))
    return !process->name && PW_BEAM_IS_ATOM(beam, rest, "registered_name")
               ? PW_BEAM_NIL
               : item(beam, process, rest);
  pw_beam_list_builder items = {0};
  while (pw_beam_list_next(beam, &rest, &key))
    pw_beam_list_add(beam->heap, &items, item(beam, process, key));
  pw_beam_list_expect_end(beam, rest);
  return pw_beam_list_finish(&items, PW_BEAM_NIL);
}

static pw_beam_value usual_info(pw_beam *beam, const pw_beam_value *arguments) {
  static const char *const keys[] = {"registered_name",   "current_function",
                                     "initial_call",      "status",
                                     "message_queue_len", "links",
                                     "dictionary",        "trap_exit",
                                     "error_handler",     "priority",
                                     "group_leader",      "total_heap_size",
                                     "heap_size",         "stack_size",
                                     "reductions",        "garbage_collection",
                                     "suspending"};
  const pw_beam_process *process = pw_beam_process_find(beam, arguments[0]);
  if (!process) return PW_BEAM_ATOM(beam, "undefined");
  pw_beam_list_builder items = {0};
  PW_BEAM_TOUCH_ITEM(beam, READ, process, "registered_name");
  for (size_t i = process->name ? 0 : 1; i < PW_COUNT(keys); i++)
    pw_beam_list_add(beam->heap, &items, item(beam, process, pw_beam_literal_atom(beam, keys[i])));
  return pw_beam_list_finish(&items, PW_BEAM_NIL);
}

const pw_beam_bif pw_beam_bifs_process_info[] = {
    {"erlang", "get", 0, get_all},
    {"erlang", "get", 1, get},
    {"erlang", "put", 2, put},
    {"erlang", "erase", 0, erase_all},
    {"erlang", "erase", 1, erase},
    {"erlang", "get_keys", 0, get_all_keys},
    {"erlang", "get_keys", 1, get_keys},
    {"erlang", "process_flag", 2, set_flag},
    {"erlang", "group_leader", 0, get_leader},
    {"erlang", "group_leader", 2, set_leader},
    {"erlang", "process_info", 1, usual_info},
    {"erlang", "process_info", 2, chosen_info},
    {0},
};

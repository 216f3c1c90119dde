/* Built-ins on what one process holds: its dictionary, its flags, and what process_info tells. */
#include "lang/beam/system/state.h"

static pw_value or_undefined(pw_beam *beam, pw_value value) {
  return value ? value : PW_ATOM(beam, "undefined");
}

/* ---- The dictionary ---- */

static pw_value get(pw_beam *beam, const pw_value *arguments) {
  return or_undefined(beam,
                      pw_beam_map_find(beam, pw_actor_running(beam)->dictionary, arguments[0]));
}

static pw_value put(pw_beam *beam, const pw_value *arguments) {
  pw_actor *actor = pw_actor_running(beam);
  pw_value old = get(beam, arguments);
  actor->dictionary = pw_beam_map_put(beam, actor->dictionary, arguments[0], arguments[1]);
  return old;
}

static pw_value erase(pw_beam *beam, const pw_value *arguments) {
  pw_actor *actor = pw_actor_running(beam);
  pw_value old = get(beam, arguments);
  actor->dictionary = pw_beam_map_remove(beam, actor->dictionary, arguments[0]);
  return old;
}

static pw_value get_all(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  return pw_system_pairs(beam, pw_actor_running(beam)->dictionary);
}

static pw_value erase_all(pw_beam *beam, const pw_value *arguments) {
  pw_value old = get_all(beam, arguments);
  pw_actor_running(beam)->dictionary = pw_value_empty_map();
  return old;
}

static pw_value get_all_keys(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  return pw_system_keys(beam, pw_actor_running(beam)->dictionary);
}

static pw_value get_keys(pw_beam *beam, const pw_value *arguments) {
  pw_columns all = pw_value_map_columns(beam->heap, pw_actor_running(beam)->dictionary);
  pw_list_builder keys = {0};
  pw_beam_charge(beam, all.count);
  for (size_t i = 0; i < all.count; i++)
    if (pw_compare_exact(beam, all.values[i], arguments[0])) pw_list_add(beam, &keys, all.keys[i]);
  return pw_list_finish(&keys, PW_NIL);
}

/* ---- Flags ---- */

/* The value of a flag that is remembered but changes nothing; PW_NO_VALUE for any other key. */
static pw_value idle_flag(pw_beam *beam, const pw_actor *actor, pw_value key) {
  pw_value set = pw_value_map_field(actor->flags, key);
  if (set) return set;
  const char *name = pw_atom_text(beam, key);
  if (key == PW_ATOM(beam, "priority")) return PW_ATOM(beam, "normal");
  if (key == PW_ATOM(beam, "message_queue_data")) return PW_ATOM(beam, "on_heap");
  if (key == PW_ATOM(beam, "error_handler")) return key;
  if (key == PW_ATOM(beam, "min_heap_size")) return pw_value_small(233);
  if (key == PW_ATOM(beam, "min_bin_vheap_size")) return pw_value_small(46422);
  if (key == PW_ATOM(beam, "fullsweep_after")) return pw_value_small(65535);
  if (pw_words_have("save_calls max_heap_size", name)) return pw_value_small(0);
  return pw_words_have("sensitive async_dist", name) ? PW_ATOM_FALSE : PW_NO_VALUE;
}

static pw_value set_flag(pw_beam *beam, const pw_value *arguments) {
  pw_actor *actor = pw_actor_running(beam);
  pw_value key = pw_argument_atom(beam, arguments[0]);
  if (key == PW_ATOM(beam, "trap_exit")) {
    bool trapped = actor->traps_exits;
    actor->traps_exits = pw_argument_boolean(beam, arguments[1]);
    return pw_value_boolean(trapped);
  }
  pw_value old = idle_flag(beam, actor, key);
  if (!old) pw_beam_badarg(beam);
  actor->flags = pw_beam_map_put(beam, actor->flags, key, arguments[1]);
  return old;
}

static pw_value get_leader(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  return pw_actor_running(beam)->leader;
}

static pw_value set_leader(pw_beam *beam, const pw_value *arguments) {
  pw_actor *actor = pw_actor_find(beam, arguments[1]);
  if (!actor) pw_beam_badarg(beam);
  actor->leader = pw_beam_expect(beam, arguments[0], PW_KINDS(PID));
  return PW_ATOM_TRUE;
}

/* ---- process_info ---- */

static pw_value list_messages(pw_beam *beam, const pw_actor *actor) {
  pw_list_builder messages = {0};
  pw_beam_charge(beam, actor->letter_count);
  for (const pw_letter *letter = actor->letters; letter; letter = letter->next)
    pw_list_add(beam, &messages, letter->message);
  return pw_list_finish(&messages, PW_NIL);
}

static pw_value list_watchers(pw_beam *beam, const pw_actor *actor) {
  pw_value pids = PW_NIL;
  for (const pw_referent *monitor = actor->monitors; monitor; monitor = monitor->next)
    if (monitor->is_monitor && monitor->owner->state != PW_ACTOR_DEAD)
      pids = pw_value_new_cons(beam->heap, monitor->owner->pid, pids);
  return pids;
}

static pw_value list_watched(pw_beam *beam, const pw_actor *actor) {
  const pw_pointers *referents = &beam->system->referents;
  pw_list_builder items = {0};
  pw_beam_charge(beam, referents->count);
  for (size_t i = 0; i < referents->count; i++) {
    const pw_referent *monitor = referents->items[i];
    if (monitor->is_monitor && monitor->owner == actor)
      pw_list_add(beam, &items, PW_TUPLE(beam->heap, PW_ATOM(beam, "process"), monitor->item));
  }
  return pw_list_finish(&items, PW_NIL);
}

static pw_value stack_of(pw_beam *beam, const pw_actor *actor) {
  return actor->process ? pw_process_trace(beam, actor->process) : PW_NIL;
}

static pw_value initial_call(pw_beam *beam, const pw_actor *actor) {
  pw_mfa call = actor->initial_call;
  return PW_TUPLE(beam->heap, call.module, call.name, pw_value_small(call.arity));
}

/* The first `size` elements of the top of the stack trace. */
static pw_value current(pw_beam *beam, const pw_actor *actor, size_t size) {
  pw_value stack = stack_of(beam, actor);
  if (stack == PW_NIL) return size == 3 ? initial_call(beam, actor) : PW_ATOM(beam, "undefined");
  return pw_value_new_tuple(beam->heap, pw_value_tuple(pw_value_cons(stack)->head)->elements, size);
}

static pw_value status(pw_beam *beam, const pw_actor *actor) {
  if (actor->state == PW_ACTOR_RUNNING) return PW_ATOM(beam, "running");
  return actor->state == PW_ACTOR_READY ? PW_ATOM(beam, "runnable") : PW_ATOM(beam, "waiting");
}

/* Sizes are those of a new process, and reductions those of the whole path. */
static pw_value measure(pw_beam *beam, pw_value key) {
  const char *name = pw_atom_text(beam, key);
  if (key == PW_ATOM(beam, "reductions")) return pw_value_small((int64_t)pw_beam_reductions(beam));
  if (key == PW_ATOM(beam, "memory")) return pw_value_small(2688);
  if (pw_words_have("heap_size total_heap_size", name)) return pw_value_small(233);
  if (pw_words_have("stack_size catchlevel trace", name)) return pw_value_small(0);
  if (pw_words_have("garbage_collection* suspending binary sequential_trace_token", name))
    return PW_NIL;
  if (pw_words_have("backtrace last_calls priority_messages", name))
    pw_system_refuse(beam, "the inside of a process");
  pw_beam_badarg(beam);
}

static pw_value item_value(pw_beam *beam, const pw_actor *actor, pw_value key) {
  const pw_value *pair = pw_argument_tuple(beam, key, 2);
  if (pair && beam->release >= 26 && PW_IS(beam, pair[0], "dictionary"))
    return or_undefined(beam, pw_beam_map_find(beam, actor->dictionary, pair[1]));
  key = pw_argument_atom(beam, key);
  if (key == PW_ATOM(beam, "registered_name")) return actor->name ? actor->name : PW_NIL;
  if (key == PW_ATOM(beam, "dictionary")) return pw_system_pairs(beam, actor->dictionary);
  if (key == PW_ATOM(beam, "messages")) return list_messages(beam, actor);
  if (key == PW_ATOM(beam, "message_queue_len"))
    return pw_value_small((int64_t)actor->letter_count);
  if (key == PW_ATOM(beam, "links")) return pw_system_keys(beam, actor->links);
  if (key == PW_ATOM(beam, "monitors")) return list_watched(beam, actor);
  if (key == PW_ATOM(beam, "monitored_by")) return list_watchers(beam, actor);
  if (key == PW_ATOM(beam, "trap_exit")) return pw_value_boolean(actor->traps_exits);
  if (key == PW_ATOM(beam, "group_leader")) return actor->leader;
  if (key == PW_ATOM(beam, "parent")) return actor->parent;
  if (key == PW_ATOM(beam, "status")) return status(beam, actor);
  if (key == PW_ATOM(beam, "initial_call")) return initial_call(beam, actor);
  if (key == PW_ATOM(beam, "current_function")) return current(beam, actor, 3);
  if (key == PW_ATOM(beam, "current_location")) return current(beam, actor, 4);
  if (key == PW_ATOM(beam, "current_stacktrace")) return stack_of(beam, actor);
  if (key == PW_ATOM(beam, "label") && beam->release >= 27)
    return or_undefined(beam,
                        pw_value_map_field(actor->dictionary, PW_ATOM(beam, "$process_label")));
  pw_value flag = idle_flag(beam, actor, key);
  return flag ? flag : measure(beam, key);
}

static pw_value item(pw_beam *beam, const pw_actor *actor, pw_value key) {
  return PW_TUPLE(beam->heap, key, item_value(beam, actor, key));
}

static pw_value chosen_info(pw_beam *beam, const pw_value *arguments) {
  const pw_actor *actor = pw_actor_find(beam, arguments[0]);
  if (!actor) return PW_ATOM(beam, "undefined");
  pw_value rest = arguments[1], key;
  if (!pw_beam_is(beam, rest, PW_KINDS_LIST))
    return !actor->name && PW_IS(beam, rest, "registered_name") ? PW_NIL : item(beam, actor, rest);
  pw_list_builder items = {0};
  while (pw_list_next(beam, &rest, &key)) pw_list_add(beam, &items, item(beam, actor, key));
  pw_list_expect_end(beam, rest);
  return pw_list_finish(&items, PW_NIL);
}

static pw_value usual_info(pw_beam *beam, const pw_value *arguments) {
  static const char *const keys[] = {"registered_name",   "current_function",
                                     "initial_call",      "status",
                                     "message_queue_len", "links",
                                     "dictionary",        "trap_exit",
                                     "error_handler",     "priority",
                                     "group_leader",      "total_heap_size",
                                     "heap_size",         "stack_size",
                                     "reductions",        "garbage_collection",
                                     "suspending"};
  const pw_actor *actor = pw_actor_find(beam, arguments[0]);
  if (!actor) return PW_ATOM(beam, "undefined");
  pw_list_builder items = {0};
  for (size_t i = actor->name ? 0 : 1; i < PW_COUNT(keys); i++)
    pw_list_add(beam, &items, item(beam, actor, pw_beam_literal_atom(beam, keys[i])));
  return pw_list_finish(&items, PW_NIL);
}

const pw_bif pw_bifs_process_info[] = {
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

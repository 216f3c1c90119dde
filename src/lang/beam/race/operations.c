#include "lang/beam/race/operations.h"

#include "lang/beam/ops/arguments.h"
#include "lang/beam/scheduler/steps.h"
#include "lang/beam/scheduler/switch.h"

#include <stdio.h>
#include <string.h>

#define USES(reach, use) PW_BEAM_REACH_##reach, PW_USE_##use
#define NOTES_ITS_OWN USES(NONE, READ)

/* The first row that has a built-in counts. Its own code notes the processes, names, referents and
 * timers that it uses, and the row adds what its arguments say. */
static const pw_beam_shared_operation operations[] = {
    {"erlang", "! send exit/2 exit_signal register unregister whereis registered", NOTES_ITS_OWN,
     false},
    {"erlang", "is_process_alive", NOTES_ITS_OWN, false},
    {"erlang", "send_after start_timer cancel_timer read_timer", NOTES_ITS_OWN, true},
    {"erlang", "link unlink monitor demonitor unalias", NOTES_ITS_OWN, true},
    {"erlang", "process_flag process_info group_leader unique_integer/1", NOTES_ITS_OWN, true},
    {"erlang", "monotonic_time system_time timestamp now universaltime localtime date time",
     NOTES_ITS_OWN, true},
    {"os", "system_time timestamp perf_counter", NOTES_ITS_OWN, true},
    {"erlang", "spawn spawn_link spawn_opt", USES(PROCESSES, UPDATE), false},
    {"erts_internal", "spawn_request", USES(PROCESSES, UPDATE), false},
    {"erlang", "processes", USES(PROCESSES, READ), false},

    {"ets", "lookup lookup_element member", USES(KEY, READ), false},
    {"ets", "take delete/2 update_element update_counter", USES(KEY, WRITE), false},
    {"ets", "insert insert_new delete_object", USES(OBJECT, WRITE), false},
    {"ets", "first* last* next* prev* slot select select_reverse select_count match match_object",
     USES(TABLE, READ), false},
    {"ets", "info whereis all", USES(TABLE, READ), true},
    {"ets", "safe_fixtable", USES(TABLE, UPDATE), true},
    {"ets", "new delete rename setopts give_away select_replace internal_*", USES(TABLE, WRITE),
     false},

    {"atomics", "get", USES(CELL, READ), false},
    {"atomics", "add", USES(CELL, UPDATE), false},
    {"atomics", "put add_get exchange compare_exchange", USES(CELL, WRITE), false},
    {"erts_internal", "counters_get", USES(CELL, READ), false},
    {"erts_internal", "counters_add", USES(CELL, UPDATE), false},
    {"erts_internal", "counters_put", USES(CELL, WRITE), false},

    {"persistent_term", "get/0", USES(STORE, READ), true},
    {"persistent_term", "get", USES(ENTRY, READ), true},
    {"persistent_term", "put put_new erase", USES(ENTRY, WRITE), false},
    {"application", "get_env get_all_env", USES(ENTRY, READ), true},
    {"application", "set_env/1 set_env/2", USES(STORE, WRITE), false},
    {"application", "set_env unset_env", USES(ENTRY, WRITE), false},
    {"os", "env", USES(STORE, READ), true},
    {"os", "getenv", USES(ENTRY, READ), true},
    {"os", "putenv unsetenv", USES(ENTRY, WRITE), false},
    {"elixir_config", "get", USES(ENTRY, READ), true},
    {"elixir_config", "put", USES(ENTRY, WRITE), false},
    {"global", "whereis_name send", USES(ENTRY, READ), false},
    {"global", "register_name re_register_name unregister_name", USES(ENTRY, WRITE), false},
};

static const pw_beam_shared_operation *operation_of(const pw_beam_bif *bif) {
  char with_arity[64];
  snprintf(with_arity, sizeof with_arity, "%s/%u", bif->name, bif->arity);
  for (const pw_beam_shared_operation *row = operations; row < operations + PW_COUNT(operations);
       row++)
    if (!strcmp(row->module, bif->module) &&
        (pw_beam_words_have(row->names, bif->name) || pw_beam_words_have(row->names, with_arity)))
      return row;
  return NULL;
}

/* The key of a table depends on the table, so ets/ownership.c notes that. */
static void touch_arguments(pw_beam *beam, const pw_beam_step *step,
                            const pw_beam_value *arguments) {
  pw_use use = step->operation->use;
  pw_beam_value store = step->function->name.module;
  switch (step->operation->reach) {
  case PW_BEAM_REACH_CELL:
    pw_beam_touch(beam, PW_BEAM_SHARED_CONTENT, use, arguments[0], arguments[1]);
    break;
  case PW_BEAM_REACH_ENTRY:
    pw_beam_touch(beam, PW_BEAM_SHARED_NODE, use, store, arguments[0]);
    break;
  case PW_BEAM_REACH_STORE:
    pw_beam_touch(beam, PW_BEAM_SHARED_NODE, use, store, PW_BEAM_NO_VALUE);
    break;
  case PW_BEAM_REACH_PROCESSES:
    pw_beam_touch(beam, PW_BEAM_SHARED_NODE, use, PW_BEAM_ATOM(beam, "processes"),
                  PW_BEAM_NO_VALUE);
    break;
  default: break;
  }
}

static pw_beam_value take_step(pw_beam *beam, pw_beam_value *arguments, void *operation) {
  pw_beam_history *history = beam->history;
  if (!history) return PW_BEAM_NO_VALUE;
  const pw_beam_function *function = pw_beam_vm_of(beam)->builtin;
  pw_beam_step *step = pw_beam_step_begin_call(beam, function);
  if (!step) pw_beam_suspend(beam);
  step->operation = operation;
  touch_arguments(beam, step, arguments);
  pw_beam_value result = function->builtin->run(beam, arguments);
  step->result = pw_beam_history_keep(history, &result, 1).first;
  pw_beam_step_done(beam);
  return result;
}

static pw_beam_mfa name_of(pw_beam_atoms *atoms, const pw_beam_bif *bif) {
  return (pw_beam_mfa){pw_beam_atom_named(atoms, bif->module), pw_beam_atom_named(atoms, bif->name),
                       bif->arity};
}

void pw_beam_operations_install(pw_beam_program *program) {
  for (const pw_beam_bif *const *family = pw_beam_program_linkage(program)->families; *family;
       family++)
    for (const pw_beam_bif *bif = *family; bif->run; bif++)
      if (operation_of(bif))
        pw_beam_program_intercept(program, name_of(pw_beam_program_atoms(program), bif), take_step,
                                  (void *)operation_of(bif));
}

pw_beam_value pw_beam_operations_list(pw_beam *beam) {
  pw_beam_value list = PW_BEAM_NIL;
  const pw_beam_linkage *linkage = pw_beam_program_linkage(pw_beam_program_of(beam));
  for (const pw_beam_bif *const *family = linkage->families; *family; family++)
    for (const pw_beam_bif *bif = *family; bif->run; bif++) {
      if (!operation_of(bif)) continue;
      pw_beam_mfa name = name_of(beam->atoms, bif);
      list = pw_beam_new_cons(
          beam->heap, PW_BEAM_TUPLE(beam->heap, name.module, name.name, pw_beam_small(name.arity)),
          list);
    }
  return list;
}

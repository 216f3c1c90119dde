#include "lang/beam/ets/ownership.h"

#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/send.h"
#include "lang/beam/process/system.h"

#include <assert.h>

/* A name that has been given up stays in the map, with the value `undefined`. */
pw_beam_ets *pw_beam_ets_named(pw_beam *beam, pw_beam_value name) {
  pw_beam_system *system = pw_beam_system_of(beam);
  pw_beam_value reference = pw_beam_map_find(beam, system->names.tables, name);
  PW_BEAM_TOUCH(beam, TABLE_NAME, READ, name);
  if (reference)
    return pw_beam_is_atom(reference) ? NULL : pw_beam_referent_find(beam, reference)->table;
  name = pw_beam_peek(name);
  if (pw_beam_is_atom(name) &&
      pw_beam_words_have("ac_tab code_server code_names elixir_config elixir_modules global_locks "
                         "global_names global_pid_names inet_db inet_cache inet_hosts_* logger "
                         "Elixir.Mix.State",
                         pw_beam_atom_text(beam, name)))
    pw_beam_refuse(beam,
                   pw_arena_format(beam->heap, "the table %s", pw_beam_atom_text(beam, name)));
  pw_beam_miss_record(beam, PW_BEAM_MISS_TABLE, name);
  return NULL;
}

/* The step's operation says what it does to the table, and its second argument says where. */
static void touch_table(pw_beam *beam, const pw_beam_ets *table) {
  const pw_beam_shared_operation *operation = PW_LAST(beam->history->steps).operation;
  pw_beam_value key = PW_BEAM_NO_VALUE;
  if (operation->reach == PW_BEAM_REACH_KEY || operation->reach == PW_BEAM_REACH_OBJECT)
    key = pw_beam_peek(pw_beam_vm_of(beam)->arguments[1]);
  if (operation->reach == PW_BEAM_REACH_OBJECT)
    key = pw_beam_is_boxed(key, PW_BEAM_KIND_TUPLE) &&
                  table->key_index < pw_beam_as_tuple(key)->box.size
              ? pw_beam_element(key, table->key_index)
              : PW_BEAM_NO_VALUE;
  PW_BEAM_TOUCH(beam, REFERENT, READ, table->reference);
  pw_beam_touch(beam, PW_BEAM_SHARED_CONTENT, operation->use, table->reference, key);
}

pw_beam_ets *pw_beam_ets_find(pw_beam *beam, pw_beam_value identifier) {
  pw_beam_ets *table = pw_beam_is(beam, identifier, PW_BEAM_KINDS(ATOM))
                           ? pw_beam_ets_named(beam, identifier)
                           : pw_beam_referent_find(beam, identifier)->table;
  if (table && beam->history) touch_table(beam, table);
  return table && table->owner ? table : NULL;
}

pw_beam_ets *pw_beam_ets_expect(pw_beam *beam, pw_beam_value identifier, pw_beam_access access) {
  pw_beam_ets *table = pw_beam_ets_find(beam, identifier);
  if (!table) pw_beam_badarg(beam);
  if (access == PW_BEAM_ACCESS_INFO || table->owner == pw_beam_process_running(beam)) return table;
  if (table->protection == PW_BEAM_ATOM(beam, "private") ||
      (access == PW_BEAM_ACCESS_WRITE && table->protection != PW_BEAM_ATOM(beam, "public")))
    pw_beam_badarg(beam);
  return table;
}

pw_beam_value pw_beam_ets_identifier(const pw_beam_ets *table) {
  return table->is_named ? table->name : table->reference;
}

void pw_beam_ets_bind_name(pw_beam *beam, const pw_beam_ets *table, pw_beam_value reference) {
  pw_beam_system *system = beam->system;
  PW_BEAM_TOUCH(beam, REFERENT, WRITE, table->reference);
  if (!table->is_named) return;
  PW_BEAM_TOUCH(beam, TABLE_NAME, WRITE, table->name);
  system->names.tables = pw_beam_map_put(beam, system->names.tables, table->name, reference);
}

void pw_beam_ets_delete(pw_beam *beam, pw_beam_ets *table) {
  pw_beam_ets_bind_name(beam, table, PW_BEAM_ATOM(beam, "undefined"));
  table->owner = NULL;
  table->fixes = 0;
  pw_beam_ets_clear(table);
}

static bool exists(const void *table) { return ((const pw_beam_ets *)table)->owner; }

void pw_beam_ets_enlist(pw_beam *beam, pw_beam_ets *table) {
  pw_beam_pointers *tables = &beam->system->tables;
  if (tables->count == tables->capacity) pw_beam_pointers_keep(tables, exists);
  pw_beam_pointers_add(beam, tables, table);
}

void pw_beam_ets_transfer(pw_beam *beam, pw_beam_ets *table, pw_beam_process *receiver,
                          pw_beam_value data) {
  assert(table->owner && receiver->state != PW_BEAM_PROCESS_DEAD);
  pw_beam_value giver = table->owner->pid;
  PW_BEAM_TOUCH(beam, REFERENT, WRITE, table->reference);
  table->owner = receiver;
  receiver->owns_tables = true;
  if (data)
    pw_beam_deliver(beam, receiver,
                    PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "ETS-TRANSFER"),
                                  pw_beam_ets_identifier(table), giver, data));
}

void pw_beam_ets_release_tables(pw_beam *beam, pw_beam_process *owner) {
  pw_beam_pointers *tables = &beam->system->tables;
  pw_beam_charge(beam, tables->count);
  for (size_t i = 0; i < tables->count; i++) {
    pw_beam_ets *table = tables->items[i];
    if (table->owner == owner) {
      pw_beam_process *heir =
          pw_beam_is_atom(table->heir) ? NULL : pw_beam_process_find(beam, table->heir);
      if (heir)
        pw_beam_ets_transfer(beam, table, heir, table->heir_data);
      else
        pw_beam_ets_delete(beam, table);
    }
  }
  pw_beam_pointers_keep(tables, exists);
}

/* Built-ins on ETS tables as wholes: their names, owners and options. */
#include "lang/beam/ets/bifs.h"
#include "lang/beam/ets/ownership.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

static const char *const type_names[] = {"set", "ordered_set", "bag", "duplicate_bag"};

static pw_beam_ets *expect_own(pw_beam *beam, pw_beam_value identifier) {
  pw_beam_ets *table = pw_beam_ets_expect(beam, identifier, PW_BEAM_ACCESS_INFO);
  if (table->owner != pw_beam_process_running(beam)) pw_beam_badarg(beam);
  return table;
}

/* ---- Options ---- */

/* False if the option is not about the heir. */
static bool set_heir(pw_beam *beam, pw_beam_ets *table, pw_beam_value option) {
  const pw_beam_value *triple = pw_beam_argument_tuple(beam, option, 3);
  const pw_beam_value *parts = triple ? triple : pw_beam_argument_tuple(beam, option, 2);
  if (!parts || !PW_BEAM_IS_ATOM(beam, parts[0], "heir")) return false;
  table->heir = pw_beam_force(beam, parts[1]);
  table->heir_data = triple ? triple[2] : PW_BEAM_NO_VALUE;
  bool is_valid = pw_beam_kind_of(table->heir) == PW_BEAM_KIND_PID
                      ? triple || beam->release >= 28
                      : !triple && table->heir == PW_BEAM_ATOM(beam, "none");
  if (!is_valid) pw_beam_badarg(beam);
  return true;
}

static bool is_protection(pw_beam *beam, pw_beam_value atom) {
  return pw_beam_words_have("public protected private", pw_beam_atom_text(beam, atom));
}

static void set_flag(pw_beam *beam, pw_beam_ets *table, pw_beam_value flag) {
  for (size_t i = 0; i < PW_COUNT(type_names); i++) {
    if (flag != pw_beam_literal_atom(beam, type_names[i])) continue;
    table->type = (pw_beam_ets_type)i;
    return;
  }
  if (is_protection(beam, flag))
    table->protection = flag;
  else if (flag == PW_BEAM_ATOM(beam, "named_table"))
    table->is_named = true;
  else if (flag == PW_BEAM_ATOM(beam, "compressed"))
    table->tuning = pw_beam_map_put(beam, table->tuning, flag, PW_BEAM_TRUE);
  else
    pw_beam_badarg(beam);
}

static bool is_tuning(pw_beam *beam, pw_beam_value key) {
  return pw_beam_words_have("read_concurrency write_concurrency decentralized_counters compressed",
                            pw_beam_atom_text(beam, key));
}

static void set_option(pw_beam *beam, pw_beam_ets *table, pw_beam_value option) {
  if (pw_beam_is(beam, option, PW_BEAM_KINDS(ATOM))) {
    set_flag(beam, table, pw_beam_force(beam, option));
  } else if (!set_heir(beam, table, option)) {
    const pw_beam_value *pair = pw_beam_list_expect_pair(beam, option);
    pw_beam_value key = pw_beam_argument_atom(beam, pair[0]);
    if (key == PW_BEAM_ATOM(beam, "keypos"))
      table->key_index = (uint32_t)pw_beam_argument_integer(beam, pair[1], 1, INT32_MAX) - 1;
    else if (is_tuning(beam, key))
      table->tuning =
          pw_beam_map_put(beam, table->tuning, key, pw_beam_argument_atom(beam, pair[1]));
    else
      pw_beam_badarg(beam);
  }
}

static void change_option(pw_beam *beam, pw_beam_ets *table, pw_beam_value option) {
  if (set_heir(beam, table, option)) return;
  const pw_beam_value *pair = pw_beam_list_expect_pair(beam, option);
  pw_beam_value protection = pw_beam_argument_atom(beam, pair[1]);
  if (!PW_BEAM_IS_ATOM(beam, pair[0], "protection") || !is_protection(beam, protection))
    pw_beam_badarg(beam);
  table->protection = protection;
}

static pw_beam_value change_options(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = expect_own(beam, arguments[0]);
  pw_beam_value rest = arguments[1], option;
  while (pw_beam_list_next(beam, &rest, &option)) change_option(beam, table, option);
  if (!pw_beam_list_is_end(beam, rest)) change_option(beam, table, rest);
  return PW_BEAM_TRUE;
}

/* ---- Life and death ---- */

static pw_beam_value new_table(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = pw_arena_new(beam->heap, 1, sizeof *table);
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(ATOM))) pw_beam_badarg(beam);
  table->name = arguments[0];
  table->protection = PW_BEAM_ATOM(beam, "protected");
  table->heir = PW_BEAM_ATOM(beam, "none");
  table->tuning = table->positions = pw_beam_empty_map();
  pw_beam_value rest = arguments[1], option;
  while (pw_beam_list_next(beam, &rest, &option)) set_option(beam, table, option);
  pw_beam_list_expect_end(beam, rest);
  if (table->is_named && pw_beam_ets_named(beam, table->name)) pw_beam_badarg(beam);

  pw_beam_referent *referent = pw_beam_referent_new(beam);
  referent->table = table;
  table->reference = referent->reference;
  table->owner = pw_beam_process_running(beam);
  table->owner->owns_tables = true;
  pw_beam_ets_enlist(beam, table);
  pw_beam_ets_bind_name(beam, table, table->reference);
  return pw_beam_ets_identifier(table);
}

static pw_beam_value delete_table(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets_delete(beam, pw_beam_ets_expect(beam, arguments[0], PW_BEAM_ACCESS_WRITE));
  return PW_BEAM_TRUE;
}

static pw_beam_value give_away(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = expect_own(beam, arguments[0]);
  pw_beam_process *receiver = pw_beam_process_find(beam, arguments[1]);
  if (!receiver || receiver == table->owner) pw_beam_badarg(beam);
  pw_beam_ets_transfer(beam, table, receiver, arguments[2]);
  return PW_BEAM_TRUE;
}

static pw_beam_value rename_table(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = pw_beam_ets_expect(beam, arguments[0], PW_BEAM_ACCESS_WRITE);
  pw_beam_value name = pw_beam_argument_atom(beam, arguments[1]);
  if (table->is_named && pw_beam_ets_named(beam, name)) pw_beam_badarg(beam);
  pw_beam_ets_bind_name(beam, table, PW_BEAM_ATOM(beam, "undefined"));
  table->name = name;
  pw_beam_ets_bind_name(beam, table, table->reference);
  return pw_beam_ets_identifier(table);
}

static pw_beam_value fix_table(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_ets *table = pw_beam_ets_expect(beam, arguments[0], PW_BEAM_ACCESS_READ);
  if (pw_beam_argument_boolean(beam, arguments[1]))
    table->fixes++;
  else if (table->fixes)
    table->fixes--;
  return PW_BEAM_TRUE;
}

/* ---- Asking ---- */

static pw_beam_value where_is(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(ATOM))) pw_beam_badarg(beam);
  const pw_beam_ets *table = pw_beam_ets_named(beam, arguments[0]);
  return table ? table->reference : PW_BEAM_ATOM(beam, "undefined");
}

static pw_beam_value list_tables(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  const pw_beam_pointers *tables = &pw_beam_system_of(beam)->tables;
  pw_beam_list_builder all = {0};
  PW_BEAM_TOUCH(beam, REFERENT, READ, PW_BEAM_NO_VALUE);
  for (size_t i = 0; i < tables->count; i++) {
    const pw_beam_ets *table = tables->items[i];
    if (table->owner) pw_beam_list_add(beam->heap, &all, pw_beam_ets_identifier(table));
  }
  return pw_beam_list_finish(&all, PW_BEAM_NIL);
}

static pw_beam_value item(pw_beam *beam, const pw_beam_ets *table, pw_beam_value key) {
  if (key == PW_BEAM_ATOM(beam, "size")) return pw_beam_small((int64_t)table->size);
  if (key == PW_BEAM_ATOM(beam, "id")) return table->reference;
  if (key == PW_BEAM_ATOM(beam, "name")) return table->name;
  if (key == PW_BEAM_ATOM(beam, "named_table")) return pw_beam_boolean(table->is_named);
  if (key == PW_BEAM_ATOM(beam, "owner")) return table->owner->pid;
  if (key == PW_BEAM_ATOM(beam, "heir")) return table->heir;
  if (key == PW_BEAM_ATOM(beam, "protection")) return table->protection;
  if (key == PW_BEAM_ATOM(beam, "type")) return pw_beam_literal_atom(beam, type_names[table->type]);
  if (key == PW_BEAM_ATOM(beam, "keypos")) return pw_beam_small(table->key_index + 1);
  if (key == PW_BEAM_ATOM(beam, "node")) return PW_BEAM_ATOM(beam, "nonode@nohost");
  if (key == PW_BEAM_ATOM(beam, "fixed")) return pw_beam_boolean(table->fixes);
  /* In words, as for small objects. */
  if (key == PW_BEAM_ATOM(beam, "memory")) return pw_beam_small(305 + 7 * (int64_t)table->size);
  if (pw_beam_words_have("safe_fixed* stats binary", pw_beam_atom_text(beam, key)))
    pw_beam_refuse(beam, "the inside of a table");
  if (!is_tuning(beam, key)) pw_beam_badarg(beam);
  pw_beam_value set = pw_beam_map_get_atom(table->tuning, key);
  return set ? set : PW_BEAM_FALSE;
}

static pw_beam_value chosen_info(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_ets *table = pw_beam_ets_find(beam, arguments[0]);
  return table ? item(beam, table, pw_beam_argument_atom(beam, arguments[1]))
               : PW_BEAM_ATOM(beam, "undefined");
}

static pw_beam_value all_info(pw_beam *beam, const pw_beam_value *arguments) {
  static const char *const keys[] = {"id",
                                     "decentralized_counters",
                                     "read_concurrency",
                                     "write_concurrency",
                                     "compressed",
                                     "memory",
                                     "owner",
                                     "heir",
                                     "name",
                                     "size",
                                     "node",
                                     "named_table",
                                     "type",
                                     "keypos",
                                     "protection"};
  const pw_beam_ets *table = pw_beam_ets_find(beam, arguments[0]);
  if (!table) return PW_BEAM_ATOM(beam, "undefined");
  pw_beam_list_builder items = {0};
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    pw_beam_value key = pw_beam_literal_atom(beam, keys[i]);
    pw_beam_list_add(beam->heap, &items, PW_BEAM_TUPLE(beam->heap, key, item(beam, table, key)));
  }
  return pw_beam_list_finish(&items, PW_BEAM_NIL);
}

const pw_beam_bif pw_beam_bifs_ets_tables[] = {
    {"ets", "new", 2, new_table},
    {"ets", "delete", 1, delete_table},
    {"ets", "rename", 2, rename_table},
    {"ets", "setopts", 2, change_options},
    {"ets", "give_away", 3, give_away},
    {"ets", "safe_fixtable", 2, fix_table},
    {"ets", "whereis", 1, where_is},
    {"ets", "all", 0, list_tables},
    {"ets", "info", 1, all_info},
    {"ets", "info", 2, chosen_info},
    {0},
};

/* Built-ins on ETS tables as wholes: their names, owners and options. */
#include "lang/beam/system/ets.h"

static const char *const type_names[] = {"set", "ordered_set", "bag", "duplicate_bag"};

/* A name that has been given up stays in the map, with the value `undefined`. */
static pw_ets *named_table(pw_beam *beam, pw_value name) {
  pw_beam_system *system = pw_system_of(beam);
  pw_value reference = pw_beam_map_find(beam, system->table_names, name);
  if (reference)
    return pw_value_is_atom(reference) ? NULL : pw_referent_find(beam, reference)->table;
  name = pw_beam_peek(name);
  if (!pw_value_is_atom(name)) return NULL;
  if (pw_words_have("ac_tab code_server code_names elixir_config elixir_modules global_locks "
                    "global_names global_pid_names inet_db inet_cache inet_hosts_* logger "
                    "Elixir.Mix.State",
                    pw_atom_text(beam, name)))
    pw_system_refuse(beam, pw_arena_format(beam->heap, "the table %s", pw_atom_text(beam, name)));
  system->missed_name = name;
  return NULL;
}

pw_ets *pw_ets_find(pw_beam *beam, pw_value identifier) {
  pw_ets *table = pw_beam_is(beam, identifier, PW_KINDS(ATOM))
                      ? named_table(beam, identifier)
                      : pw_referent_find(beam, identifier)->table;
  return table && table->owner ? table : NULL;
}

pw_ets *pw_ets_expect(pw_beam *beam, pw_value identifier, pw_access access) {
  pw_ets *table = pw_ets_find(beam, identifier);
  if (!table) pw_beam_badarg(beam);
  if (access == PW_ACCESS_INFO || table->owner == pw_actor_running(beam)) return table;
  if (table->protection == PW_ATOM(beam, "private") ||
      (access == PW_ACCESS_WRITE && table->protection != PW_ATOM(beam, "public")))
    pw_beam_badarg(beam);
  return table;
}

static pw_ets *expect_own(pw_beam *beam, pw_value identifier) {
  pw_ets *table = pw_ets_expect(beam, identifier, PW_ACCESS_INFO);
  if (table->owner != pw_actor_running(beam)) pw_beam_badarg(beam);
  return table;
}

static pw_value identifier_of(const pw_ets *table) {
  return table->is_named ? table->name : table->reference;
}

static void bind_name(pw_beam *beam, const pw_ets *table, pw_value reference) {
  pw_beam_system *system = beam->system;
  if (table->is_named)
    system->table_names = pw_beam_map_put(beam, system->table_names, table->name, reference);
}

/* ---- Options ---- */

/* False if the option is not about the heir. */
static bool set_heir(pw_beam *beam, pw_ets *table, pw_value option) {
  const pw_value *triple = pw_argument_tuple(beam, option, 3);
  const pw_value *parts = triple ? triple : pw_argument_tuple(beam, option, 2);
  if (!parts || !PW_IS(beam, parts[0], "heir")) return false;
  table->heir = pw_beam_force(beam, parts[1]);
  table->heir_data = triple ? triple[2] : PW_NO_VALUE;
  bool is_valid = pw_value_kind(table->heir) == PW_KIND_PID
                      ? triple || beam->release >= 28
                      : !triple && table->heir == PW_ATOM(beam, "none");
  if (!is_valid) pw_beam_badarg(beam);
  return true;
}

static bool is_protection(pw_beam *beam, pw_value atom) {
  return pw_words_have("public protected private", pw_atom_text(beam, atom));
}

static void set_flag(pw_beam *beam, pw_ets *table, pw_value flag) {
  for (size_t i = 0; i < PW_COUNT(type_names); i++) {
    if (flag != pw_beam_literal_atom(beam, type_names[i])) continue;
    table->type = (pw_ets_type)i;
    return;
  }
  if (is_protection(beam, flag))
    table->protection = flag;
  else if (flag == PW_ATOM(beam, "named_table"))
    table->is_named = true;
  else if (flag == PW_ATOM(beam, "compressed"))
    table->tuning = pw_beam_map_put(beam, table->tuning, flag, PW_ATOM_TRUE);
  else
    pw_beam_badarg(beam);
}

static bool is_tuning(pw_beam *beam, pw_value key) {
  return pw_words_have("read_concurrency write_concurrency decentralized_counters compressed",
                       pw_atom_text(beam, key));
}

static void set_option(pw_beam *beam, pw_ets *table, pw_value option) {
  if (pw_beam_is(beam, option, PW_KINDS(ATOM))) {
    set_flag(beam, table, pw_beam_force(beam, option));
  } else if (!set_heir(beam, table, option)) {
    const pw_value *pair = pw_list_expect_pair(beam, option);
    pw_value key = pw_argument_atom(beam, pair[0]);
    if (key == PW_ATOM(beam, "keypos"))
      table->key_index = (uint32_t)pw_argument_integer(beam, pair[1], 1, INT32_MAX) - 1;
    else if (is_tuning(beam, key))
      table->tuning = pw_beam_map_put(beam, table->tuning, key, pw_argument_atom(beam, pair[1]));
    else
      pw_beam_badarg(beam);
  }
}

static void change_option(pw_beam *beam, pw_ets *table, pw_value option) {
  if (set_heir(beam, table, option)) return;
  const pw_value *pair = pw_list_expect_pair(beam, option);
  pw_value protection = pw_argument_atom(beam, pair[1]);
  if (!PW_IS(beam, pair[0], "protection") || !is_protection(beam, protection)) pw_beam_badarg(beam);
  table->protection = protection;
}

static pw_value change_options(pw_beam *beam, const pw_value *arguments) {
  pw_ets *table = expect_own(beam, arguments[0]);
  pw_value rest = arguments[1], option;
  while (pw_list_next(beam, &rest, &option)) change_option(beam, table, option);
  if (!pw_list_is_end(beam, rest)) change_option(beam, table, rest);
  return PW_ATOM_TRUE;
}

/* ---- Life and death ---- */

static pw_value new_table(pw_beam *beam, const pw_value *arguments) {
  pw_ets *table = pw_arena_new(beam->heap, 1, sizeof *table);
  if (!pw_beam_is(beam, arguments[0], PW_KINDS(ATOM))) pw_beam_badarg(beam);
  table->name = arguments[0];
  table->protection = PW_ATOM(beam, "protected");
  table->heir = PW_ATOM(beam, "none");
  table->tuning = table->positions = pw_value_empty_map();
  pw_value rest = arguments[1], option;
  while (pw_list_next(beam, &rest, &option)) set_option(beam, table, option);
  pw_list_expect_end(beam, rest);
  if (table->is_named && named_table(beam, table->name)) pw_beam_badarg(beam);

  pw_referent *referent = pw_referent_new(beam);
  referent->table = table;
  table->reference = referent->reference;
  table->owner = pw_actor_running(beam);
  table->owner->owns_tables = true;
  pw_pointers_add(beam, &beam->system->tables, table);
  bind_name(beam, table, table->reference);
  return identifier_of(table);
}

static void destroy(pw_beam *beam, pw_ets *table) {
  bind_name(beam, table, PW_ATOM(beam, "undefined"));
  table->owner = NULL;
}

static pw_value delete_table(pw_beam *beam, const pw_value *arguments) {
  destroy(beam, pw_ets_expect(beam, arguments[0], PW_ACCESS_WRITE));
  return PW_ATOM_TRUE;
}

static void transfer(pw_beam *beam, pw_ets *table, pw_actor *receiver, pw_value data) {
  pw_value giver = table->owner->pid;
  table->owner = receiver;
  receiver->owns_tables = true;
  if (data)
    pw_actor_deliver(
        beam, receiver,
        PW_TUPLE(beam->heap, PW_ATOM(beam, "ETS-TRANSFER"), identifier_of(table), giver, data));
}

static pw_value give_away(pw_beam *beam, const pw_value *arguments) {
  pw_ets *table = expect_own(beam, arguments[0]);
  pw_actor *receiver = pw_actor_find(beam, arguments[1]);
  if (!receiver || receiver == table->owner) pw_beam_badarg(beam);
  transfer(beam, table, receiver, arguments[2]);
  return PW_ATOM_TRUE;
}

void pw_ets_bequeath(pw_beam *beam, pw_actor *owner) {
  pw_pointers *tables = &beam->system->tables;
  size_t kept = 0;
  pw_beam_charge(beam, tables->count);
  for (size_t i = 0; i < tables->count; i++) {
    pw_ets *table = tables->items[i];
    if (table->owner == owner) {
      pw_actor *heir = pw_value_is_atom(table->heir) ? NULL : pw_actor_find(beam, table->heir);
      if (heir)
        transfer(beam, table, heir, table->heir_data);
      else
        destroy(beam, table);
    }
    if (table->owner) tables->items[kept++] = table;
  }
  tables->count = kept;
}

static pw_value rename_table(pw_beam *beam, const pw_value *arguments) {
  pw_ets *table = pw_ets_expect(beam, arguments[0], PW_ACCESS_WRITE);
  pw_value name = pw_argument_atom(beam, arguments[1]);
  if (table->is_named && named_table(beam, name)) pw_beam_badarg(beam);
  bind_name(beam, table, PW_ATOM(beam, "undefined"));
  table->name = name;
  bind_name(beam, table, table->reference);
  return identifier_of(table);
}

static pw_value fix_table(pw_beam *beam, const pw_value *arguments) {
  pw_ets *table = pw_ets_expect(beam, arguments[0], PW_ACCESS_READ);
  if (pw_argument_boolean(beam, arguments[1]))
    table->fixes++;
  else if (table->fixes)
    table->fixes--;
  return PW_ATOM_TRUE;
}

/* ---- Asking ---- */

static pw_value where_is(pw_beam *beam, const pw_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_KINDS(ATOM))) pw_beam_badarg(beam);
  const pw_ets *table = named_table(beam, arguments[0]);
  return table ? table->reference : PW_ATOM(beam, "undefined");
}

static pw_value list_tables(pw_beam *beam, const pw_value *arguments) {
  (void)arguments;
  const pw_pointers *tables = &pw_system_of(beam)->tables;
  pw_list_builder all = {0};
  for (size_t i = 0; i < tables->count; i++) {
    const pw_ets *table = tables->items[i];
    if (table->owner) pw_list_add(beam, &all, identifier_of(table));
  }
  return pw_list_finish(&all, PW_NIL);
}

static pw_value item(pw_beam *beam, const pw_ets *table, pw_value key) {
  if (key == PW_ATOM(beam, "size")) return pw_value_small((int64_t)table->size);
  if (key == PW_ATOM(beam, "id")) return table->reference;
  if (key == PW_ATOM(beam, "name")) return table->name;
  if (key == PW_ATOM(beam, "named_table")) return pw_value_boolean(table->is_named);
  if (key == PW_ATOM(beam, "owner")) return table->owner->pid;
  if (key == PW_ATOM(beam, "heir")) return table->heir;
  if (key == PW_ATOM(beam, "protection")) return table->protection;
  if (key == PW_ATOM(beam, "type")) return pw_beam_literal_atom(beam, type_names[table->type]);
  if (key == PW_ATOM(beam, "keypos")) return pw_value_small(table->key_index + 1);
  if (key == PW_ATOM(beam, "node")) return PW_ATOM(beam, "nonode@nohost");
  if (key == PW_ATOM(beam, "fixed")) return pw_value_boolean(table->fixes);
  /* In words, as for small objects. */
  if (key == PW_ATOM(beam, "memory")) return pw_value_small(305 + 7 * (int64_t)table->size);
  if (pw_words_have("safe_fixed* stats binary", pw_atom_text(beam, key)))
    pw_system_refuse(beam, "the inside of a table");
  if (!is_tuning(beam, key)) pw_beam_badarg(beam);
  pw_value set = pw_value_map_field(table->tuning, key);
  return set ? set : PW_ATOM_FALSE;
}

static pw_value chosen_info(pw_beam *beam, const pw_value *arguments) {
  const pw_ets *table = pw_ets_find(beam, arguments[0]);
  return table ? item(beam, table, pw_argument_atom(beam, arguments[1]))
               : PW_ATOM(beam, "undefined");
}

static pw_value all_info(pw_beam *beam, const pw_value *arguments) {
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
  const pw_ets *table = pw_ets_find(beam, arguments[0]);
  if (!table) return PW_ATOM(beam, "undefined");
  pw_list_builder items = {0};
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    pw_value key = pw_beam_literal_atom(beam, keys[i]);
    pw_list_add(beam, &items, PW_TUPLE(beam->heap, key, item(beam, table, key)));
  }
  return pw_list_finish(&items, PW_NIL);
}

const pw_bif pw_bifs_ets_tables[] = {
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

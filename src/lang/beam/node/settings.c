/* What a node holds for all of its processes: the application environment, the variables of the
 * operating system, Elixir's configuration and persistent terms. Each starts as the helper has it,
 * and a change lasts for one path. */
#include "base/utf8.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/node/bifs.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

static void store(pw_beam *beam, pw_beam_value *map, pw_beam_value key, pw_beam_value value) {
  *map = pw_beam_map_put(beam, *map, key, value);
}

/* Whether a default is one that only says that nothing was found. */
static bool is_blank(pw_beam *beam, pw_beam_value value) {
  return value == PW_BEAM_NIL || value == PW_BEAM_ATOM(beam, "nil") ||
         value == PW_BEAM_ATOM(beam, "undefined");
}

/* ---- The application environment ---- */

/* From an application and a key. */
static pw_beam_value setting_name(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_new_tuple(beam->heap, arguments, 2);
}

/* OTP and Elixir have a default for each of their own settings. */
static void miss_setting(pw_beam *beam, const pw_beam_value *arguments) {
  if (pw_beam_is_atom(arguments[0]) && !pw_beam_words_have("kernel stdlib elixir logger ex_unit",
                                                           pw_beam_atom_text(beam, arguments[0])))
    pw_beam_miss_record(beam, PW_BEAM_MISS_SETTING, setting_name(beam, arguments));
}

/* The map of an application's settings. */
static pw_beam_value settings_of(pw_beam *beam, pw_beam_value application) {
  pw_beam_system *system = pw_beam_system_of(beam);
  pw_beam_value settings = pw_beam_map_find(beam, system->settings.applications, application);
  if (settings) return settings;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_SETTINGS);
  settings = pw_beam_empty_map();
  PW_BEAM_EACH (entry, beam->helper ? pw_beam_helper_environment(beam->helper) : PW_BEAM_NIL) {
    if (!pw_beam_compare_exact(beam, application, pw_beam_element(entry->head, 0))) continue;
    PW_BEAM_EACH (pair, pw_beam_element(entry->head, 1))
      store(beam, &settings, pw_beam_element(pair->head, 0), pw_beam_element(pair->head, 1));
    break;
  }
  store(beam, &system->settings.applications, application, settings);
  return settings;
}

static pw_beam_value get_setting(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = pw_beam_map_find(beam, settings_of(beam, arguments[0]), arguments[1]);
  if (!value) miss_setting(beam, arguments);
  return value ? PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "ok"), value)
               : PW_BEAM_ATOM(beam, "undefined");
}

static pw_beam_value get_setting_or(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = pw_beam_map_find(beam, settings_of(beam, arguments[0]), arguments[1]);
  if (!value && is_blank(beam, arguments[2])) miss_setting(beam, arguments);
  return value ? value : arguments[2];
}

static pw_beam_value get_settings(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_list_pairs(beam, settings_of(beam, arguments[0]));
}

static pw_beam_value put_setting(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value settings = settings_of(beam, arguments[0]);
  store(beam, &settings, arguments[1], arguments[2]);
  pw_beam_miss_forget(beam, PW_BEAM_MISS_SETTING, setting_name(beam, arguments));
  store(beam, &beam->system->settings.applications, arguments[0], settings);
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value put_settings(pw_beam *beam, const pw_beam_value *arguments) {
  for (pw_beam_value rest = arguments[0], element; pw_beam_list_next(beam, &rest, &element);) {
    const pw_beam_value *application = pw_beam_list_expect_pair(beam, element);
    for (pw_beam_value pairs = application[1]; pw_beam_list_next(beam, &pairs, &element);) {
      const pw_beam_value *pair = pw_beam_list_expect_pair(beam, element);
      put_setting(beam, (pw_beam_value[]){application[0], pair[0], pair[1]});
    }
  }
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value remove_setting(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value settings = pw_beam_map_remove(beam, settings_of(beam, arguments[0]), arguments[1]);
  pw_beam_miss_excuse(beam, PW_BEAM_MISS_SETTING, setting_name(beam, arguments));
  store(beam, &beam->system->settings.applications, arguments[0], settings);
  return PW_BEAM_ATOM(beam, "ok");
}

/* Without a start-up no application's processes are started. See start/missing.h for the calls that
 * then miss them. */
static pw_beam_value start_applications(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_NO_APPLICATIONS);
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "ok"), PW_BEAM_NIL);
}

static pw_beam_value start_application(pw_beam *beam, const pw_beam_value *arguments) {
  start_applications(beam, arguments);
  return PW_BEAM_ATOM(beam, "ok");
}

/* For a function whose first argument is an application. */
static pw_beam_value ask_about_application(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_INSTALLATION);
  pw_beam_value answer =
      pw_beam_call_on_helper(beam, pw_beam_vm_of(beam)->builtin->name, arguments);
  if (answer == PW_BEAM_ATOM(beam, "undefined") ||
      (pw_beam_is_tuple_of(answer, 2) && pw_beam_element(answer, 0) == PW_BEAM_ATOM(beam, "error")))
    pw_beam_miss_record(beam, PW_BEAM_MISS_APPLICATION, arguments[0]);
  return answer;
}

/* ---- Variables of the operating system ---- */

static pw_beam_value expect_string(pw_beam *beam, pw_beam_value value) {
  for (pw_beam_value rest = value, code; !pw_beam_list_is_end(beam, rest);)
    if (!pw_beam_list_next(beam, &rest, &code) ||
        !pw_beam_branch(
            beam, pw_beam_number_within(beam, pw_beam_expect(beam, code, PW_BEAM_KINDS(INTEGER)), 1,
                                        PW_UTF8_LAST_CODE)))
      pw_beam_badarg(beam);
  return value;
}

static pw_beam_value get_variable(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value =
      pw_beam_map_find(beam, pw_beam_system_of(beam)->settings.variables, arguments[0]);
  if (!value) pw_beam_rely_on(beam, PW_BEAM_ASSUME_VARIABLES);
  return value ? value : PW_BEAM_ON_HELPER(beam, "os", "getenv", arguments[0]);
}

static pw_beam_value set_variable(pw_beam *beam, pw_beam_value name, pw_beam_value value) {
  PW_BEAM_ON_HELPER(beam, "os", "getenv", name); /* which raises if no variable can have the name */
  store(beam, &pw_beam_system_of(beam)->settings.variables, name, value);
  return PW_BEAM_TRUE;
}

static pw_beam_value put_variable(pw_beam *beam, const pw_beam_value *arguments) {
  return set_variable(beam, arguments[0], expect_string(beam, arguments[1]));
}

static pw_beam_value remove_variable(pw_beam *beam, const pw_beam_value *arguments) {
  return set_variable(beam, arguments[0], PW_BEAM_FALSE);
}

static pw_beam_value get_variables(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_VARIABLES);
  pw_beam_value all = pw_beam_empty_map();
  pw_beam_mfa function = {PW_BEAM_ATOM(beam, "os"), PW_BEAM_ATOM(beam, "env"), 0};
  PW_BEAM_EACH (pair, pw_beam_call_on_helper(beam, function, arguments))
    store(beam, &all, pw_beam_element(pair->head, 0), pw_beam_element(pair->head, 1));
  pw_beam_columns changed =
      pw_beam_map_columns(beam->heap, pw_beam_system_of(beam)->settings.variables);
  for (size_t i = 0; i < changed.count; i++)
    all = changed.values[i] == PW_BEAM_FALSE
              ? pw_beam_map_remove(beam, all, changed.keys[i])
              : pw_beam_map_put(beam, all, changed.keys[i], changed.values[i]);
  return pw_beam_list_pairs(beam, all);
}

/* ---- Elixir's configuration, which holds the default ports of URI schemes ---- */

static pw_beam_value elixir_settings(pw_beam *beam) {
  pw_beam_system *system = pw_beam_system_of(beam);
  if (system->settings.elixir) return system->settings.elixir;
  pw_beam_value settings = pw_beam_empty_map();
  PW_BEAM_EACH (row,
                PW_BEAM_ON_HELPER(beam, "ets", "tab2list", PW_BEAM_ATOM(beam, "elixir_config")))
    store(beam, &settings, pw_beam_element(row->head, 0), pw_beam_element(row->head, 1));
  return system->settings.elixir = settings;
}

static pw_beam_value get_elixir_setting_or(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = pw_beam_map_find(beam, elixir_settings(beam), arguments[0]);
  return value ? value : arguments[1];
}

static pw_beam_value get_elixir_setting(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = pw_beam_map_find(beam, elixir_settings(beam), arguments[0]);
  if (!value) pw_beam_badarg(beam);
  return value;
}

static pw_beam_value put_elixir_setting(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value settings = pw_beam_map_put(beam, elixir_settings(beam), arguments[0], arguments[1]);
  beam->system->settings.elixir = settings;
  return PW_BEAM_ATOM(beam, "ok");
}

/* ---- Persistent terms ---- */

/* Whether OTP or Elixir stores this key as it starts. */
static bool is_runtime_key(pw_beam *beam, pw_beam_value key) {
  pw_beam_value owner = key;
  if (pw_beam_is_boxed(key, PW_BEAM_KIND_TUPLE) && pw_beam_as_tuple(key)->box.size)
    owner = pw_beam_element(key, 0);
  return pw_beam_is_atom(owner) &&
         pw_beam_words_have("elixir_config erl_features logger_config code_server",
                            pw_beam_atom_text(beam, owner));
}

/* An on_load function runs on the helper, and its module then finds what it stored there. */
static pw_beam_value find_loaded_term(pw_beam *beam, pw_beam_value module, pw_beam_value key) {
  pw_beam_value left = PW_BEAM_ON_HELPER(beam, "pathwise_on_load", "left", module);
  PW_BEAM_EACH (term, pw_beam_element(left, 1))
    if (pw_beam_compare_exact(beam, key, pw_beam_element(term->head, 0)))
      return pw_beam_seed_realize(beam->heap, beam->atoms, pw_beam_element(term->head, 1));
  if (pw_beam_element(left, 0) != PW_BEAM_TRUE)
    pw_beam_refuse(beam, "an on_load function that could not be run");
  return PW_BEAM_NO_VALUE;
}

static pw_beam_value find_term(pw_beam *beam, pw_beam_value key) {
  pw_beam_value value =
      pw_beam_map_find(beam, pw_beam_system_of(beam)->settings.persistent_terms, key);
  const pw_beam_module *caller = pw_beam_calling_module(beam);
  if (!value && caller && caller->has_on_load) value = find_loaded_term(beam, caller->name, key);
  bool has_start_up = pw_beam_vm_of(beam)->snapshot || beam->system->tree.is_starting;
  if (!value && caller && caller->is_users && !has_start_up)
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_PERSISTENT_TERMS);
  if (value || !is_runtime_key(beam, key)) return value;
  pw_beam_value absent = PW_BEAM_ATOM(beam, "$absent");
  value = PW_BEAM_ON_HELPER(beam, "persistent_term", "get", key, absent);
  return value == absent ? PW_BEAM_NO_VALUE : value;
}

static pw_beam_value get_term(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = find_term(beam, arguments[0]);
  if (value) return value;
  pw_beam_miss_record(beam, PW_BEAM_MISS_TERM, arguments[0]);
  pw_beam_badarg(beam);
}

static pw_beam_value get_term_or(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value = find_term(beam, arguments[0]);
  if (!value && is_blank(beam, arguments[1]) && !pw_beam_is_inspecting(beam))
    pw_beam_miss_record(beam, PW_BEAM_MISS_TERM, arguments[0]);
  return value ? value : arguments[1];
}

static pw_beam_value get_terms(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return pw_beam_list_pairs(beam, pw_beam_system_of(beam)->settings.persistent_terms);
}

static pw_beam_value put_term(pw_beam *beam, const pw_beam_value *arguments) {
  store(beam, &pw_beam_system_of(beam)->settings.persistent_terms, arguments[0], arguments[1]);
  pw_beam_miss_forget(beam, PW_BEAM_MISS_TERM, arguments[0]);
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value put_new_term(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value old = find_term(beam, arguments[0]);
  if (old && !pw_beam_compare_exact(beam, old, arguments[1])) pw_beam_badarg(beam);
  return put_term(beam, arguments);
}

static pw_beam_value erase_term(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value *terms = &pw_beam_system_of(beam)->settings.persistent_terms;
  if (!pw_beam_map_find(beam, *terms, arguments[0])) return PW_BEAM_FALSE;
  *terms = pw_beam_map_remove(beam, *terms, arguments[0]);
  pw_beam_miss_excuse(beam, PW_BEAM_MISS_TERM, arguments[0]);
  return PW_BEAM_TRUE;
}

const pw_beam_bif pw_beam_bifs_settings[] = {
    {"application", "get_env", 2, get_setting},
    {"application", "get_env", 3, get_setting_or},
    {"application", "get_all_env", 1, get_settings},
    {"application", "set_env", 1, put_settings},
    {"application", "set_env", 2, put_settings},
    {"application", "set_env", 3, put_setting},
    {"application", "set_env", 4, put_setting},
    {"application", "unset_env", 2, remove_setting},
    {"application", "unset_env", 3, remove_setting},
    {"application", "ensure_all_started", 1, start_applications},
    {"application", "ensure_all_started", 2, start_applications},
    {"application", "ensure_all_started", 3, start_applications},
    {"application", "ensure_started", 1, start_application},
    {"application", "ensure_started", 2, start_application},
    {"application", "start", 1, start_application},
    {"application", "start", 2, start_application},
    {"application", "get_key", 2, ask_about_application},
    {"application", "get_all_key", 1, ask_about_application},
    {"code", "lib_dir", 1, ask_about_application},
    {"code", "priv_dir", 1, ask_about_application},
    {"os", "getenv", 1, get_variable},
    {"os", "putenv", 2, put_variable},
    {"os", "unsetenv", 1, remove_variable},
    {"os", "env", 0, get_variables},
    {"elixir_config", "get", 1, get_elixir_setting},
    {"elixir_config", "get", 2, get_elixir_setting_or},
    {"elixir_config", "put", 2, put_elixir_setting},
    {"persistent_term", "get", 0, get_terms},
    {"persistent_term", "get", 1, get_term},
    {"persistent_term", "get", 2, get_term_or},
    {"persistent_term", "put", 2, put_term},
    {"persistent_term", "put_new", 2, put_new_term},
    {"persistent_term", "erase", 1, erase_term},
    {0},
};

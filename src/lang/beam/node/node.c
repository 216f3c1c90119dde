/* Built-ins about the node, which is alone and has all of its code loaded. */
#include "lang/beam/code/module.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/node/bifs.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/registry.h"
#include "lang/beam/process/send.h"
#include "lang/beam/process/system.h"
#include "lang/beam/scheduler/switch.h"
#include "lang/beam/value/list.h"

#include <inttypes.h>

static pw_beam_value own_node(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return PW_BEAM_ATOM(beam, "nonode@nohost");
}

static pw_beam_value node_of(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0],
                  PW_BEAM_KINDS(PID) | PW_BEAM_KINDS(PORT) | PW_BEAM_KINDS(REFERENCE)))
    pw_beam_badarg(beam);
  return own_node(beam, arguments);
}

static pw_beam_value unique_integer(pw_beam *beam, const pw_beam_value *arguments) {
  (void)arguments;
  return pw_beam_small(PW_BEAM_SMALL_MIN / 2 + ++pw_beam_system_of(beam)->unique);
}

static pw_beam_value unique_integer_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  bool is_positive = false;
  pw_beam_map_entry option;
  for (pw_beam_value rest = arguments[0]; pw_beam_argument_option(beam, &rest, &option);) {
    if (option.key == PW_BEAM_ATOM(beam, "positive"))
      is_positive = true;
    else if (option.key == PW_BEAM_ATOM(beam, "monotonic"))
      PW_BEAM_TOUCH(beam, NODE, WRITE, option.key);
    else
      pw_beam_badarg(beam);
  }
  return is_positive ? pw_beam_small(++pw_beam_system_of(beam)->unique)
                     : unique_integer(beam, arguments);
}

/* A replayed path must see the same bytes. */
static pw_beam_value random_bytes(pw_beam *beam, const pw_beam_value *arguments) {
  size_t size = (size_t)pw_beam_argument_integer(beam, arguments[0], 0, INT32_MAX);
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_RANDOM_NUMBERS);
  pw_beam_reserve(beam, 2 * size);
  pw_beam_charge(beam, size);
  uint8_t *bytes = pw_arena_new(beam->heap, size + 1, 1);
  uint64_t seed = pw_hash_mix(1, (uint64_t)++pw_beam_system_of(beam)->unique);
  for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(pw_hash_mix(seed, i) >> 24);
  return pw_beam_new_bits(beam->heap, bytes, 8 * size);
}

/* ---- Pids and references as text ---- */

static pw_beam_value handle_text(pw_beam *beam, pw_beam_value handle, pw_beam_kind kind,
                                 const char *before, const char *after) {
  uint64_t number = pw_beam_handle_number(pw_beam_expect(beam, handle, 1U << kind));
  return pw_beam_list_of_string(
      beam->heap, pw_arena_format(beam->heap, "%s%" PRIu64 "%s", before, number, after));
}

static pw_beam_value pid_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  return handle_text(beam, arguments[0], PW_BEAM_KIND_PID, "<0.", ".0>");
}

static pw_beam_value reference_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  return handle_text(beam, arguments[0], PW_BEAM_KIND_REFERENCE, "#Ref<0.0.0.", ">");
}

static pw_beam_value port_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  return handle_text(beam, arguments[0], PW_BEAM_KIND_PORT, "#Port<0.", ">");
}

static pw_beam_value list_to_pid(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value rest = pw_beam_concretize_value(beam, arguments[0], "erlang:list_to_pid/1"), code;
  const char *expected = "<..>";
  uint64_t fields[4] = {0};
  for (size_t digits = 1, field = 0; pw_beam_list_next(beam, &rest, &code);) {
    int64_t character = pw_beam_argument_integer(beam, code, 1, UINT8_MAX);
    if (character == expected[field] && digits) {
      field++;
      digits = 0;
    } else if (character >= '0' && character <= '9' && field % 4 && digits++ < 10) {
      fields[field] = 10 * fields[field] + (uint64_t)(character - '0');
    } else {
      break;
    }
    if (field == 4 && rest == PW_BEAM_NIL && !fields[1])
      return pw_beam_handle(PW_BEAM_KIND_PID, fields[2]);
  }
  pw_beam_badarg(beam);
}

/* ---- Code ---- */

static const pw_beam_module *named_module(pw_beam *beam, pw_beam_value name) {
  if (!pw_beam_is(beam, name, PW_BEAM_KINDS(ATOM)))
    pw_beam_error(beam, PW_BEAM_ATOM(beam, "function_clause"));
  return pw_beam_find_module(beam, pw_beam_force(beam, name));
}

static pw_beam_value ensure_loaded(pw_beam *beam, const pw_beam_value *arguments) {
  return named_module(beam, arguments[0])
             ? PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "module"), arguments[0])
             : PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "error"), PW_BEAM_ATOM(beam, "nofile"));
}

static pw_beam_value ensure_all_loaded(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_list_builder missing = {0};
  for (pw_beam_value rest = arguments[0], name; pw_beam_list_next(beam, &rest, &name);)
    if (!named_module(beam, name))
      pw_beam_list_add(beam->heap, &missing,
                       PW_BEAM_TUPLE(beam->heap, name, PW_BEAM_ATOM(beam, "nofile")));
  if (!missing.first) return PW_BEAM_ATOM(beam, "ok");
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "error"),
                       pw_beam_list_finish(&missing, PW_BEAM_NIL));
}

static pw_beam_value is_loaded(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_module *module = named_module(beam, arguments[0]);
  if (!module) return PW_BEAM_FALSE;
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "file"),
                       pw_beam_list_of_string(beam->heap, module->file));
}

/* Building a log message may fail, so the user's are built if the real logger's level allows them.
 * Those of libraries never are. */
static pw_beam_value allow_logging(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_module *module = named_module(beam, arguments[1]);
  if (module && module->is_users)
    return PW_BEAM_ON_HELPER(beam, "logger", "allow", arguments[0], arguments[1]);
  /* A real crash report takes long enough for other processes to run before the exit signal. */
  pw_beam_yield(beam);
  return PW_BEAM_FALSE;
}

/* ---- Global names, which on one node are names of any type ---- */

static pw_beam_value find_global(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value pid = pw_beam_map_find(beam, pw_beam_system_of(beam)->names.global, arguments[0]);
  if (!pid) pw_beam_miss_record(beam, PW_BEAM_MISS_GLOBAL, arguments[0]);
  return pid && pw_beam_process_find(beam, pid) ? pid : PW_BEAM_ATOM(beam, "undefined");
}

static pw_beam_value replace_global(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_system *system = pw_beam_system_of(beam);
  if (!pw_beam_is(beam, arguments[1], PW_BEAM_KINDS(PID)))
    pw_beam_error(beam, PW_BEAM_ATOM(beam, "function_clause"));
  system->names.global =
      pw_beam_map_put(beam, system->names.global, arguments[0], pw_beam_force(beam, arguments[1]));
  pw_beam_miss_forget(beam, PW_BEAM_MISS_GLOBAL, arguments[0]);
  return PW_BEAM_ATOM(beam, "yes");
}

static pw_beam_value register_global(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_is_atom(find_global(beam, arguments)) ? replace_global(beam, arguments)
                                                       : PW_BEAM_ATOM(beam, "no");
}

static pw_beam_value unregister_global(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_system *system = pw_beam_system_of(beam);
  system->names.global = pw_beam_map_remove(beam, system->names.global, arguments[0]);
  pw_beam_miss_excuse(beam, PW_BEAM_MISS_GLOBAL, arguments[0]);
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value send_global(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value pid = find_global(beam, arguments);
  if (pw_beam_is_atom(pid)) {
    pw_beam_value call = PW_BEAM_TUPLE(beam->heap, arguments[0], arguments[1]);
    pw_beam_raise(beam, PW_BEAM_ATOM(beam, "exit"),
                  PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "badarg"), call), PW_BEAM_NO_VALUE);
  }
  pw_beam_send(beam, pid, arguments[1]);
  return pid;
}

const pw_beam_bif pw_beam_bifs_node[] = {
    {"erlang", "node", 0, own_node},
    {"erlang", "node", 1, node_of},
    {"erlang", "unique_integer", 0, unique_integer},
    {"erlang", "unique_integer", 1, unique_integer_with_options},
    {"crypto", "strong_rand_bytes", 1, random_bytes},
    {"erlang", "pid_to_list", 1, pid_to_list},
    {"erlang", "ref_to_list", 1, reference_to_list},
    {"erlang", "port_to_list", 1, port_to_list},
    {"erlang", "list_to_pid", 1, list_to_pid},
    {"code", "ensure_loaded", 1, ensure_loaded},
    {"code", "load_file", 1, ensure_loaded},
    {"code", "ensure_modules_loaded", 1, ensure_all_loaded},
    {"code", "is_loaded", 1, is_loaded},
    {"logger", "allow", 2, allow_logging},
    {"global", "whereis_name", 1, find_global},
    {"global", "register_name", 2, register_global},
    {"global", "register_name", 3, register_global},
    {"global", "re_register_name", 2, replace_global},
    {"global", "unregister_name", 1, unregister_global},
    {"global", "send", 2, send_global},
    {0},
};

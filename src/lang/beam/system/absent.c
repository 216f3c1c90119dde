/* Functions that cannot be interpreted. A pure one runs on the helper. Any other may have effects,
 * and ends the path: nothing reaches the helper unless it is listed here as pure. */
#include "lang/beam/system/state.h"

#include "lang/beam/host/helper.h"
#include "lang/beam/vm/state.h"

#include <string.h>

typedef struct listing {
  const char *modules, *functions; /* for pw_words_have */
} listing;

static const listing pure[] = {
    {"binary lists maps math string unicode", "*"},
    {"erlang",
     "adler32* crc32* md5* phash* decode_packet external_size term_to_binary term_to_iovec "
     "atom_to_* binary_to_atom binary_to_float binary_to_integer binary_to_list bitstring_to_list "
     "float_to_* integer_to_* iolist_* list_to_atom list_to_binary list_to_bitstring list_to_float "
     "list_to_integer split_binary binary_part localtime_to_universaltime "
     "universaltime_to_localtime posixtime_to_universaltime universaltime_to_posixtime"},
    {"erts_internal", "binary_to_integer list_to_integer cmp_term term_type"},
    {"re", "run internal_run compile inspect version"},
    {"crypto", "hash hash_info hash_equals hash_xof mac macN exor pbkdf2_hmac crypto_one_time "
               "crypto_one_time_aead cipher_info supports verify compute_key mod_pow "
               "bytes_to_integer"},
    {"zlib", "compress uncompress zip unzip gzip gunzip"},
    {"file", "native_name_encoding"},
    {"prim_file", "internal_name2native internal_native2name internal_normalize_utf8 "
                  "is_translatable"},
};

/* Library functions that are stopped at the door, so that the message has the name that the user
 * wrote. Those missing here are stopped further in, at a built-in or at a service. */
static const listing effectful[] = {
    {"file prim_file Elixir.File Elixir.Port crypto gen_tcp gen_udp gen_sctp socket ssl httpc dets "
     "disk_log mnesia net_adm erl_ddll erl_prim_loader heart peer slave",
     "*"},
    {"filelib", "ensure_* file_size fold_files is_* last_modified wildcard"},
    {"os", "cmd set_signal"},
    {"erlang", "halt open_port load_nif load_module delete_module purge_module disconnect_node"},
    {"init", "stop reboot restart"},
    {"net_kernel", "start stop connect_node monitor_nodes"},
    {"inet", "getaddr* gethost* getif*"},
    {"Elixir.System", "cmd shell halt stop restart at_exit find_executable tmp_dir* trap_signal"},
    {"Elixir.Node", "start stop connect disconnect ping"},
    {"Elixir.Path", "wildcard"},
    {"Elixir.IO", "gets getn"},
    {"io", "get_line get_chars fread read get_password"},
};

/* The exceptions to those. */
static const listing harmless[] = {
    {"file", "format_error"},
    {"Elixir.File", "stream!"},
};

static bool is_listed(const listing *listings, size_t count, const char *module, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (pw_words_have(listings[i].modules, module) && pw_words_have(listings[i].functions, name))
      return true;
  return false;
}

bool pw_system_withholds(const char *module, const char *name, unsigned arity) {
  if (!strcmp(module, "zlib")) return arity == 1 && is_listed(pure, PW_COUNT(pure), module, name);
  return is_listed(effectful, PW_COUNT(effectful), module, name) &&
         !is_listed(harmless, PW_COUNT(harmless), module, name) &&
         !pw_words_have("module_info __info__", name);
}

/* ---- Naming ---- */

static const char *function_text(pw_beam *beam, pw_mfa function) {
  const char *module = pw_atom_text(beam, function.module);
  bool is_elixir = !strncmp(module, "Elixir.", strlen("Elixir."));
  return pw_arena_format(beam->heap, "%s%c%s/%u", is_elixir ? module + strlen("Elixir.") : module,
                         is_elixir ? '.' : ':', pw_atom_text(beam, function.name), function.arity);
}

/* Whether a module only passes on calls that others chose. */
static bool is_go_between(pw_beam *beam, const pw_function *function) {
  return pw_words_have("lists maps proc_lib Elixir.Enum* Elixir.Stream* Elixir.Task* Elixir.Agent*",
                       pw_atom_text(beam, function->name.module));
}

/* The outermost library function that is running on behalf of the user's code, or NULL. */
static const pw_function *library_entry(pw_beam *beam) {
  const pw_vm *vm = pw_vm_of(beam);
  const pw_function *entry = vm->builtin;
  const pw_word **frame = vm->stacks.frame;
  for (const pw_word *pc = vm->pc; pc; pc = frame > vm->stacks.frames ? *--frame : NULL) {
    if (!pc[-1].origin) continue;
    const pw_function *caller = pc[-1].origin->function;
    if (!caller->module->is_users && !is_go_between(beam, caller)) {
      if (caller->exported) entry = caller;
      continue;
    }
    /* The call itself still names a function that tail calls have taken off the stack. */
    const pw_function *called = pc->run == pw_do_call_ext ? pc[2].function : NULL;
    return called && called->module && !called->module->is_users && !is_go_between(beam, called)
               ? called
               : entry;
  }
  return entry;
}

void pw_system_refuse(pw_beam *beam, const char *need) {
  const pw_function *entry = library_entry(beam);
  if (!entry) pw_beam_stop(beam, PW_END_UNSUPPORTED, "an operation that needs %s", need);
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s, which needs %s",
               function_text(beam, entry->name), need);
}

/* ---- Standing in ---- */

pw_value pw_system_ask_helper(pw_beam *beam, pw_mfa function, const pw_value *arguments) {
  const char *name = function_text(beam, function);
  pw_value list = pw_value_new_list(beam->heap, arguments, function.arity, PW_NIL), outcome;
  if (!beam->helper) pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s", name);
  list = pw_beam_ground(beam, list, name);
  pw_error error;
  if (!pw_helper_apply(beam->helper, function.module, function.name, list, beam->heap, &outcome,
                       &error))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s: %s", name, error.message);
  const pw_value *parts = pw_value_tuple(outcome)->elements;
  if (parts[0] != PW_ATOM(beam, "ok")) pw_beam_raise(beam, parts[0], parts[1], PW_NO_VALUE);
  return parts[1];
}

pw_value pw_system_call_absent(pw_beam *beam, pw_absence why, pw_mfa function,
                               const pw_value *arguments) {
  if (why == PW_ABSENT_UNDEFINED) return PW_NO_VALUE;
  if (is_listed(pure, PW_COUNT(pure), pw_atom_text(beam, function.module),
                pw_atom_text(beam, function.name)))
    return pw_system_ask_helper(beam, function, arguments);
  const pw_function *entry = library_entry(beam);
  if (entry && pw_mfa_key(entry->name) != pw_mfa_key(function))
    pw_system_refuse(beam, function_text(beam, function));
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "call to %s", function_text(beam, function));
}

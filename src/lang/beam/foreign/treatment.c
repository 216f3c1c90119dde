#include "lang/beam/foreign/treatment.h"

#include "lang/beam/ops/arguments.h"

#include <stdio.h>

#define USUAL PW_BEAM_TREAT_AS_USUAL, NULL
#define PURE PW_BEAM_TREAT_AS_PURE, NULL
#define HELPER PW_BEAM_TREAT_ON_HELPER, NULL
#define FACT PW_BEAM_TREAT_AS_FACT, NULL
#define DONE(answer) PW_BEAM_TREAT_AS_DONE, answer
#define EFFECT PW_BEAM_TREAT_AS_EFFECT, NULL

/* The first row that fits counts. Nothing goes to the helper unless a row says so; such a function
 * changes nothing, and neither takes nor returns a resource that lives in the helper. */
static const pw_beam_call_rule rules[] = {
    {"*", "module_info __info__ format_error", USUAL},

    /* Computation. */
    {"binary lists maps math string unicode", "*", PURE},
    {"erlang",
     "adler32* crc32* md5* phash* decode_packet external_size match_spec_test "
     "localtime_to_universaltime universaltime_to_localtime posixtime_to_universaltime "
     "universaltime_to_posixtime",
     PURE},
    {"erts_internal", "binary_to_integer list_to_integer cmp_term term_type", PURE},
    {"prim_file", "internal_name2native internal_native2name internal_normalize_utf8", PURE},
    {"crypto",
     "hash hash_info hash_equals hash_xof mac macN exor pbkdf2_hmac crypto_one_time "
     "crypto_one_time_aead/6 crypto_one_time_aead/7 cipher_info supports verify compute_key "
     "mod_pow bytes_to_integer",
     HELPER},
    {"zlib", "compress/1 uncompress/1 zip/1 unzip/1 gzip/1 gunzip/1", HELPER},

    /* Facts about the installation. */
    {"erlang", "system_info pre_loaded nodes", FACT},
    {"re", "version", FACT},
    {"os", "getpid", FACT},
    {"io", "printable_range", HELPER},
    {"file", "native_name_encoding get_cwd/0", FACT},
    {"httpc", "default_profile profile_name", USUAL},
    {"Elixir.File", "cwd cwd! stream!", USUAL},
    {"init", "get_argument get_arguments get_plain_arguments", FACT},
    {"inet", "gethostname/0", FACT},
    {"code", "root_dir lib_dir which get_path/0 get_mode objfile_extension", FACT},
    {"application", "get_application/1 loaded_applications which_applications", FACT},
    {"pathwise_start", "specification runtime application_of", HELPER},
    {"logger", "get_primary_config get_module_level get_handler_config get_handler_ids", HELPER},

    /* Without a start-up no process belongs to an application. */
    {"application", "get_env/1 get_key/1 get_application/0", DONE("undefined")},
    {"application", "get_all_env/0", DONE(NULL)},
    {"application", "load", DONE("ok")},

    /* Logging, and hints to the VM. */
    {"logger", "set_process_metadata unset_process_metadata update_process_metadata", USUAL},
    {"logger",
     "log macro_log debug info notice warning error critical alert emergency set_* unset_* "
     "update_*",
     DONE("ok")},
    {"error_logger", "error_msg error_report warning_msg warning_report info_* format", DONE("ok")},
    {"error_logger", "get_format_depth", DONE("unlimited")},
    {"Elixir.IO", "warn warn_once", DONE("ok")},
    {"Elixir.Logger", "flush configure", DONE("ok")},
    {"erlang", "display* garbage_collect/0 garbage_collect/1 bump_reductions", DONE("true")},
    {"net_kernel", "monitor_nodes", DONE("ok")},
    {"net_kernel", "dflag_unicode_io", DONE("true")},
    {"erlang", "spawn_request_abandon check_old_code", DONE("false")},

    /* These are refused at once, so that the message names the function that the user called. Other
       effects are refused further in, at a built-in or at a service. */
    {"file prim_file Elixir.File Elixir.Port crypto gen_tcp gen_udp gen_sctp socket ssl httpc dets "
     "disk_log mnesia net_adm erl_ddll erl_prim_loader heart peer slave code global application",
     "*", EFFECT},
    {"filelib", "ensure_* file_size fold_files is_* last_modified wildcard", EFFECT},
    {"os", "cmd set_signal", EFFECT},
    {"erlang", "halt open_port load_nif load_module delete_module purge_module disconnect_node",
     EFFECT},
    {"init", "stop reboot restart", EFFECT},
    {"net_kernel", "start stop connect_node", EFFECT},
    {"inet", "getaddr* gethost* getif*", EFFECT},
    {"Elixir.System", "cmd shell halt stop restart at_exit find_executable tmp_dir* trap_signal",
     EFFECT},
    {"Elixir.Node", "start stop connect disconnect ping", EFFECT},
    {"Elixir.Path", "wildcard", EFFECT},

    {"*", "*", USUAL},
};

const pw_beam_call_rule *pw_beam_call_rule_find(const char *module, const char *name,
                                                unsigned arity) {
  char full[64];
  snprintf(full, sizeof full, "%s/%u", name, arity);
  const pw_beam_call_rule *rule = rules;
  while (!pw_beam_words_have(rule->modules, module) ||
         !(pw_beam_words_have(rule->functions, name) || pw_beam_words_have(rule->functions, full)))
    rule++;
  return rule;
}

bool pw_beam_is_withheld(const char *module, const char *name, unsigned arity) {
  pw_beam_treatment treatment = pw_beam_call_rule_find(module, name, arity)->treatment;
  return treatment != PW_BEAM_TREAT_AS_USUAL && treatment != PW_BEAM_TREAT_AS_PURE;
}

/* Functions that depend on the environment, or change it. None is carried out: each gives an
 * unknown of the right type and origin. */
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/system/constant.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/domain/heap.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/machine/log.h"
#include "lang/php/state/catch.h"
#include "lang/php/value/deployment.h"

#include <ctype.h>
#include <string.h>

/* Libraries still test for these, which PHP 8 does not have. */
static const char removed_settings[] = "mbstring.func_overload safe_mode magic_quotes_*";

static pw_php_value ini_get(pw_php_call *call) {
  const char *name = pw_php_text_at(call, 0).bytes;
  const char *value = name ? pw_php_program_ini(pw_php_program_of(call->php), name) : NULL;
  if (value) return pw_php_c_string(call->php, value);
  return name && pw_php_listed(removed_settings, name) && pw_php_is_in_library(call->php)
             ? pw_php_false
             : NULL;
}

static pw_php_value is_local(pw_php_call *call) {
  const char *path = pw_php_text_at(call, 0).bytes;
  return path && !strchr(path, ':') ? pw_php_true : NULL;
}

static pw_php_value constant_named(pw_php_call *call) {
  if (call->count) return NULL;
  pw_php_value known = call->builtin->variant ? pw_php_server_interface(call->php) : NULL;
  if (known) return known;
  return pw_php_predefined_constant(call->php, call->builtin->variant ? "PHP_SAPI" : "PHP_VERSION");
}

static pw_php_value nothing(pw_php_call *call) {
  (void)call;
  return pw_php_false;
}

static pw_php_value prints_unknown(pw_php_call *call) {
  pw_php *php = call->php;
  int option = call->builtin->variant;
  pw_php_value text =
      pw_php_unknown(php, call->builtin->source, call->builtin->name, PW_TYPE_STRING);
  pw_php_condition returns =
      option ? pw_php_truth(php, pw_php_argument(call, option)) : pw_php_never;
  pw_php_echo(php, pw_php_choice(php, returns, pw_php_empty_string, text));
  return returns == pw_php_always ? text : NULL;
}

/* A response that is not HTML is marked in the page, by an unknown that prints nothing. */
static pw_php_value header(pw_php_call *call) {
  pw_php_text start = pw_php_known_edge(call->php, pw_php_string_at(call, 0), false);
  char line[64] = "";
  for (size_t i = 0, size = 0; i < start.size && size + 1 < sizeof line; i++)
    if (start.bytes[i] != ' ') line[size++] = (char)tolower((unsigned char)start.bytes[i]);
  bool is_other_type = strstr(line, "content-type:") == line && strchr(line, '/') &&
                       !strstr(line, "html") && !strstr(line, "svg");
  if (is_other_type || strstr(line, "content-disposition:attachment") == line)
    pw_php_echo(call->php,
                pw_php_result_of(call->php, call->builtin, call->arguments, 1, PW_TYPE_NULL, NULL));
  return pw_php_null;
}

/* A library sets no type of content where they may have been. */
static pw_php_value headers_sent(pw_php_call *call) {
  pw_php *php = call->php;
  return !call->count && pw_php_is_in_library(php) &&
                 !pw_php_prints_and_goes_on(pw_php_get(php, &php->world->output.text))
             ? pw_php_false
             : NULL;
}

/* It throws where the system has no source of randomness. */
static pw_php_value needs_entropy(pw_php_call *call) {
  if (pw_php_is_in_own_try(call->php) && !pw_php_is_in_library(call->php))
    pw_php_throw_if(call->php, pw_php_chance(call->php), "Exception", NULL);
  return NULL;
}

static pw_php_value random_between(pw_php_call *call) {
  pw_php_value least = pw_php_argument(call, 0), most = pw_php_argument(call, 1);
  if (least->kind == PW_PAGE_INTEGER && most->kind == PW_PAGE_INTEGER &&
      least->integer > most->integer)
    pw_php_check_call(call);
  return NULL;
}

static pw_php_value microtime(pw_php_call *call) {
  bool is_float = false;
  if (!pw_php_flag_at(call, 0, &is_float)) return NULL;
  return pw_php_unknown(call->php, PW_SOURCE_ENVIRONMENT, "microtime",
                        is_float ? PW_TYPE_FLOAT : PW_TYPE_STRING);
}

/* The result is the text of one argument, changed in a way that is not modelled. */
static pw_php_value recodes(pw_php_call *call) {
  pw_php_value source = pw_php_argument(call, call->builtin->variant);
  bool is_pure = strcmp(call->builtin->name, "str_shuffle") != 0 && pw_php_all_constant(call);
  pw_php_value known = is_pure ? pw_php_recoded(call, source) : NULL;
  return known ? known : pw_php_opaque(call, source);
}

#define FROM_ENVIRONMENT(names, types, ...)                                                        \
  { names, NULL, types, .source = PW_SOURCE_ENVIRONMENT, __VA_ARGS__ }
#define WRITES(names, types, references)                                                           \
  { names, NULL, types, 0, references, .source = PW_SOURCE_ENVIRONMENT }
#define CONSTANT_IN_A_REQUEST(names, kinds)                                                        \
  { names, NULL, .types = kinds }
#define FROM(origin, names, types)                                                                 \
  { names, NULL, types, .source = PW_SOURCE_##origin }

const pw_php_builtin pw_php_environment_builtins[] = {
    {"ini_get get_cfg_var", ini_get, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1,
     PW_PHP_CARRIES_NOTHING},
    {"stream_is_local", is_local, PW_TYPE_BOOL, 1, .split = 1, .source = PW_SOURCE_ENVIRONMENT},
    {"phpversion", constant_named, .types = PW_TYPE_STRING | PW_TYPE_FALSE},
    {"php_sapi_name", constant_named, PW_TYPE_STRING, .variant = true},
    {"get_magic_quotes_gpc get_magic_quotes_runtime", nothing, .types = PW_TYPE_BOOL},
    {"phpinfo phpcredits debug_print_backtrace", prints_unknown, PW_TYPE_BOOL,
     .source = PW_SOURCE_ENVIRONMENT},
    {"system passthru", prints_unknown, PW_TYPE_STRING | PW_TYPE_FALSE | PW_TYPE_NULL, 1, 2,
     .source = PW_SOURCE_ENVIRONMENT},
    {"fpassthru gzpassthru readgzfile", prints_unknown, PW_TYPE_INT, .source = PW_SOURCE_FILE},
    {"highlight_file show_source highlight_string", prints_unknown, PW_TYPE_STRING | PW_TYPE_BOOL,
     .source = PW_SOURCE_FILE, .variant = 1},
    {"iconv", recodes, PW_TYPE_STRING | PW_TYPE_FALSE, 3, .variant = 2, PW_PHP_CARRIES(2)},
    {"mb_convert_encoding", recodes, PW_TYPE_STRING, .required = 1, PW_PHP_CARRIES(0)},
    {"mb_strimwidth", recodes, PW_TYPE_STRING, .required = 1,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0) | PW_PAGE_ARGUMENT(3))},
    {"mb_scrub mb_encode_numericentity mb_decode_numericentity mb_encode_mimeheader "
     "iconv_mime_decode normalizer_normalize str_shuffle",
     recodes, PW_TYPE_STRING, .required = 1},

    {"header", header, PW_TYPE_NULL, .required = 1, PW_PHP_SEMANTICS(.traits = PW_TRAIT_ENDS_HTML)},
    FROM_ENVIRONMENT(
        "header_remove clearstatcache usleep srand mt_srand closedir rewinddir gc_enable "
        "gc_disable error_clear_last libxml_clear_errors ini_restore session_register_shutdown",
        PW_TYPE_NULL),
    FROM_ENVIRONMENT("time", PW_TYPE_INT, PW_PHP_SEMANTICS(.traits = PW_TRAIT_CLOCK)),
    FROM_ENVIRONMENT(
        "rand sleep memory_get_usage memory_get_peak_usage "
        "ignore_user_abort connection_status connection_aborted umask gc_collect_cycles "
        "gc_mem_caches preg_last_error session_status",
        PW_TYPE_INT),
    FROM_ENVIRONMENT("ftell fseek "
                     "getlastmod http_response_code session_cache_expire",
                     PW_TYPE_INT | PW_TYPE_FALSE),
    FROM_ENVIRONMENT("lcg_value disk_free_space diskfreespace disk_total_space",
                     PW_TYPE_FLOAT | PW_TYPE_FALSE),
    {"microtime", microtime, PW_TYPE_FLOAT | PW_TYPE_STRING, .source = PW_SOURCE_ENVIRONMENT},
    {"mt_rand random_int", random_between, PW_TYPE_INT, .source = PW_SOURCE_ENVIRONMENT},
    {"random_bytes", needs_entropy, PW_TYPE_STRING, .source = PW_SOURCE_ENVIRONMENT},
    FROM_ENVIRONMENT("hrtime gettimeofday", PW_TYPE_NUMBER | PW_TYPE_ARRAY),
    FROM_ENVIRONMENT("password_hash", PW_TYPE_STRING, PW_PHP_CARRIES_NOTHING),
    FROM_ENVIRONMENT("uniqid preg_last_error_msg "
                     "hash_pbkdf2 hash_hkdf",
                     PW_TYPE_STRING),
    FROM_ENVIRONMENT("md5_file sha1_file", PW_TYPE_STRING | PW_TYPE_FALSE, PW_PHP_CARRIES_NOTHING),
    FROM_ENVIRONMENT("ini_alter setlocale nl_langinfo filetype shell_exec gethostbyname "
                     "gethostbyaddr getservbyport hash_file session_name session_save_path "
                     "session_cache_limiter session_module_name session_create_id textdomain "
                     "bindtextdomain bind_textdomain_codeset "
                     "stream_socket_get_name php_strip_whitespace",
                     PW_TYPE_STRING | PW_TYPE_FALSE),
    FROM_ENVIRONMENT(
        "setcookie setrawcookie mail error_log syslog openlog closelog putenv set_time_limit "
        "fclose feof fflush fsync ftruncate rewind pclose "
        "touch chown chgrp link symlink is_uploaded_file "
        "move_uploaded_file password_verify password_needs_rehash assert "
        "assert_options dl checkdnsrr "
        "dns_check_record libxml_use_internal_errors libxml_disable_entity_loader "
        "header_register_callback register_tick_function session_destroy "
        "session_write_close session_commit session_abort session_reset session_unset "
        "session_regenerate_id session_decode session_set_cookie_params session_set_save_handler "
        "stream_set_blocking stream_set_timeout stream_context_set_option "
        "stream_context_set_params "
        "stream_wrapper_restore stream_filter_register stream_filter_remove "
        "stream_isatty stream_socket_shutdown proc_terminate proc_nice time_nanosleep "
        "output_add_rewrite_var output_reset_rewrite_vars filter_has_var cli_set_process_title",
        PW_TYPE_BOOL),
    FROM_ENVIRONMENT(
        "proc_close stream_set_read_buffer stream_set_write_buffer stream_set_chunk_size "
        "stream_socket_enable_crypto stream_socket_sendto "
        "getservbyname getprotobyname",
        PW_TYPE_INT | PW_TYPE_BOOL),
    FROM_ENVIRONMENT(
        "localeconv headers_list "
        "get_included_files get_required_files get_defined_constants get_defined_functions "
        "get_class_vars "
        "session_get_cookie_params stream_get_meta_data stream_context_get_options "
        "stream_context_get_params libxml_get_errors proc_get_status password_get_info "
        "gc_status getrusage debug_backtrace",
        PW_TYPE_ARRAY),
    FROM_ENVIRONMENT(
        "fstat lstat ini_get_all get_headers get_meta_tags gethostbynamel dns_get_record "
        "sys_getloadavg timezone_transitions_get iptcparse "
        "get_extension_funcs get_browser",
        PW_TYPE_ARRAY | PW_TYPE_FALSE),
    FROM_ENVIRONMENT("error_get_last", PW_TYPE_ARRAY | PW_TYPE_NULL),
    FROM_ENVIRONMENT("stream_context_create stream_context_get_default stream_context_set_default",
                     PW_TYPE_OBJECT),
    FROM_ENVIRONMENT("libxml_get_last_error stream_filter_append "
                     "stream_filter_prepend stream_socket_accept",
                     PW_TYPE_OBJECT | PW_TYPE_FALSE),
    {"headers_sent", headers_sent, PW_TYPE_BOOL, 0, 3, .source = PW_SOURCE_ENVIRONMENT},
    WRITES("exec", PW_TYPE_STRING | PW_TYPE_FALSE, 6),
    WRITES("flock", PW_TYPE_BOOL, 4),
    WRITES("getmxrr dns_get_mx", PW_TYPE_BOOL, 6),
    WRITES("getopt", PW_TYPE_ARRAY | PW_TYPE_FALSE, 4),
    WRITES("getimagesize getimagesizefromstring", PW_TYPE_ARRAY | PW_TYPE_FALSE, 2),
    WRITES("fsockopen pfsockopen", PW_TYPE_OBJECT | PW_TYPE_FALSE, 12),
    WRITES("stream_socket_client stream_socket_server", PW_TYPE_OBJECT | PW_TYPE_FALSE, 6),
    WRITES("stream_select", PW_TYPE_INT | PW_TYPE_FALSE, 7),
    WRITES("proc_open", PW_TYPE_OBJECT | PW_TYPE_FALSE, 4),
    WRITES("fscanf", PW_TYPE_ARRAY | PW_TYPE_INT | PW_TYPE_FALSE, 0xfc),

    FROM_ENVIRONMENT(
        "date_get_last_errors date_sunrise date_sunset date_sun_info "
        "timezone_location_get timezone_version_get libxml_set_streams_context "
        "libxml_set_external_entity_loader hash_hmac_file "
        "stream_supports_lock time_sleep_until ini_parse_quantity "
        "getprotobynumber unregister_tick_function strptime net_get_interfaces ftok getmyinode "
        "chroot fdatasync lchown lchgrp realpath_cache_get realpath_cache_size linkinfo "
        "set_file_buffer memory_reset_peak_usage spl_classes session_gc filter_id",
        PW_TYPE_DATA),
    FROM_ENVIRONMENT("stream_socket_pair stream_bucket_make_writeable stream_bucket_prepend "
                     "stream_bucket_append stream_bucket_new",
                     PW_TYPE_ANY),
    CONSTANT_IN_A_REQUEST("getmypid getmyuid getmygid getrandmax mt_getrandmax get_resource_id",
                          PW_TYPE_INT),
    CONSTANT_IN_A_REQUEST(
        "php_uname gethostname sys_get_temp_dir get_current_user zend_version get_resource_type",
        PW_TYPE_STRING),
    CONSTANT_IN_A_REQUEST("php_ini_loaded_file php_ini_scanned_files",
                          PW_TYPE_STRING | PW_TYPE_FALSE),
    CONSTANT_IN_A_REQUEST("gc_enabled", PW_TYPE_BOOL),
    CONSTANT_IN_A_REQUEST(
        "get_loaded_extensions hash_algos hash_hmac_algos password_algos stream_get_wrappers "
        "stream_get_transports stream_get_filters timezone_identifiers_list "
        "timezone_abbreviations_list filter_list",
        PW_TYPE_ARRAY),

    FROM(FILE, "popen", PW_TYPE_OBJECT | PW_TYPE_FALSE),
    FROM(FILE, "fgetcsv", PW_TYPE_ARRAY | PW_TYPE_FALSE),
    /* For the prelude's XML parser. */
    FROM(FILE, "__xml_number", PW_TYPE_INT),
    FROM(FILE, "__xml_text", PW_TYPE_STRING),
    FROM(FILE, "__xml_attributes", PW_TYPE_ARRAY),
    FROM(SESSION, "session_id session_encode", PW_TYPE_STRING | PW_TYPE_FALSE),
    {0}};

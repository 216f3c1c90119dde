#include "lang/php/proof/hazard.h"

#include "base/text.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/eval/check/signature.h"
#include "lang/php/proof/word.h"

#include <stdio.h>
#include <string.h>

const char pw_php_tracking_builtins[] =
    "abs addslashes array_key_exists array_keys array_map array_merge array_pop array_push "
    "array_search array_shift array_sum array_unique array_values basename boolval call_user_func "
    "call_user_func_array ceil count ctype_alnum ctype_alpha ctype_digit date define dirname "
    "error_log error_reporting explode floatval floor func_num_args headers_sent htmlentities "
    "htmlspecialchars http_response_code implode in_array intdiv intval is_array is_bool is_null "
    "is_numeric is_object is_string join ltrim max md5 microtime min mt_rand mysqli_close "
    "mysqli_connect mysqli_error mysqli_fetch_all mysqli_fetch_array mysqli_fetch_assoc "
    "mysqli_fetch_row mysqli_query mysqli_real_escape_string mysqli_select_db mysqli_set_charset "
    "nl2br number_format ob_end_clean ob_end_flush ob_get_clean ob_get_contents printf rand range "
    "rawurlencode round rtrim session_destroy session_regenerate_id session_start sha1 sizeof "
    "sprintf str_contains str_ends_with str_pad str_repeat str_replace str_starts_with strcasecmp "
    "strcmp strip_tags stripos stripslashes strlen strpos strtolower strtotime strtoupper strval "
    "substr time trim ucfirst uniqid urlencode";

const char pw_php_exact_builtins[] =
    "array_reverse array_slice base64_encode func_get_args header preg_match print_r setcookie "
    "var_dump";

static const pw_php_hazard none;
static const pw_php_hazard calls_back = {PW_PHP_HAZARD_CALL, "a built-in that may call back"};
static const pw_php_hazard computed = {PW_PHP_HAZARD_BRANCH, "variables whose names are computed"};
static const pw_php_hazard platform = {PW_PHP_HAZARD_BRANCH, "the version and settings of PHP"};
static const pw_php_hazard partial = {PW_PHP_HAZARD_BRANCH,
                                      "a built-in that is followed only in part"};

static bool is_core_function(const char *name) {
  char start[sizeof(pw_php_word) + 16];
  snprintf(start, sizeof start, "\nfunction %s(", name);
  return strstr(pw_php_signatures, start);
}

pw_php_hazard pw_php_hazard_of_builtin(const char *name) {
  static const struct {
    const char *names;
    pw_php_hazard hazard;
  } kinds[] = {
      {pw_php_tracking_builtins, {PW_PHP_HAZARD_NONE, NULL}},
      {pw_php_exact_builtins,
       {PW_PHP_HAZARD_LEAK, "a built-in that may print what seems discarded"}},
      {"create_function assert assert_options stream_wrapper_register stream_register_wrapper "
       "stream_filter_register stream_context_* session_set_save_handler header_register_callback "
       "register_tick_function mb_ereg_replace_callback spl_autoload iterator_apply dl",
       {PW_PHP_HAZARD_CALL, "a built-in that may call back"}},
      {"set_error_handler set_exception_handler register_shutdown_function",
       {PW_PHP_HAZARD_BRANCH, "a handler, which errors that were not followed may reach"}},
      {"spl_autoload_register", {PW_PHP_HAZARD_BRANCH, "an autoloader, which PHP calls by itself"}},
      {"file file_* is_file is_dir is_link is_readable is_writ* is_executable fopen glob scandir "
       "opendir dir readfile filesize filemtime filectime stat realpath parse_ini_file "
       "highlight_file show_source",
       {PW_PHP_HAZARD_BRANCH, "files, which may differ where it is installed"}},
      {"extract parse_str import_request_variables mb_parse_str",
       {PW_PHP_HAZARD_BRANCH, "variables whose names are computed"}},
      {"unserialize mysqli_fetch_object pg_fetch_object",
       {PW_PHP_HAZARD_BRANCH, "objects that are made from data"}},
      {"phpversion function_exists class_exists interface_exists extension_loaded "
       "get_magic_quotes_* _ gettext ngettext dgettext dngettext dcgettext ob_get_level "
       "spl_object_id spl_object_hash get_include_path getcwd ini_set ini_alter setlocale",
       {PW_PHP_HAZARD_BRANCH, "the version and settings of PHP"}}};
  for (size_t i = 0; i < PW_COUNT(kinds); i++)
    if (pw_php_listed(kinds[i].names, name)) return kinds[i].hazard;
  bool is_known = is_core_function(name) ||
                  pw_php_listed("mysqli_* mysql_* pg_* mb_* iconv* filter_* session_* random_* "
                                "mt_* srand gz* image* bc* gmp_* openssl_* posix_* ldap_get_*",
                                name);
  return is_known ? partial
                  : (pw_php_hazard){PW_PHP_HAZARD_CALL, "an extension, which may call back"};
}

bool pw_php_is_implicit(pw_php_text name) {
  return pw_php_listed("__* current key next rewind valid count offset* getiterator "
                       "jsonserialize serialize unserialize seek",
                       pw_php_word_of(name).bytes);
}

static bool is_written_name(const pw_php_ast *node) {
  return node && node->kind == PW_PHP_AST_STRING;
}

/* The first argument, if it is a written string; else "". */
static pw_php_text first_name(const pw_php_ast *list) {
  const pw_php_ast *first = list && list->count ? list->children[0] : NULL;
  return first && !first->text.bytes && is_written_name(first->children[0])
             ? first->children[0]->text
             : (pw_php_text){"", 0};
}

static pw_php_hazard hazard_of_setting(pw_php_text name) {
  if (!name.size || strstr(name.bytes, "callback") || strstr(name.bytes, "handler"))
    return calls_back;
  return pw_php_listed("display_errors display_startup_errors log_errors error_log session.*",
                       name.bytes)
             ? none
             : platform;
}

static pw_php_hazard hazard_of_call(const pw_php_ast *call, const pw_php_own_names *own) {
  const pw_php_ast *callee = call->children[0], *list = call->children[1];
  if (callee->kind != PW_PHP_AST_NAME) return none;
  pw_php_word word = pw_php_word_of(callee->text);
  bool is_bare = (!list || !list->count) && !(call->flags & PW_PHP_AST_CALLABLE);
  if (pw_php_has_word(&own->functions, callee->text) && !is_core_function(word.bytes)) return none;
  if (pw_php_listed("ini_set ini_alter", word.bytes)) return hazard_of_setting(first_name(list));
  if (!strcmp(word.bytes, "defined"))
    return pw_php_has_word(&own->constants, first_name(list)) ? none : platform;
  if (!strcmp(word.bytes, "ob_start") && is_bare) return none;
  pw_php_hazard hazard = pw_php_hazard_of_builtin(word.bytes);
  /* With no arguments it is given nothing to call. */
  return is_bare && hazard.kind == PW_PHP_HAZARD_CALL ? partial : hazard;
}

static pw_php_hazard hazard_of_class(const pw_php_ast *name, const pw_php_own_names *own) {
  if (!name || name->kind != PW_PHP_AST_NAME || name->op != PW_PHP_NONE ||
      pw_php_has_word(&own->classes, name->text))
    return none;
  pw_php_word word = pw_php_word_of(name->text);
  if (pw_php_listed("stdclass pdo mysqli sqlite3", word.bytes)) return none;
  if (pw_text_ends_with(word.bytes, "exception") ||
      pw_php_listed("error typeerror valueerror", word.bytes))
    return (pw_php_hazard){PW_PHP_HAZARD_LEAK, "an exception, whose trace holds arguments"};
  if (pw_php_listed("datetime* dateinterval dateperiod", word.bytes)) return partial;
  return (pw_php_hazard){PW_PHP_HAZARD_CALL, "a class that is not the application's own"};
}

/* By their names, the methods of a database's client that make objects, keep references or call
 * back. */
static pw_php_hazard hazard_of_method(const pw_php_ast *name) {
  if (!is_written_name(name)) return none;
  pw_php_word word = pw_php_word_of(name->text);
  if (pw_php_listed("sqlitecreate* createfunction createaggregate createcollation setauthorizer",
                    word.bytes))
    return calls_back;
  return pw_php_listed("fetchobject fetch_object bindcolumn bindparam bind_* lastinsertid",
                       word.bytes)
             ? partial
             : none;
}

static pw_php_hazard hazard_of_constant(pw_php_text name) {
  pw_php_word word = pw_php_word_of(name);
  if (pw_php_listed("filter_callback fetch_func", word.bytes)) return calls_back;
  if (pw_php_listed("fetch_class* fetch_into attr_statement_class", word.bytes))
    return pw_php_hazard_of_builtin("unserialize");
  return pw_php_listed("php_version* php_major_version php_minor_version php_os* php_int_* "
                       "php_debug php_shlib_suffix directory_separator path_separator",
                       word.bytes)
             ? platform
             : none;
}

static pw_php_hazard hazard_of_declaration(const pw_php_ast *class, const pw_php_own_names *own) {
  const pw_php_ast *members = class->children[2];
  pw_php_hazard inherited = hazard_of_class(class->children[0], own);
  for (uint32_t i = 0; i < members->count && inherited.kind < PW_PHP_HAZARD_BRANCH; i++) {
    const pw_php_ast *member = members->children[i];
    bool may_be_implicit =
        member->kind == PW_PHP_AST_FUNCTION && strcasecmp(member->text.bytes, "__construct") != 0 &&
        (member->text.bytes[0] == '_' || (class->children[1] && class->children[1]->count) ||
         class->children[0]);
    if (may_be_implicit && pw_php_is_implicit(member->text))
      return (pw_php_hazard){PW_PHP_HAZARD_BRANCH, "a method that PHP calls by itself"};
  }
  return inherited;
}

static pw_php_hazard hazard_of_operator(pw_php_op op) {
  if (op == PW_PHP_EVAL) return (pw_php_hazard){PW_PHP_HAZARD_CALL, "eval"};
  if (op == PW_PHP_THROW)
    return (pw_php_hazard){PW_PHP_HAZARD_LEAK, "an exception, which PHP itself may print"};
  if (op == PW_PHP_TO_OBJECT)
    return (pw_php_hazard){PW_PHP_HAZARD_LEAK, "a cast that makes names of keys"};
  if (op == PW_PHP_BIT_NOT || (op >= PW_PHP_BIT_AND && op <= PW_PHP_BIT_XOR))
    return (pw_php_hazard){PW_PHP_HAZARD_LEAK, "an operator on bits, which also takes strings"};
  return none;
}

/* Whether an expression may differ from path to path. */
static bool may_vary(const pw_php_ast *node, const pw_php_own_names *own) {
  if (!node) return false;
  for (uint32_t i = 0; i < node->count; i++)
    if (may_vary(node->children[i], own)) return true;
  return node->kind == PW_PHP_AST_VARIABLE ||
         (node->kind >= PW_PHP_AST_CALL && node->kind <= PW_PHP_AST_NEW) ||
         (node->kind == PW_PHP_AST_CONSTANT && pw_php_has_word(&own->constants, node->text));
}

/* An initial value is worked out on the first path that needs it, and then serves all. */
static pw_php_hazard hazard_of_initial(const pw_php_ast *value, const pw_php_own_names *own) {
  return may_vary(value, own)
             ? (pw_php_hazard){PW_PHP_HAZARD_BRANCH, "an initial value that may depend on the path"}
             : none;
}

pw_php_hazard pw_php_hazard_of(const pw_php_ast *node, const pw_php_own_names *own) {
  if (node->flags & PW_PHP_AST_BY_REFERENCE)
    return (pw_php_hazard){PW_PHP_HAZARD_BRANCH, "references, which are followed only in part"};
  switch (node->kind) {
  case PW_PHP_AST_CALL: return hazard_of_call(node, own);
  case PW_PHP_AST_METHOD_CALL: return hazard_of_method(node->children[1]);
  case PW_PHP_AST_NEW:
  case PW_PHP_AST_STATIC_CALL: return hazard_of_class(node->children[0], own);
  case PW_PHP_AST_CLASS: return hazard_of_declaration(node, own);
  case PW_PHP_AST_TRAIT_RULE:
    return (pw_php_hazard){PW_PHP_HAZARD_BRANCH,
                           "a trait's rules, which are followed only in part"};
  case PW_PHP_AST_YIELD:
    return (pw_php_hazard){PW_PHP_HAZARD_BRANCH, "a generator, which is followed only in part"};
  case PW_PHP_AST_TRY:
    return (pw_php_hazard){PW_PHP_HAZARD_BRANCH,
                           "a try, which errors that were not followed may leave"};
  case PW_PHP_AST_STATIC: return hazard_of_initial(node->children[1], own);
  case PW_PHP_AST_FIELD:
  case PW_PHP_AST_DEFINE: return hazard_of_initial(node->count ? node->children[0] : NULL, own);
  /* Arithmetic on unknown integers is taken not to overflow, which only such a bound can show. */
  case PW_PHP_AST_INTEGER: return node->integer == INT64_MAX ? platform : none;
  case PW_PHP_AST_FLOAT: return node->real >= 0x1p63 ? platform : none;
  case PW_PHP_AST_SHELL: return partial;
  case PW_PHP_AST_DYNAMIC_VARIABLE: return computed;
  case PW_PHP_AST_PROPERTY:
  case PW_PHP_AST_STATIC_PROPERTY: return is_written_name(node->children[1]) ? none : computed;
  case PW_PHP_AST_CLASS_CONSTANT:
    return is_written_name(node->children[1]) ? hazard_of_constant(node->children[1]->text)
                                              : computed;
  case PW_PHP_AST_INDEX:
    return pw_php_is_named(node->children[0], "GLOBALS") && !is_written_name(node->children[1])
               ? computed
               : none;
  case PW_PHP_AST_CONSTANT: return hazard_of_constant(node->text);
  case PW_PHP_AST_VARIABLE:
    return pw_php_is_named(node, "_SESSION")
               ? (pw_php_hazard){PW_PHP_HAZARD_LEAK, "the session, which a later request may print"}
               : none;
  case PW_PHP_AST_UNARY:
  case PW_PHP_AST_BINARY:
  case PW_PHP_AST_ASSIGN: return hazard_of_operator(node->op);
  default: return none;
  }
}

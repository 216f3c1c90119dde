#include "lang/php/proof/hazard.h"

#include "base/text.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/proof/word.h"

#include <string.h>

static const struct {
  const char *names;
  pw_php_hazard hazard;
} functions[] = {
    {"create_function assert stream_wrapper_register stream_register_wrapper "
     "stream_filter_register "
     "session_set_save_handler header_register_callback register_tick_function xml_set_* "
     "libxml_set_* pcntl_signal mb_ereg_replace_callback spl_autoload iterator_apply",
     {PW_PHP_HAZARD_CALL, "a built-in that may call back"}},
    {"set_error_handler set_exception_handler register_shutdown_function",
     {PW_PHP_HAZARD_BRANCH, "a handler, which errors that were not followed may reach"}},
    {"file file_* is_file is_dir is_link is_readable is_writ* is_executable fopen glob scandir "
     "opendir dir readfile filesize filemtime filectime stat realpath parse_ini_file "
     "highlight_file show_source",
     {PW_PHP_HAZARD_BRANCH, "files, which may differ where it is installed"}},
    {"extract parse_str import_request_variables mb_parse_str",
     {PW_PHP_HAZARD_BRANCH, "variables whose names are computed"}},
    {"unserialize mysqli_fetch_object pg_fetch_object",
     {PW_PHP_HAZARD_BRANCH, "objects that are made from data"}},
    {"phpversion function_exists class_exists interface_exists extension_loaded get_magic_quotes_* "
     "_ gettext ngettext dgettext dngettext dcgettext ob_get_level spl_object_id spl_object_hash "
     "get_include_path getcwd",
     {PW_PHP_HAZARD_BRANCH, "the version and settings of PHP"}}};

static const pw_php_hazard none;

static bool is_plain_class(pw_php_text name, const pw_names *classes) {
  pw_php_word word = pw_php_word_of(name);
  return pw_php_has_word(classes, name) || pw_text_ends_with(word.bytes, "exception") ||
         pw_php_listed("stdclass error typeerror valueerror pdo mysqli sqlite3 datetime "
                       "datetimeimmutable datetimezone dateinterval",
                       word.bytes);
}

static pw_php_hazard hazard_of_class(const pw_php_ast *name, const pw_names *classes) {
  if (!name || name->kind != PW_PHP_AST_NAME || name->op != PW_PHP_NONE ||
      is_plain_class(name->text, classes))
    return none;
  return (pw_php_hazard){PW_PHP_HAZARD_CALL, "a class that is not the application's own"};
}

static pw_php_hazard hazard_of_call(const pw_php_ast *call) {
  if (call->children[0]->kind != PW_PHP_AST_NAME) return none;
  pw_php_word word = pw_php_word_of(call->children[0]->text);
  for (size_t i = 0; i < PW_COUNT(functions); i++) {
    if (pw_php_listed(functions[i].names, word.bytes)) return functions[i].hazard;
  }
  return none;
}

static bool is_written_name(const pw_php_ast *node) {
  return node && node->kind == PW_PHP_AST_STRING;
}

pw_php_hazard pw_php_hazard_of(const pw_php_ast *node, const pw_names *classes) {
  static const pw_php_hazard computed = {PW_PHP_HAZARD_BRANCH,
                                         "variables whose names are computed"};
  switch (node->kind) {
  case PW_PHP_AST_CALL: return hazard_of_call(node);
  case PW_PHP_AST_NEW:
  case PW_PHP_AST_STATIC_CALL:
  case PW_PHP_AST_CLASS: return hazard_of_class(node->children[0], classes);
  case PW_PHP_AST_TRY:
    return (pw_php_hazard){PW_PHP_HAZARD_BRANCH,
                           "a try, which errors that were not followed may leave"};
  case PW_PHP_AST_DYNAMIC_VARIABLE: return computed;
  case PW_PHP_AST_PROPERTY: return is_written_name(node->children[1]) ? none : computed;
  case PW_PHP_AST_INDEX:
    return pw_php_is_named(node->children[0], "GLOBALS") && !is_written_name(node->children[1])
               ? computed
               : none;
  case PW_PHP_AST_CONSTANT: {
    pw_php_word word = pw_php_word_of(node->text);
    if (!strcmp(word.bytes, "filter_callback")) return functions[0].hazard;
    return pw_php_listed("php_version* php_major_version php_minor_version php_os* php_int_* "
                         "php_debug php_shlib_suffix directory_separator path_separator",
                         word.bytes)
               ? (pw_php_hazard){PW_PHP_HAZARD_BRANCH, "the version and settings of PHP"}
               : none;
  }
  case PW_PHP_AST_VARIABLE:
    return pw_php_is_named(node, "_SESSION")
               ? (pw_php_hazard){PW_PHP_HAZARD_LEAK, "the session, which a later request may print"}
               : none;
  case PW_PHP_AST_UNARY:
    if (node->op == PW_PHP_EVAL) return (pw_php_hazard){PW_PHP_HAZARD_CALL, "eval"};
    return node->op == PW_PHP_THROW
               ? (pw_php_hazard){PW_PHP_HAZARD_LEAK, "an exception, which PHP itself may print"}
               : none;
  default: return none;
  }
}

/* A closure, a string, or an array that ends in one: whatever it calls is named in the code. */
static bool is_written_callback(const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_ARRAY && node->count == 2 && node->children[1])
    node = node->children[1]->children[0];
  return node->kind == PW_PHP_AST_CLOSURE || node->kind == PW_PHP_AST_STRING ||
         node->kind == PW_PHP_AST_NULL || node->flags & PW_PHP_AST_CALLABLE;
}

/* The built-ins that call back, by the position of the callback; the last, for any position. */
static const char *const callers[] = {
    ("call_user_func* forward_static_call* array_map register_shutdown_function set_error_handler "
     "set_exception_handler spl_autoload_register ob_start"),
    "array_filter array_reduce array_walk* usort uasort uksort preg_replace_callback",
    "array_udiff* array_uintersect* array_diff_u* array_intersect_u* preg_replace_callback_array"};

/* Whether the last part of a path is written, and is that of a PHP file. */
static bool names_php_file(const pw_php_ast *path) {
  if (path->kind == PW_PHP_AST_STRING && path->text.bytes[0] == '/') return false;
  while (path->kind == PW_PHP_AST_INTERPOLATE ||
         (path->kind == PW_PHP_AST_BINARY && path->op == PW_PHP_CONCAT))
    path = path->children[path->count - 1];
  return path->kind == PW_PHP_AST_STRING && (pw_text_ends_with(path->text.bytes, ".php") ||
                                             pw_text_ends_with(path->text.bytes, ".inc") ||
                                             pw_text_ends_with(path->text.bytes, ".phtml"));
}

bool pw_php_calls_any_name(const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_INCLUDE) return !names_php_file(node->children[0]);
  if (node->kind == PW_PHP_AST_METHOD_CALL || node->kind == PW_PHP_AST_STATIC_CALL)
    return !is_written_name(node->children[1]) ||
           !strcasecmp(node->children[1]->text.bytes, "fromCallable");
  if (node->kind != PW_PHP_AST_CALL) return false;
  const pw_php_ast *callee = node->children[0], *list = node->children[1];
  if (callee->kind != PW_PHP_AST_NAME) return callee->kind != PW_PHP_AST_CLOSURE;
  pw_php_word word = pw_php_word_of(callee->text);
  for (uint32_t i = 0; i < PW_COUNT(callers); i++) {
    if (!pw_php_listed(callers[i], word.bytes)) continue;
    for (uint32_t j = 0; list && j < list->count; j++)
      if (list->children[j]->text.bytes || list->children[j]->flags & PW_PHP_AST_SPREAD)
        return true;
    return i + 1 == PW_COUNT(callers) ||
           (list && i < list->count && !is_written_callback(list->children[i]->children[0]));
  }
  return false;
}

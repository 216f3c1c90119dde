/* Intrinsics for constants, variables, calls and handlers. */
#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/callback.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/call/shutdown.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/class/name_match.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/call.h"
#include "lang/php/eval/expression/lvalue.h"
#include "lang/php/eval/expression/property.h"
#include "lang/php/eval/intrinsic/intrinsic.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/limits.h"
#include "lang/php/project/program.h"
#include "lang/php/state/constant.h"
#include "lang/php/state/files.h"
#include "lang/php/state/join.h"
#include "lang/php/state/variable.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "page/semantics.h"

#include <ctype.h>
#include <string.h>

enum {
  EXTRACT_OVERWRITE,
  EXTRACT_SKIP,
  EXTRACT_PREFIX_SAME,
  EXTRACT_PREFIX_ALL,
  EXTRACT_PREFIX_INVALID,
  EXTRACT_PREFIX_IF_EXISTS,
  EXTRACT_IF_EXISTS
};

static const pw_php_symbol *name_in(pw_php *php, pw_php_value value) {
  pw_php_text text = pw_php_bytes(php, value);
  bool is_rooted = text.size && text.bytes[0] == '\\';
  return text.bytes ? pw_php_intern(php, text.bytes + is_rooted, text.size - is_rooted) : NULL;
}

/* With --define, a second definition is what the user means to override. */
static bool is_defined_twice(pw_php *php, const pw_php_symbol *name) {
  pw_php_value old = pw_php_constant_cell(php, name)->value;
  return old != pw_php_absent && pw_php_is_constant(old) && pw_php_has_one_path(php) &&
         !pw_php_program_deployment(php->program)->define_count;
}

static pw_php_value define(pw_php_call *call) {
  const pw_php_symbol *name = name_in(call->php, call->arguments[0]);
  if (name && is_defined_twice(call->php, name)) {
    pw_php_raise(call->php, PW_PHP_WARNING, pw_php_always, "Constant %s already defined",
                 name->name);
    return pw_php_false;
  }
  if (name) pw_php_define(call->php, name, call->arguments[1]);
  call->php->world->globals.has_unknown_constants |= !name;
  return pw_php_true;
}

/* NULL unless all of the class is known, or it has the constant. */
static pw_php_value has_constant(pw_php *php, pw_php_value class_name, const char *name) {
  pw_php_value found = pw_php_class_of(php, class_name);
  const pw_php_symbol *folded = pw_php_intern_folded(php, class_name->text.bytes, class_name->size);
  if (found->kind != PW_PAGE_DECLARATION && pw_php_is_in_library(php) &&
      pw_php_find_class(php, class_name, false) == pw_php_absent &&
      php->library->has_class(php, folded->name) == pw_php_never)
    return pw_php_false;
  if (found->kind != PW_PAGE_DECLARATION || !pw_php_link(php, found->pointer)) return NULL;
  pw_php_class *class = found->pointer;
  const pw_php_member *member =
      pw_php_member_of(php, class, PW_PHP_MEMBER_CONSTANT, pw_php_symbol_of(php, name));
  if (member) return pw_php_bool(php->frame->unit->is_prelude || pw_php_is_visible(php, member));
  return pw_php_is_all_known(class) ? pw_php_false : NULL;
}

static pw_php_value defined(pw_php_call *call) {
  pw_php *php = call->php;
  const pw_php_symbol *name = name_in(php, call->arguments[0]);
  if (!name) return NULL;
  const char *colons = strstr(name->name, "::");
  if (colons)
    return has_constant(php, pw_php_string(php, name->name, (size_t)(colons - name->name)),
                        colons + 2);
  pw_php_condition is_missing =
      pw_php_is_absent(php, pw_php_get(php, pw_php_constant_cell(php, name)));
  if (is_missing != pw_php_never && php->world->globals.has_unknown_constants)
    is_missing = pw_php_and(
        php, is_missing, pw_php_has_type(php, pw_php_unknown_constant(php, name), PW_TYPE_ABSENT));
  return pw_php_from_condition(php, pw_php_negate(php, is_missing));
}

static pw_php_value constant(pw_php_call *call) {
  pw_php *php = call->php;
  const pw_php_symbol *name = name_in(php, call->arguments[0]);
  if (!name) return NULL;
  const char *colons = strstr(name->name, "::");
  if (!colons)
    return pw_php_replace_absent(php, pw_php_get(php, pw_php_constant_cell(php, name)),
                                 pw_php_unknown_constant(php, name));
  pw_php_value class =
      pw_php_class_of(php, pw_php_string(php, name->name, (size_t)(colons - name->name)));
  return pw_php_class_constant(php, class, (pw_php_name){pw_php_c_string(php, colons + 2), NULL});
}

static pw_php_value function_exists(pw_php_call *call) {
  pw_php_text name = pw_php_bytes(call->php, call->arguments[0]);
  if (!name.bytes)
    return pw_php_call_with_matches(
        call, 0,
        pw_php_matching_functions(call->php, pw_php_to_string(call->php, call->arguments[0])));
  return pw_php_from_condition(
      call->php,
      pw_php_function_exists(call->php, pw_php_intern_folded(call->php, name.bytes, name.size)));
}

static pw_php_value has_callable_form(pw_php *php, pw_php_value value) {
  if (value->types == PW_TYPE_STRING) return pw_php_true;
  if (value->kind != PW_PAGE_ARRAY || !pw_php_array_is_exact(value)) return NULL;
  if (pw_php_array_size(value) != 2) return pw_php_false;
  pw_php_condition has_receiver = pw_php_has_type(
      php, pw_php_array_get(php, value, pw_php_int(php, 0)), PW_TYPE_STRING | PW_TYPE_OBJECT);
  return pw_php_from_condition(
      php, pw_php_and(php, has_receiver,
                      pw_php_has_type(php, pw_php_array_get(php, value, pw_php_int(php, 1)),
                                      PW_TYPE_STRING)));
}

static pw_php_value is_callable(pw_php_call *call) {
  if (call->count > 1 && call->arguments[1] != pw_php_false &&
      call->arguments[0]->types & (PW_TYPE_STRING | PW_TYPE_ARRAY))
    return has_callable_form(call->php, call->arguments[0]);
  return pw_php_from_condition(call->php, pw_php_is_callable(call->php, call->arguments[0]));
}

static pw_php_value call_user_func(pw_php_call *call) {
  const pw_php_arguments *passed = call->php->stack.passed;
  pw_php_arguments arguments = {
      call->arguments + 1, NULL,         passed->names ? passed->names + 1 : NULL,
      call->count - 1,     passed->more, NULL};
  return pw_php_dispatch(call->php, call->arguments[0], &arguments);
}

static pw_php_value call_user_func_array(pw_php_call *call) {
  pw_php_arguments arguments = {0};
  pw_php_spread(call->php, &arguments, call->arguments[1]);
  return pw_php_dispatch(call->php, call->arguments[0], &arguments);
}

static pw_php_value func_get_args(pw_php_call *call) {
  pw_php *php = call->php;
  const pw_php_frame *frame = php->frame;
  if (!frame->locals) return NULL;
  const pw_php_ast *parameters = frame->function->node->children[0];
  pw_php_value array = pw_php_empty_array;
  for (uint32_t i = 0; i < frame->argument_count; i++) {
    pw_php_value value = frame->arguments[i];
    pw_php_condition is_passed = pw_php_negate(php, pw_php_is_absent(php, value));
    if (i < parameters->count && !(parameters->children[i]->flags & PW_PHP_AST_SPREAD))
      value = frame->locals[parameters->children[i]->children[0]->slot].value;
    array = pw_php_array_add(php, array, is_passed, pw_php_int(php, i),
                             pw_php_defined(php, pw_php_resolve(php, value)));
  }
  return frame->more_arguments ? pw_php_array_add_rest(php, array, NULL, frame->more_arguments)
                               : array;
}

static pw_php_value func_get_arg(pw_php_call *call) {
  pw_php_value all = func_get_args(call);
  return all ? pw_php_defined(call->php, pw_php_array_get(call->php, all, call->arguments[0]))
             : NULL;
}

static pw_php_value func_num_args(pw_php_call *call) {
  pw_php_value all = func_get_args(call);
  return all ? pw_php_array_count(call->php, all) : NULL;
}

static bool is_variable_name(pw_php *php, pw_php_value key) {
  pw_php_text name = pw_php_is_text(key) ? pw_php_bytes(php, key) : (pw_php_text){0};
  for (uint32_t i = 0; i < name.size; i++) {
    unsigned char byte = name.bytes[i];
    if (!isalpha(byte) && byte != '_' && byte < 0x80 && !(i && isdigit(byte))) return false;
  }
  return name.size && strcmp(name.bytes, "this") != 0;
}

/* Returns 1 where it has set the variable, and else 0. */
static pw_php_value set_variable(pw_php *php, pw_php_value name, pw_php_value value,
                                 pw_php_condition when) {
  if (!is_variable_name(php, name)) when = pw_php_never;
  if (when != pw_php_never)
    pw_php_change_cell(php, pw_php_variable_named(php, name_in(php, name)),
                       &(pw_php_change){.kind = PW_PHP_CHANGE_ASSIGN, .value = value}, 0, when);
  return pw_php_choice(php, when, pw_php_int(php, 1), pw_php_int(php, 0));
}

/* Returns how many variables the entry has set. */
static pw_php_value extract_entry(pw_php *php, pw_php_entry entry, int64_t mode,
                                  pw_php_value prefix) {
  bool is_valid = is_variable_name(php, entry.key);
  if (mode == EXTRACT_OVERWRITE || (mode == EXTRACT_PREFIX_INVALID && is_valid))
    return set_variable(php, entry.key, entry.value, entry.present);
  pw_php_value prefixed =
      pw_php_concat(php, pw_php_concat(php, prefix, pw_php_c_string(php, "_")), entry.key);
  if (mode == EXTRACT_PREFIX_ALL || mode == EXTRACT_PREFIX_INVALID)
    return set_variable(php, prefixed, entry.value, entry.present);
  if (!is_valid) return pw_php_int(php, 0);
  pw_php_condition is_free = pw_php_is_absent(
      php, pw_php_load(php, pw_php_variable_named(php, name_in(php, entry.key)), NULL));
  pw_php_condition is_taken = pw_php_and(php, entry.present, pw_php_negate(php, is_free));
  is_free = pw_php_and(php, entry.present, is_free);
  if (mode == EXTRACT_SKIP) return set_variable(php, entry.key, entry.value, is_free);
  pw_php_value count =
      set_variable(php, mode == EXTRACT_IF_EXISTS ? entry.key : prefixed, entry.value, is_taken);
  if (mode != EXTRACT_PREFIX_SAME) return count;
  return pw_php_calculate(php, PW_PHP_ADD, count,
                          set_variable(php, entry.key, entry.value, is_free));
}

static pw_php_value extract(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_to_array(php, call->arguments[0]);
  int64_t mode = call->count > 1 && call->arguments[1]->kind == PW_PAGE_INTEGER
                     ? call->arguments[1]->integer & 0xff
                     : 0;
  pw_php_value prefix = call->count > 2 ? call->arguments[2] : pw_php_empty_string;
  int64_t count = 0;
  bool is_counted = true;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);) {
    pw_php_value set = extract_entry(php, entry, mode, prefix);
    is_counted &= set->kind == PW_PAGE_INTEGER;
    if (is_counted) count += set->integer;
  }
  pw_php_value rest = pw_php_array_rest(array);
  if (!rest) return is_counted ? pw_php_int(php, count) : pw_php_array_count(php, array);
  pw_php_cell *unnamed = pw_php_unnamed(php, false);
  pw_php_set(php, unnamed, pw_php_widen(php, unnamed->value, rest, 0));
  for (const pw_php_variable *global = php->frame->owner ? NULL : php->world->globals.variables;
       global; global = global->next)
    if (global->cell->value == pw_php_absent) pw_php_set(php, global->cell, unnamed->value);
  return pw_php_array_count(php, array);
}

static pw_php_value compact_into(pw_php *php, pw_php_value array, pw_php_value names) {
  if (names->kind == PW_PAGE_ARRAY) {
    if (!pw_php_tick(php)) return array;
    for (pw_php_entry entry = {0}; pw_php_array_next(php, names, &entry);)
      array = compact_into(php, array, entry.value);
    if (!pw_php_array_rest(names)) return array;
  }
  if (!pw_php_is_text(names))
    return pw_php_array_add_rest(php, array, pw_php_any_of(php, names, PW_TYPE_STRING),
                                 pw_php_any_of(php, pw_php_scope_array(php, false), PW_TYPE_ANY));
  pw_php_value value = pw_php_load(php, pw_php_variable_named(php, name_in(php, names)), NULL);
  if (php->frame->owner && php->frame->owner->unnamed)
    value = pw_php_replace_absent(php, value, php->frame->owner->unnamed->value);
  if (value == pw_php_absent && php->frame->self && !strcmp(pw_php_bytes(php, names).bytes, "this"))
    value = php->frame->self;
  if (value == pw_php_absent)
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always, "compact(): Undefined variable $%v", names);
  return pw_php_array_set(php, array, names, value);
}

static pw_php_value compact(pw_php_call *call) {
  return compact_into(call->php, pw_php_empty_array,
                      pw_php_array_of(call->php, call->arguments, call->count));
}

static pw_php_value get_defined_vars(pw_php_call *call) {
  return pw_php_scope_array(call->php, false);
}

/* Adds a callback to a list of hooks, unless it is there. */
static void enlist(pw_php *php, pw_php_cell *list, pw_php_value value, bool is_first) {
  pw_php_value old = pw_php_to_array(php, pw_php_get(php, list)),
               array = is_first ? pw_php_array_of(php, &value, 1) : old;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, old, &entry);) {
    if (entry.value->hash == value->hash &&
        (entry.present == pw_php_always || php->nesting.fixpoints))
      return;
    if (is_first) array = pw_php_array_add(php, array, entry.present, NULL, entry.value);
  }
  /* Keyed by what they hold, so that the two sides of a branch merge entry by entry. */
  pw_php_value key =
      pw_php_concat(php, pw_php_c_string(php, "#"), pw_php_int(php, (int64_t)(value->hash >> 1)));
  pw_php_set(php, list, is_first ? array : pw_php_array_set(php, array, key, value));
}

static pw_php_value spl_autoload_register(pw_php_call *call) {
  if (call->count)
    enlist(call->php, &call->php->world->hooks.autoloaders, call->arguments[0],
           call->count > 2 && call->arguments[2] == pw_php_true);
  return pw_php_true;
}

static pw_php_value spl_autoload_unregister(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value old = pw_php_to_array(php, pw_php_get(php, &php->world->hooks.autoloaders)),
               kept = pw_php_empty_array;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, old, &entry);)
    if (entry.value->hash != call->arguments[0]->hash)
      kept = pw_php_array_add(php, kept, entry.present, entry.key, entry.value);
  pw_php_set(php, &php->world->hooks.autoloaders, kept);
  return pw_php_true;
}

static pw_php_value register_shutdown_function(pw_php_call *call) {
  pw_php_value both[] = {call->arguments[0],
                         pw_php_array_of(call->php, call->arguments + 1, call->count - 1)};
  enlist(call->php, &call->php->world->hooks.shutdown, pw_php_array_of(call->php, both, 2), false);
  return pw_php_null;
}

static pw_php_cell *setting_of(const pw_php_call *call) {
  return (pw_php_cell *)((char *)call->php->world + call->builtin->variant);
}

static pw_php_value get_setting(pw_php_call *call) {
  return pw_php_get(call->php, setting_of(call));
}

static pw_php_value swap_setting(pw_php_call *call) {
  pw_php_value old = get_setting(call);
  pw_php_set(call->php, setting_of(call), call->count ? call->arguments[0] : pw_php_null);
  return old;
}

static pw_php_value ini_set(pw_php_call *call) {
  const char *name = pw_php_bytes(call->php, call->arguments[0]).bytes;
  if (name && !strcmp(name, "include_path"))
    pw_php_set(call->php, &call->php->world->files.include_path, call->arguments[1]);
  return NULL;
}

/* It loads the session, unless one is open, whatever the page has done to the variable. */
static pw_php_value session_start(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_cell *cell = pw_php_global(php, pw_php_symbol_of(php, "_SESSION"));
  pw_php_value old = pw_php_get(php, cell);
  pw_php_value loaded = pw_php_to_array(
      php, pw_php_root(php, PW_SOURCE_SESSION, "$_SESSION", PW_TYPE_ARRAY | PW_TYPE_OBJECT));
  if (old->kind == PW_PAGE_ARRAY && !pw_php_array_rest(old)) old = pw_php_one_of(php, old, loaded);
  pw_php_set(php, cell, pw_php_replace_absent(php, old, loaded));
  return NULL;
}

static pw_php_value change_folder(pw_php_call *call) {
  pw_php *php = call->php;
  const char *path = pw_php_bytes(php, call->arguments[0]).bytes;
  if (!path) return NULL;
  path = pw_php_absolute_path(php, path);
  pw_php_presence presence = pw_php_program_probe(php->program, path);
  if (presence == PW_PHP_IS_FOLDER || presence == PW_PHP_OUTSIDE)
    pw_php_set(php, &php->world->files.folder, pw_php_c_string(php, path));
  return presence == PW_PHP_OUTSIDE ? NULL : pw_php_bool(presence == PW_PHP_IS_FOLDER);
}

#define SETTING(field) .variant = (int)offsetof(pw_php_world, field)

const pw_php_builtin pw_php_scope_builtins[] = {
    {.name = "define", .function = define, .required = 2, .split = 1},
    {.name = "defined", .function = defined, .types = PW_TYPE_BOOL, .required = 1, .split = 1},
    {.name = "constant",
     .function = constant,
     .required = 1,
     .split = 1,
     .semantics = &(const pw_page_semantics){.carriers = PW_PAGE_NO_ARGUMENT}},
    {.name = "function_exists",
     .function = function_exists,
     .types = PW_TYPE_BOOL,
     .required = 1,
     .split = 1},
    {.name = "is_callable", .function = is_callable, .types = PW_TYPE_BOOL, .required = 1},
    {.name = "call_user_func",
     .function = call_user_func,
     .required = 1,
     .variant = PW_PHP_FORWARDS},
    {.name = "forward_static_call",
     .function = call_user_func,
     .required = 1,
     .variant = PW_PHP_FORWARDS},
    {.name = "call_user_func_array", .function = call_user_func_array, .required = 2},
    {.name = "forward_static_call_array", .function = call_user_func_array, .required = 2},
    {.name = "func_get_args", .function = func_get_args, .types = PW_TYPE_ARRAY},
    {.name = "func_get_arg", .function = func_get_arg, .required = 1},
    {.name = "func_num_args", .function = func_num_args, .types = PW_TYPE_INT},
    {.name = "extract", .function = extract, .required = 1},
    {.name = "compact", .function = compact},
    {.name = "get_defined_vars", .function = get_defined_vars},
    {.name = "spl_autoload_register", .function = spl_autoload_register},
    {.name = "spl_autoload_unregister", .function = spl_autoload_unregister, .required = 1},
    {.name = "spl_autoload_functions", .function = get_setting, SETTING(hooks.autoloaders)},
    {.name = "register_shutdown_function", .function = register_shutdown_function, .required = 1},
    {.name = "set_include_path",
     .function = swap_setting,
     .required = 1,
     SETTING(files.include_path)},
    {.name = "ini_set",
     .function = ini_set,
     .types = PW_TYPE_STRING | PW_TYPE_FALSE,
     .required = 2,
     .source = PW_SOURCE_ENVIRONMENT},
    {.name = "session_start",
     .function = session_start,
     .types = PW_TYPE_BOOL,
     .source = PW_SOURCE_ENVIRONMENT},
    {.name = "get_include_path", .function = get_setting, SETTING(files.include_path)},
    {.name = "getcwd", .function = get_setting, SETTING(files.folder)},
    {.name = "chdir", .function = change_folder, .types = PW_TYPE_BOOL, .required = 1, .split = 1},
    {0}};

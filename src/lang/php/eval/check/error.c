#include "lang/php/eval/check/error.h"

#include "base/tunables.h"
#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <stdarg.h>
#include <string.h>

static bool is_warning(unsigned fault) { return fault < PW_PHP_ERROR; }

static bool is_faithful(const pw_php *php) {
  const pw_php_world *world = php->world;
  return !world->counts.skipped_calls && !world->counts.unseen_calls &&
         !world->globals.has_unknown_constants;
}

static bool has_room(const pw_php *php) {
  return is_faithful(php) && php->world->counts.doubtful_faults < PW_TUNED(php_doubtful_faults) &&
         pw_php_effort(php) < PW_TUNED(php_doubtful_fault_effort);
}

static bool is_muted(const pw_php *php, unsigned fault) {
  return !pw_php_alive(php) || php->frame->unit->is_prelude || php->stack.muted == php->frame ||
         (is_warning(fault) && !pw_php_has_handler(php));
}

/* Takes the size of some code from `fuel`, with that of the functions which it calls by name. */
static void measure(pw_php *php, const pw_php_ast *node, int *fuel) {
  if (!node || --*fuel < 0) return;
  for (uint32_t i = 0; i < node->count; i++) measure(php, node->children[i], fuel);
  if (node->kind == PW_PHP_AST_METHOD_CALL || node->kind == PW_PHP_AST_STATIC_CALL ||
      node->kind == PW_PHP_AST_INCLUDE)
    *fuel -= PW_TUNED(php_light_handler) / 4;
  if (node->kind != PW_PHP_AST_CALL || node->children[0]->kind != PW_PHP_AST_NAME) return;
  pw_php_text name = node->children[0]->text;
  pw_php_value called =
      pw_php_declared_function(php, pw_php_intern_folded(php, name.bytes, name.size));
  if (called->kind == PW_PAGE_DECLARATION)
    measure(php, ((const pw_php_function *)called->pointer)->node, fuel);
}

/* A large handler, such as one that draws an error page, would run much of the application before
 * that is set up, and spoil the summaries of its functions. */
static bool has_light_handler(pw_php *php) {
  pw_php_value handler =
      pw_php_hook_part(php, php->world->hooks.error_handler.value, PW_PHP_HOOK_CALLBACK);
  const pw_php_function *function = NULL;
  pw_php_text name = pw_php_bytes(php, handler);
  if (name.bytes)
    handler = pw_php_declared_function(php, pw_php_intern_folded(php, name.bytes, name.size));
  if (handler->kind == PW_PAGE_DECLARATION) function = handler->pointer;
  if (handler->kind == PW_PAGE_OBJECT && pw_php_object_of(handler)->closure)
    function = pw_php_object_of(handler)->closure->callee.function;
  int fuel = PW_TUNED(php_light_handler);
  if (function) measure(php, function->node, &fuel);
  return function && fuel >= 0;
}

bool pw_php_heeds(pw_php *php, unsigned fault) {
  if (is_muted(php, fault)) return false;
  if (is_warning(fault))
    return has_room(php) && (pw_php_is_in_own_try(php) || has_light_handler(php));
  const pw_php_join_point *catcher = pw_php_error_catcher(php);
  return catcher && (has_room(php) || !catcher->arrivals.count);
}

/* The condition under which the fault is followed. */
static pw_php_condition followed(pw_php *php, unsigned fault, pw_php_condition when) {
  bool is_sure = when == pw_php_always && is_faithful(php);
  bool is_handled =
      pw_php_has_one_path(php) && php->world->hooks.exception_handler.value != pw_php_null;
  if (is_sure && (!(fault & PW_PHP_LENIENT) || pw_php_error_catcher(php) || is_handled))
    return when;
  if (is_sure ? !has_room(php) : !pw_php_heeds(php, fault)) return pw_php_never;
  php->world->counts.doubtful_faults++;
  return when == pw_php_always ? pw_php_chance(php) : when;
}

static pw_php_value type_of(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  static const struct {
    unsigned types;
    const char *name;
  } names[] = {{PW_TYPE_NOTHING, "null"}, {PW_TYPE_BOOL, "bool"},     {PW_TYPE_INT, "int"},
               {PW_TYPE_FLOAT, "float"},  {PW_TYPE_STRING, "string"}, {PW_TYPE_ARRAY, "array"}};
  if (value->kind == PW_PAGE_OBJECT) return pw_php_object_of(value)->class->name;
  unsigned types = pw_php_types_now(php, value, NULL);
  for (size_t i = 0; i < PW_COUNT(names); i++)
    if (!(types & ~names[i].types)) return pw_php_c_string(php, names[i].name);
  return pw_php_unknown(php, PW_SOURCE_COMPUTED, "the name of a type", PW_TYPE_STRING);
}

static pw_php_value source_of(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_FLOAT) return pw_php_exact_float(php, value->real);
  pw_php_value quote = pw_php_choice(php, pw_php_has_type(php, value, PW_TYPE_STRING),
                                     pw_php_c_string(php, "\""), pw_php_empty_string);
  return pw_php_plain_concat(php, pw_php_plain_concat(php, quote, value), quote);
}

static pw_php_value shown(pw_php *php, char letter, pw_php_value value) {
  value = pw_php_refine(php, value);
  return letter == 'v' ? value
                       : pw_php_map_choice(php, value, letter == 't' ? type_of : source_of, NULL);
}

static pw_php_value formatted(pw_php *php, const char *format, va_list values) {
  pw_php_value message = pw_php_empty_string;
  for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
    message = pw_php_plain_concat(php, message, pw_php_string(php, format, mark - format));
    pw_php_value part = mark[1] == 's'   ? pw_php_c_string(php, va_arg(values, const char *))
                        : mark[1] == 'd' ? pw_php_int(php, va_arg(values, int))
                                         : shown(php, mark[1], va_arg(values, pw_php_value));
    message = pw_php_plain_concat(php, message, part);
  }
  return pw_php_plain_concat(php, message, pw_php_c_string(php, format));
}

void pw_php_raise(pw_php *php, unsigned fault, pw_php_condition when, const char *format, ...) {
  static const char *const classes[] = {"Error",           "TypeError",
                                        "ValueError",      "ArgumentCountError",
                                        "ArithmeticError", "DivisionByZeroError"};
  if (when == pw_php_never || is_muted(php, fault)) return;
  when = pw_php_decide(php, when);
  if (when == pw_php_never) return;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, followed(php, fault, when))) {
    va_list values;
    va_start(values, format);
    pw_php_value message = formatted(php, format, values);
    va_end(values);
    if (!is_warning(fault)) pw_php_doubt(php, "an error that another version of PHP may not raise");
    if (is_warning(fault))
      pw_php_handle_error(php, pw_php_int(php, fault), message);
    else
      pw_php_throw_error(php, classes[(fault & ~PW_PHP_LENIENT) - PW_PHP_ERROR], message);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

pw_php_condition pw_php_faulty_types(pw_php *php, unsigned fault, pw_php_value value,
                                     unsigned types) {
  if (types & PW_TYPE_NULL) types |= PW_TYPE_ABSENT;
  if (!(value->types & types)) return pw_php_never;
  if (pw_php_is(value, types)) return pw_php_always;
  return pw_php_heeds(php, fault) ? pw_php_has_type(php, value, types) : pw_php_never;
}

pw_php_condition pw_php_faulty(pw_php *php, unsigned fault, pw_php_value value, pw_php_mapper *test,
                               void *context) {
  bool is_plain = value->kind == PW_PAGE_ARRAY || !(value->flags & PW_PAGE_VARIES);
  if (is_plain ? is_muted(php, fault) : !pw_php_heeds(php, fault)) return pw_php_never;
  return pw_php_truth(php, pw_php_map_choice(php, value, test, context));
}

pw_php_value pw_php_running_file(pw_php *php, const pw_php_frame *frame) {
  while (frame && frame->unit->is_prelude) frame = frame->caller;
  return frame && frame->unit->file
             ? pw_php_c_string(php, frame->unit->file->path)
             : pw_php_unknown(php, PW_SOURCE_ENVIRONMENT, "a file", PW_TYPE_STRING);
}

static pw_php_value call_handler(pw_php *php, pw_php_value top, void *context) {
  const pw_php_value *error = context;
  if (!(top->types & PW_TYPE_ARRAY)) return pw_php_false;
  pw_php_value handler = pw_php_hook_part(php, top, PW_PHP_HOOK_CALLBACK);
  pw_php_value levels = pw_php_hook_part(php, top, PW_PHP_HOOK_LEVELS);
  pw_php_condition takes =
      pw_php_and(php, pw_php_truth(php, handler),
                 pw_php_truth(php, pw_php_calculate(php, PW_PHP_BIT_AND, levels, error[0])));
  pw_php_value values[] = {error[0], error[1], pw_php_running_file(php, php->frame),
                           pw_php_int(php, php->operand_line)};
  pw_php_value result = pw_php_invoke_if(php, takes, handler, values, PW_COUNT(values));
  return pw_php_from_condition(
      php, pw_php_and(php, takes, pw_php_negate(php, pw_php_has_type(php, result, PW_TYPE_FALSE))));
}

pw_php_condition pw_php_handle_error(pw_php *php, pw_php_value level, pw_php_value message) {
  pw_php_value top = pw_php_get(php, &php->world->hooks.error_handler);
  if (!pw_php_has_handler(php)) return pw_php_never;
  php->stack.is_handling = true;
  pw_php_value is_taken = pw_php_split(php, top, call_handler, (pw_php_value[]){level, message});
  php->stack.is_handling = false;
  return pw_php_truth(php, is_taken);
}

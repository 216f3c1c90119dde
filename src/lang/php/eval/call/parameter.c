#include "lang/php/eval/call/parameter.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/string.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/callback.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/type.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/join.h"
#include "lang/php/state/reference.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>

/* Of the running function, as PHP's messages give it. */
static pw_php_value function_name(pw_php *php) {
  const pw_php_frame *frame = php->frame;
  const pw_php_ast *node = frame->function->node;
  pw_php_value name =
      pw_php_c_string(php, node->kind == PW_PHP_AST_CLOSURE ? "{closure}" : node->text.bytes);
  if (!frame->class) return name;
  return pw_php_plain_concat(php, frame->class->name,
                             pw_php_plain_concat(php, pw_php_c_string(php, "::"), name));
}

/* " in FILE on line N", for a call in the program's own code. */
static pw_php_value call_place(pw_php *php, const char *start, const pw_php_arguments *arguments) {
  if (!arguments->site || php->frame->caller->unit->is_prelude) return pw_php_empty_string;
  const pw_php_value parts[] = {pw_php_running_file(php, php->frame->caller),
                                pw_php_c_string(php, " on line "),
                                pw_php_int(php, arguments->site->line)};
  pw_php_value place = pw_php_c_string(php, start);
  for (size_t i = 0; i < PW_COUNT(parts); i++) place = pw_php_plain_concat(php, place, parts[i]);
  return place;
}

static void check_count(pw_php *php, const pw_php_ast *parameters,
                        const pw_php_arguments *arguments) {
  uint32_t most = parameters->count, least;
  if (parameters->children[most - 1]->flags & PW_PHP_AST_SPREAD) most--;
  for (least = most; least && parameters->children[least - 1]->children[1];) least--;
  if (arguments->count >= least || arguments->more) return;
  pw_php_raise(php, PW_PHP_COUNT_ERROR | PW_PHP_LENIENT, pw_php_always,
               "Too few arguments to function %v(), %d passed%v and %s %d expected",
               function_name(php), (int)arguments->count, call_place(php, " in ", arguments),
               least == most ? "exactly" : "at least", (int)least);
}

/* Whether the type is `callable`, and the value a string or an array that surely is none. */
static bool is_not_callable(pw_php *php, const pw_php_typing *typing, pw_php_value value) {
  return typing->type->count == 1 && pw_php_is_constant(value) &&
         value->types & (PW_TYPE_STRING | PW_TYPE_ARRAY) &&
         !strcmp(typing->type->children[0]->text.bytes, "callable") && !php->frame->class &&
         !php->frame->caller->class && pw_php_is_callable(php, value) == pw_php_never;
}

static pw_php_value typed_argument(pw_php *php, const pw_php_ast *parameter,
                                   const pw_php_arguments *arguments, uint32_t index,
                                   pw_php_value value) {
  const pw_php_frame *frame = php->frame;
  const pw_php_ast *initial = parameter->children[1];
  pw_php_typing typing = {parameter->children[2], frame->unit, frame->class,
                          .takes_null = initial && initial->kind == PW_PHP_AST_NULL};
  if (!typing.type) return value;
  pw_php_value given = pw_php_resolve(php, value);
  bool is_refused = pw_php_has_one_path(php) && is_not_callable(php, &typing, given);
  if (!is_refused && pw_php_surely_fits(&typing, given)) return value;
  php->operand_line = parameter->line;
  typing.is_strict = arguments->site && frame->caller->unit->tree->strict_types;
  /* A generator's arguments are bound only when it starts, far from its call. */
  pw_php_condition fails = index < arguments->count && !frame->consumer
                               ? pw_php_misfit(php, &typing, given)
                               : pw_php_never;
  if (is_refused) fails = pw_php_always;
  bool is_named = !(parameter->flags & PW_PHP_AST_SPREAD);
  if (fails != pw_php_never)
    pw_php_raise(php, PW_PHP_TYPE_ERROR, fails,
                 "%v(): Argument #%d%s%s%s must be of type %s, %t given%v", function_name(php),
                 (int)index + 1, is_named ? " ($" : "", is_named ? parameter->text.bytes : "",
                 is_named ? ")" : "", pw_php_type_text(php, &typing), given,
                 call_place(php, ", called in ", arguments));
  pw_php_value converted = pw_php_coerce(php, &typing, given);
  if (given == value) return converted;
  if (converted != given && value->kind == PW_PAGE_ALIAS)
    pw_php_assign_cell(php, value->pointer, converted);
  return value;
}

static pw_php_value collect(pw_php *php, const pw_php_ast *parameter,
                            const pw_php_arguments *arguments, uint32_t first) {
  pw_php_value array = pw_php_empty_array;
  for (uint32_t i = first; i < arguments->count; i++) {
    const char *name = arguments->names ? arguments->names[i] : NULL;
    pw_php_value value = arguments->values[i];
    if (!(value->types & PW_TYPE_ABSENT))
      value = typed_argument(php, parameter, arguments, i, value);
    array = pw_php_array_add(php, array, pw_php_always, name ? pw_php_c_string(php, name) : NULL,
                             value);
  }
  return arguments->more ? pw_php_array_add_rest(php, array, NULL, arguments->more) : array;
}

static void bind(pw_php *php, const pw_php_ast *parameter, const pw_php_arguments *arguments,
                 uint32_t index) {
  pw_php_value value = index < arguments->count
                           ? arguments->values[index]
                           : pw_php_one_of(php, arguments->more, pw_php_absent);
  if (parameter->flags & PW_PHP_AST_SPREAD) {
    value = collect(php, parameter, arguments, index);
  } else {
    bool is_missing = value->kind != PW_PAGE_UNKNOWN && value->types & PW_TYPE_ABSENT;
    if (value == pw_php_absent && arguments->names && index < arguments->count &&
        !parameter->children[1])
      pw_php_raise(php, PW_PHP_COUNT_ERROR, pw_php_always, "%v(): Argument #%d ($%s) not passed",
                   function_name(php), (int)index + 1, parameter->text.bytes);
    if (is_missing)
      value = pw_php_replace_absent(
          php, value,
          parameter->children[1] ? pw_php_value_of(php, parameter->children[1]) : pw_php_null);
    value = typed_argument(php, parameter, arguments, is_missing ? UINT32_MAX : index, value);
  }
  value = pw_php_materialize(php, value);
  const pw_php_ast *variable = parameter->children[0];
  if (value->kind == PW_PAGE_ALIAS) {
    value = pw_php_hold(php, value);
    pw_php_set(php, &php->frame->locals[variable->slot], pw_php_counted(value));
  } else {
    pw_php_set(php, &php->frame->locals[variable->slot], value);
  }
  if (parameter->flags & (PW_PHP_AST_IS_PUBLIC | PW_PHP_AST_IS_PROTECTED | PW_PHP_AST_IS_PRIVATE |
                          PW_PHP_AST_IS_READONLY) &&
      php->frame->self)
    pw_php_set(php,
               pw_php_property_cell(php, php->frame->self->pointer,
                                    pw_php_site_symbol(php, variable, false)),
               pw_php_hold(php, value));
}

void pw_php_bind_parameters(pw_php *php, const pw_php_arguments *arguments) {
  const pw_php_ast *parameters = php->frame->function->node->children[0];
  for (uint32_t i = 0; i < parameters->count; i++) bind(php, parameters->children[i], arguments, i);
  if (arguments->count < parameters->count) check_count(php, parameters, arguments);
}

pw_php_value pw_php_typed_result(pw_php *php, pw_php_value result) {
  const pw_php_frame *frame = php->frame;
  pw_php_typing typing = {frame->function->node->children[2], frame->unit, frame->class,
                          .is_strict = frame->unit->tree->strict_types};
  pw_php_value value = result ? result : pw_php_null;
  if (!typing.type || frame->consumer || !pw_php_alive(php)) return value;
  bool needs_value = !result && strcmp(typing.type->children[0]->text.bytes, "void") != 0;
  if (!needs_value && pw_php_surely_fits(&typing, value)) return value;
  pw_php_condition fails = needs_value ? pw_php_always : pw_php_misfit(php, &typing, value);
  if (fails != pw_php_never)
    pw_php_raise(php, PW_PHP_TYPE_ERROR, fails,
                 result ? "%v(): Return value must be of type %s, %t returned"
                        : "%v(): Return value must be of type %s, none returned",
                 function_name(php), pw_php_type_text(php, &typing), value);
  return pw_php_coerce(php, &typing, value);
}

#include "lang/php/eval/check/signature.h"

#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/heap.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/type.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"

#include <stdio.h>
#include <string.h>

const pw_php_ast *pw_php_parameters_of(pw_php *php, pw_php_symbol *name) {
  if (!name->knows_signature) {
    char start[80];
    snprintf(start, sizeof start, "\nfunction %s(", name->name);
    const char *line = strstr(pw_php_signatures, start);
    pw_php_source source = {.name = name->name,
                            .bytes = line,
                            .size = line ? strcspn(line + 1, "\n") + 1 : 0,
                            .is_code = true};
    name->signature = line ? pw_php_unit_from(php, &source, (uintptr_t)line) : NULL;
    name->knows_signature = true;
  }
  return name->signature ? name->signature->tree->declarations.items[0]->children[0] : NULL;
}

static bool is_variadic(const pw_php_ast *parameters) {
  return parameters->children[parameters->count - 1]->flags & PW_PHP_AST_SPREAD;
}

/* NULL if PHP does not say what it is. */
static pw_php_value default_of(pw_php *php, const pw_php_ast *node) {
  switch (node ? node->kind : PW_PHP_AST_CONSTANT) {
  case PW_PHP_AST_NULL: return pw_php_null;
  case PW_PHP_AST_BOOLEAN: return pw_php_bool(node->integer);
  case PW_PHP_AST_INTEGER: return pw_php_int(php, node->integer);
  case PW_PHP_AST_FLOAT: return pw_php_float(php, node->real);
  case PW_PHP_AST_STRING: return pw_php_string(php, node->text.bytes, node->text.size);
  case PW_PHP_AST_ARRAY: return pw_php_empty_array;
  case PW_PHP_AST_UNARY:
    return pw_php_calculate(php, PW_PHP_SUBTRACT, pw_php_int(php, 0),
                            default_of(php, node->children[0]));
  default: return NULL;
  }
}

static pw_php_arguments with_room(pw_php *php, const pw_php_arguments *given, uint32_t more) {
  pw_php_arguments copy = *given;
  size_t size = (given->count + more) * sizeof(void *);
  copy.values = pw_php_allocate(php, size);
  copy.sources = pw_php_allocate(php, size);
  return copy;
}

/* False if a name or a default is missing, and the arguments must stay as they are. */
static bool place_named(pw_php *php, const pw_php_ast *parameters, const pw_php_arguments *given,
                        pw_php_arguments *placed) {
  *placed = with_room(php, given, parameters->count);
  placed->names = NULL, placed->count = 0;
  uint32_t fixed = parameters->count - is_variadic(parameters);
  for (uint32_t i = 0; i < given->count; i++) {
    const char *name = given->names[i];
    uint32_t at = name ? 0 : i;
    while (name && at < fixed && strcmp(parameters->children[at]->text.bytes, name) != 0) at++;
    if (name && at == fixed) {
      if (fixed == parameters->count)
        pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Unknown named parameter $%s", name);
      return false;
    }
    placed->values[at] = given->values[i];
    placed->sources[at] = given->sources ? given->sources[i] : NULL;
    placed->count = PW_MAX(placed->count, at + 1);
  }
  for (uint32_t i = 0; i < placed->count; i++)
    if (!placed->values[i] &&
        !(placed->values[i] = default_of(php, parameters->children[i]->children[1])))
      return false;
  return true;
}

static void check_count(pw_php *php, const char *name, const pw_php_ast *parameters,
                        const pw_php_arguments *arguments) {
  uint32_t count = arguments->count, most = parameters->count - is_variadic(parameters), least = 0;
  if (count >= most ? count == most || most < parameters->count
                    : parameters->children[count]->children[1] != NULL)
    return;
  if (arguments->more || (count && arguments->values[count - 1]->types & PW_TYPE_ABSENT)) return;
  while (least < most && !parameters->children[least]->children[1]) least++;
  int bound = (int)(count < least ? least : most);
  pw_php_raise(php, PW_PHP_COUNT_ERROR | PW_PHP_LENIENT, pw_php_always,
               "%s() expects %s %d argument%s, %d given", name,
               least == parameters->count ? "exactly"
               : count < least            ? "at least"
                                          : "at most",
               bound, bound == 1 ? "" : "s", (int)count);
}

/* Returns the argument, converted if it is known. */
static pw_php_value check_argument(pw_php *php, const char *name, const pw_php_ast *parameter,
                                   pw_php_typing typing, uint32_t index, pw_php_value value) {
  const char *own = parameter->flags & PW_PHP_AST_SPREAD ? NULL : parameter->text.bytes;
  bool is_null_converted = !typing.is_strict && pw_php_taken_types(&typing) & PW_TYPE_SCALAR &&
                           strcmp(typing.type->children[0]->text.bytes, "callable") != 0;
  pw_php_typing written = typing;
  if (is_null_converted && pw_php_has_handler(php) && !pw_php_surely_fits(&typing, pw_php_null))
    pw_php_raise(
        php, PW_PHP_DEPRECATED, pw_php_faulty_types(php, PW_PHP_DEPRECATED, value, PW_TYPE_NULL),
        "%s(): Passing null to parameter #%d%s%s%s of type %s is deprecated", name, (int)index + 1,
        own ? " ($" : "", own ? own : "", own ? ")" : "", pw_php_type_text(php, &written));
  typing.takes_null = is_null_converted;
  pw_php_condition fails = pw_php_misfit(php, &typing, value);
  if (fails != pw_php_never)
    pw_php_raise(php, PW_PHP_TYPE_ERROR | (typing.is_strict ? 0 : PW_PHP_LENIENT), fails,
                 "%s(): Argument #%d%s%s%s must be of type %s, %t given", name, (int)index + 1,
                 own ? " ($" : "", own ? own : "", own ? ")" : "", pw_php_type_text(php, &written),
                 value);
  bool converts = fails == pw_php_never && !(value->flags & PW_PAGE_VARIES) &&
                  !(parameter->flags & PW_PHP_AST_BY_REFERENCE);
  return converts ? pw_php_coerce(php, &typing, value) : value;
}

const pw_php_arguments *pw_php_check_arguments(pw_php *php, pw_php_symbol *name,
                                               const pw_php_arguments *arguments,
                                               pw_php_arguments *copy) {
  const pw_php_ast *parameters = pw_php_parameters_of(php, name);
  if (!parameters) return arguments;
  if (arguments->names) {
    if (!place_named(php, parameters, arguments, copy)) return arguments;
    arguments = copy;
  }
  check_count(php, name->name, parameters, arguments);
  pw_php_typing typing = {.unit = name->signature,
                          .is_strict = arguments->site && php->frame->unit->tree->strict_types};
  for (uint32_t i = 0; i < arguments->count && (i < parameters->count || is_variadic(parameters));
       i++) {
    const pw_php_ast *parameter = parameters->children[PW_MIN(i, parameters->count - 1)];
    pw_php_value given = arguments->values[i];
    typing.type = parameter->children[2];
    if (!typing.type || given->types & PW_TYPE_ALIAS || pw_php_surely_fits(&typing, given))
      continue;
    pw_php_value value = check_argument(php, name->name, parameter, typing, i, given);
    if (value == given) continue;
    if (arguments != copy) {
      *copy = *arguments;
      size_t size = arguments->count * sizeof *copy->values;
      copy->values = memcpy(pw_php_allocate(php, size), arguments->values, size);
      arguments = copy;
    }
    copy->values[i] = value;
  }
  return arguments;
}

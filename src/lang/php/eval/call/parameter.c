#include "lang/php/eval/call/parameter.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/catch.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"

#include <string.h>

typedef pw_php_value conversion(pw_php *php, pw_php_value value);

static pw_php_value coerce_leaf(pw_php *php, pw_php_value value, void *context) {
  if (pw_php_is(value, PW_TYPE_NOTHING)) return value;
  pw_php_value converted = (*(conversion **)context)(php, value);
  if (!(value->types & PW_TYPE_NOTHING)) return converted;
  return pw_php_choice(php, pw_php_has_type(php, value, PW_TYPE_NOTHING), pw_php_null, converted);
}

static pw_php_value to_bool(pw_php *php, pw_php_value value) {
  return pw_php_from_condition(php, pw_php_truth(php, value));
}

pw_php_value pw_php_coerce(pw_php *php, pw_php_value value, const pw_php_ast *type) {
  static const struct {
    const char *name;
    unsigned types;
    conversion *convert;
  } scalars[] = {{"int", PW_TYPE_INT, pw_php_to_int},
                 {"string", PW_TYPE_STRING, pw_php_to_string},
                 {"float", PW_TYPE_FLOAT, pw_php_to_float},
                 {"bool", PW_TYPE_BOOL, to_bool}};
  const char *name = NULL;
  for (uint32_t i = 0; type && i < type->count; i++) {
    if (type->children[i]->op != PW_PHP_BUILTIN_TYPE) return value;
    if (!strcmp(type->children[i]->text.bytes, "null")) continue;
    if (name) return value;
    name = type->children[i]->text.bytes;
  }
  for (size_t i = 0; name && i < PW_COUNT(scalars); i++) {
    if (strcmp(name, scalars[i].name) != 0 ||
        pw_php_is(value, scalars[i].types | PW_TYPE_NOTHING | PW_TYPE_ALIAS))
      continue;
    conversion *convert = scalars[i].convert;
    return value->flags & PW_PAGE_OBJECTS ? convert(php, value)
                                          : pw_php_map_choice(php, value, coerce_leaf, &convert);
  }
  return value;
}

/* The types of value that no conversion makes fit a declaration. */
static unsigned refused_by(const pw_php_ast *type, bool is_strict) {
  static const struct {
    const char *name;
    unsigned types;
  } names[] = {{"int", PW_TYPE_INT},
               {"float", PW_TYPE_NUMBER},
               {"string", PW_TYPE_STRING | PW_TYPE_OBJECT},
               {"bool", PW_TYPE_BOOL},
               {"null", PW_TYPE_NULL},
               {"array", PW_TYPE_ARRAY},
               {"iterable", PW_TYPE_ARRAY | PW_TYPE_OBJECT}};
  unsigned taken = 0;
  for (uint32_t i = 0; i < type->count; i++) {
    unsigned types = type->children[i]->op == PW_PHP_BUILTIN_TYPE ? PW_TYPE_ANY : PW_TYPE_OBJECT;
    for (size_t j = 0; j < PW_COUNT(names) && types == PW_TYPE_ANY; j++)
      if (!strcmp(type->children[i]->text.bytes, names[j].name)) types = names[j].types;
    taken |= types & PW_TYPE_SCALAR && !is_strict ? types | PW_TYPE_SCALAR : types;
  }
  return PW_TYPE_ANY & ~taken;
}

static void check_argument(pw_php *php, const pw_php_ast *parameter, pw_php_value value) {
  const pw_php_frame *caller = php->frame->caller;
  const pw_php_ast *type = parameter->children[2];
  unsigned refused = refused_by(type, caller && caller->unit->tree->strict_types);
  if (parameter->children[1]) refused &= ~PW_TYPE_NULL;
  pw_php_condition fails = pw_php_has_type(php, value, refused);
  if (type->count == 1 && type->children[0]->op == PW_PHP_NONE && value->kind == PW_PAGE_OBJECT)
    fails = pw_php_negate(
        php, pw_php_instance_of(php, value, pw_php_c_string(php, type->children[0]->text.bytes)));
  bool wants_number = type->count == 1 && (!strcmp(type->children[0]->text.bytes, "int") ||
                                           !strcmp(type->children[0]->text.bytes, "float"));
  if (wants_number && value->types & PW_TYPE_STRING && !(refused & PW_TYPE_STRING)) {
    pw_php_value is_numeric = pw_php_invoke(php, pw_php_c_string(php, "is_numeric"), &value, 1);
    fails = pw_php_or(php, fails,
                      pw_php_and(php, pw_php_has_type(php, value, PW_TYPE_STRING),
                                 pw_php_negate(php, pw_php_truth(php, is_numeric))));
  }
  pw_php_throw_if(php, fails, "TypeError", NULL);
}

static pw_php_value collect(pw_php *php, const pw_php_arguments *arguments, uint32_t first) {
  pw_php_value array = pw_php_empty_array;
  for (uint32_t i = first; i < arguments->count; i++) {
    const char *name = arguments->names ? arguments->names[i] : NULL;
    array = pw_php_array_add(php, array, pw_php_always, name ? pw_php_c_string(php, name) : NULL,
                             arguments->values[i]);
  }
  return arguments->more ? pw_php_array_add_rest(php, array, NULL, arguments->more) : array;
}

void pw_php_bind_parameter(pw_php *php, const pw_php_ast *parameter,
                           const pw_php_arguments *arguments, uint32_t index) {
  pw_php_value value = index < arguments->count
                           ? arguments->values[index]
                           : pw_php_one_of(php, arguments->more, pw_php_absent);
  if (parameter->flags & PW_PHP_AST_SPREAD) {
    value = collect(php, arguments, index);
  } else if (value->kind != PW_PAGE_UNKNOWN && value->types & PW_TYPE_ABSENT) {
    value = pw_php_replace_absent(
        php, value,
        parameter->children[1] ? pw_php_value_of(php, parameter->children[1]) : pw_php_null);
  }
  if (parameter->children[2] && !(parameter->flags & PW_PHP_AST_SPREAD)) {
    if (pw_php_catches_errors(php)) check_argument(php, parameter, pw_php_resolve(php, value));
    value = pw_php_coerce(php, value, parameter->children[2]);
  }
  value = pw_php_materialize(php, value);
  const pw_php_ast *variable = parameter->children[0];
  pw_php_set(php, &php->frame->locals[variable->slot], value);
  if (parameter->flags & (PW_PHP_AST_IS_PUBLIC | PW_PHP_AST_IS_PROTECTED | PW_PHP_AST_IS_PRIVATE |
                          PW_PHP_AST_IS_READONLY) &&
      php->frame->self)
    pw_php_set(php,
               pw_php_property_cell(php, php->frame->self->pointer,
                                    pw_php_site_symbol(php, variable, false)),
               value);
}

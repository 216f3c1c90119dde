/* Types, casts and classes of characters. */
#include "lang/php/builtin/scalar/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/validators.h"
#include "lang/php/domain/object.h"
#include "lang/php/machine/class.h"

#include <ctype.h>
#include <string.h>

static pw_php_value has_type(pw_php_call *call) {
  return pw_php_from_condition(
      call->php, pw_php_has_type(call->php, call->arguments[0], call->builtin->variant));
}

/* A resource is an unknown object. */
static pw_php_value is_resource(pw_php_call *call) {
  pw_php_value value = call->arguments[0];
  if (value->kind == PW_PAGE_OBJECT || !(value->types & PW_TYPE_OBJECT)) return pw_php_false;
  pw_php_condition is_object = pw_php_has_type(call->php, value, PW_TYPE_OBJECT);
  return pw_php_choice(call->php, is_object, pw_php_opaque(call, NULL), pw_php_false);
}

static pw_php_value is_numeric(pw_php_call *call) {
  pw_php_value value = call->arguments[0];
  if (pw_php_is(value, PW_TYPE_NUMBER)) return pw_php_true;
  if (!(value->types & (PW_TYPE_NUMBER | PW_TYPE_STRING))) return pw_php_false;
  pw_php_text text = pw_php_bytes(call->php, value);
  if (text.bytes) return pw_php_bool(pw_php_numeric(call->php, text));
  text = pw_php_known_edge(call->php, pw_php_to_string(call->php, value), false);
  return text.size && !strchr("0123456789+-. \t\n\r\v\f", *text.bytes) ? pw_php_false
                                                                       : pw_php_opaque(call, NULL);
}

static pw_php_value debug_class(pw_php_call *call) {
  pw_php_value value = call->arguments[0];
  const pw_php_class *class = value->kind == PW_PAGE_OBJECT ? pw_php_object_of(value)->class : NULL;
  return class && class->node->text.bytes ? class->name : pw_php_opaque(call, NULL);
}

static pw_php_value type_name(pw_php_call *call) {
  static const struct {
    unsigned types;
    const char *names[2];
  } kinds[] = {{PW_TYPE_OBJECT, {"object", NULL}},    {PW_TYPE_ARRAY, {"array", "array"}},
               {PW_TYPE_NULL, {"NULL", "null"}},      {PW_TYPE_BOOL, {"boolean", "bool"}},
               {PW_TYPE_FLOAT, {"double", "float"}},  {PW_TYPE_INT, {"integer", "int"}},
               {PW_TYPE_STRING, {"string", "string"}}};
  pw_php *php = call->php;
  pw_php_value value = call->arguments[0], result = NULL;
  for (size_t i = 0; i < PW_COUNT(kinds); i++) {
    if (!(value->types & kinds[i].types)) continue;
    const char *name = kinds[i].names[call->builtin->variant];
    pw_php_value next = name ? pw_php_c_string(php, name) : debug_class(call);
    if (!i && name && value->kind != PW_PAGE_OBJECT)
      next = pw_php_either(php, next, pw_php_c_string(php, "resource"));
    result = result ? pw_php_choice(php, pw_php_has_type(php, value, kinds[i].types), next, result)
                    : next;
  }
  return result;
}

/* `type` is PW_TYPE_BOOL, or one other type. */
static pw_php_value cast_to(pw_php *php, pw_php_value value, unsigned type) {
  switch (type) {
  case PW_TYPE_INT: return pw_php_to_int(php, value);
  case PW_TYPE_FLOAT: return pw_php_to_float(php, value);
  case PW_TYPE_STRING: return pw_php_to_string(php, value);
  case PW_TYPE_BOOL: return pw_php_from_condition(php, pw_php_truth(php, value));
  case PW_TYPE_ARRAY: return pw_php_to_array(php, value);
  case PW_TYPE_OBJECT:
    return pw_php_is(value, PW_TYPE_OBJECT) ? value
                                            : pw_php_to_object(php, pw_php_to_array(php, value));
  default: return pw_php_null;
  }
}

static pw_php_value cast(pw_php_call *call) {
  int64_t base = 10;
  if (!pw_php_integer_at(call, 1, &base) || base != 10) return pw_php_evaluate(call);
  return cast_to(call->php, call->arguments[0], call->builtin->types);
}

static pw_php_value settype(pw_php_call *call) {
  static const struct {
    const char *names;
    unsigned type;
  } types[] = {{"int integer", PW_TYPE_INT}, {"float double", PW_TYPE_FLOAT},
               {"string", PW_TYPE_STRING},   {"bool boolean", PW_TYPE_BOOL},
               {"array", PW_TYPE_ARRAY},     {"object", PW_TYPE_OBJECT},
               {"null", PW_TYPE_NULL}};
  const char *name = pw_php_text_at(call, 1).bytes;
  for (size_t i = 0; name && i < PW_COUNT(types); i++) {
    if (!pw_php_listed(types[i].names, name)) continue;
    call->arguments[0] = cast_to(call->php, call->arguments[0], types[i].type);
    return pw_php_true;
  }
  return NULL;
}

enum { ALNUM, ALPHA, CNTRL, DIGIT, GRAPH, LOWER, PRINT, PUNCT, SPACE, UPPER, XDIGIT };

static pw_php_value has_class(pw_php_call *call) {
  static int (*const tests[])(int) = {
      [ALNUM] = isalnum, [ALPHA] = isalpha, [CNTRL] = iscntrl,  [DIGIT] = isdigit,
      [GRAPH] = isgraph, [LOWER] = islower, [PRINT] = isprint,  [PUNCT] = ispunct,
      [SPACE] = isspace, [UPPER] = isupper, [XDIGIT] = isxdigit};
  pw_php_value value = call->arguments[0];
  if (!(value->types & (PW_TYPE_STRING | PW_TYPE_INT))) return pw_php_false;
  pw_php_text text = pw_php_bytes(call->php, value);
  if (!text.bytes) return pw_php_opaque(call, NULL);
  if (value->kind == PW_PAGE_INTEGER && value->integer >= -128 && value->integer <= 255)
    text = pw_php_bytes(call->php, pw_php_delegate(call->php, "chr", &value, 1));
  size_t at = 0;
  while (at < text.size && tests[call->builtin->variant]((unsigned char)text.bytes[at])) at++;
  return pw_php_bool(at && at == text.size);
}

const pw_php_builtin pw_php_type_builtins[] = {
    {"is_array", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_ARRAY},
    {"is_bool", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_BOOL},
    {"is_float is_double", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_FLOAT},
    {"is_int is_integer is_long", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_INT},
    {"is_null", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_NULL},
    {"is_object", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_OBJECT},
    {"is_scalar", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_SCALAR},
    {"is_string", has_type, PW_TYPE_BOOL, 1, .variant = PW_TYPE_STRING},
    {"is_resource", is_resource, PW_TYPE_BOOL, 1, .split = 1},
    {"is_numeric", is_numeric, PW_TYPE_BOOL, 1, .split = 1,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless, .traits = PW_TRAIT_ACCEPTS_DIGITS)},
    {"gettype", type_name, PW_TYPE_STRING, .required = 1, PW_PHP_CARRIES_NOTHING},
    {"get_debug_type", type_name, PW_TYPE_STRING, 1, .variant = 1, PW_PHP_CARRIES_NOTHING},
    {"intval", cast, PW_TYPE_INT, 1, .parameters = "value,base", .semantics = &pw_page_number_cast},
    {"floatval doubleval", cast, PW_TYPE_FLOAT, .required = 1},
    {"strval", cast, PW_TYPE_STRING, .required = 1},
    {"boolval", cast, PW_TYPE_BOOL, .required = 1},
    {"settype", settype, PW_TYPE_BOOL, 2, .by_reference = 1},
    {"ctype_alnum", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = ALNUM,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_alphanumeric, .traits = PW_TRAIT_ACCEPTS_DIGITS)},
    {"ctype_alpha", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = ALPHA,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_alphanumeric)},
    {"ctype_cntrl", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = CNTRL},
    {"ctype_digit", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = DIGIT,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless, .traits = PW_TRAIT_ACCEPTS_DIGITS)},
    {"ctype_graph", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = GRAPH,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_visible)},
    {"ctype_lower", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = LOWER,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_alphanumeric)},
    {"ctype_print", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = PRINT},
    {"ctype_punct", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = PUNCT},
    {"ctype_space", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = SPACE,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"ctype_upper", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = UPPER,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_alphanumeric)},
    {"ctype_xdigit", has_class, PW_TYPE_BOOL, 1, .split = 1, .variant = XDIGIT,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_hexadecimal, .traits = PW_TRAIT_ACCEPTS_DIGITS)},
    {0}};

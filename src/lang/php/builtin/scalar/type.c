/* Types, casts, classes of characters, and values written out for debugging. */
#include "lang/php/builtin/scalar/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/validators.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/machine/class.h"
#include "lang/php/state/generated.h"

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

/* The keys and values of a constant array, in order. */
static pw_php_value strings_in(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_ARRAY)
    return pw_php_is(value, PW_TYPE_STRING) ? value : pw_php_empty_string;
  pw_php_value all = pw_php_empty_string;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, value, &entry);)
    all = pw_php_concat(php, pw_php_concat(php, all, strings_in(php, entry.key)),
                        strings_in(php, entry.value));
  return all;
}

/* The unknowns that a dump holds, and the numbers that PHP is given for them. */
typedef struct stand_ins {
  pw_php_value unknowns[16], numbers[16];
  size_t count;
} stand_ins;

static pw_php_value with_stand_ins(pw_php *php, pw_php_value value, void *context) {
  stand_ins *made = context;
  if (!(value->flags & PW_PHP_SYMBOLIC) || made->count == PW_COUNT(made->unknowns)) return value;
  if (value->kind == PW_PAGE_CONCAT) return pw_php_map_string(php, value, with_stand_ins, made);
  if (value->kind == PW_PAGE_ARRAY && pw_php_array_is_exact(value)) {
    pw_php_value filled = pw_php_empty_array;
    for (pw_php_entry entry = {0}; pw_php_array_next(php, value, &entry);)
      filled = pw_php_array_set(php, filled, entry.key, with_stand_ins(php, entry.value, made));
    return filled;
  }
  bool is_plain = value->kind == PW_PAGE_UNKNOWN &&
                  (value->types == PW_TYPE_INT || value->types == PW_TYPE_STRING);
  pw_php_value number =
      is_plain && made->count < PW_COUNT(made->unknowns) ? pw_php_stand_in(php, value) : NULL;
  if (!number) return value;
  made->unknowns[made->count] = value;
  made->numbers[made->count++] = number;
  return value->types == PW_TYPE_INT ? pw_php_to_int(php, number) : number;
}

/* Generated code holds times and random names this way. NULL if more is unknown than those. */
static pw_php_value export_partly(pw_php *php, pw_php_value value) {
  stand_ins made = {.count = 0};
  pw_php_value filled[] = {with_stand_ins(php, value, &made), pw_php_true};
  if (!made.count || !pw_php_is_constant(filled[0])) return NULL;
  pw_php_value text = pw_php_delegate(php, "var_export", filled, 2);
  for (size_t i = 0; i < made.count; i++) {
    pw_php_pieces pieces = pw_php_pieces_of(php, text);
    for (size_t j = 0; j < pieces.count; j++)
      if (pw_php_is_constant(pieces.items[j]))
        pieces.items[j] = pw_php_delegate(
            php, "str_replace",
            (pw_php_value[]){made.numbers[i], made.unknowns[i], pieces.items[j]}, 3);
    text = pw_php_join(php, pieces.items, pieces.count);
  }
  return text;
}

enum { VAR_DUMP, VAR_EXPORT, PRINT_R };

static pw_php_value dump(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value value = pw_php_dereference(php, call->arguments[0]), text = value;
  bool has_option = call->builtin->variant != VAR_DUMP,
       is_plain = call->builtin->variant == PRINT_R;
  if (!has_option && call->count > 1) {
    for (uint32_t i = 0; i < call->count; i++)
      dump(&(pw_php_call){php, call->builtin, call->arguments + i, 1});
    return pw_php_null;
  }
  if (!is_plain || !pw_php_is(value, PW_TYPE_SCALAR | PW_TYPE_NULL)) {
    pw_php_call returning = {php, call->builtin, (pw_php_value[]){value, pw_php_true}, 2};
    /* These mark references, or count them. */
    bool shows_more = !has_option && (value != call->arguments[0] || *call->builtin->name != 'v');
    text = call->builtin->variant == VAR_EXPORT ? export_partly(php, value) : NULL;
    if (!text && !shows_more) text = pw_php_evaluate_copy(&returning);
    if (text && value->kind == PW_PAGE_ARRAY && value->flags & PW_PAGE_MARKUP &&
        pw_php_is_constant(text))
      text = pw_php_attribute(php, strings_in(php, value), pw_php_bytes(php, text));
    if (!text || text->kind == PW_PAGE_UNKNOWN) text = pw_php_opaque_part(&returning, value);
  }
  text = pw_php_to_string(php, text);
  pw_php_condition returns =
      has_option ? pw_php_truth(php, pw_php_argument(call, 1)) : pw_php_never;
  pw_php_echo(php, pw_php_choice(php, returns, pw_php_empty_string, text));
  return pw_php_choice(php, returns, text, is_plain ? pw_php_true : pw_php_null);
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
    {"print_r", dump, PW_TYPE_STRING, 1, .parameters = "value,return", .variant = PRINT_R},
    {"var_export", dump, PW_TYPE_STRING, 1, .parameters = "value,return", .variant = VAR_EXPORT},
    {"var_dump debug_zval_dump", dump, PW_TYPE_NULL, .required = 1},
    {0}};

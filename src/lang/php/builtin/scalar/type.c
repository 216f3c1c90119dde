/* Types, casts, classes of characters, and values written out for debugging. */
#include "lang/php/builtin/support/pieces.h"

#include <ctype.h>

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
    pw_php_value next = name ? pw_php_c_string(php, name) : pw_php_opaque(call, NULL);
    if (!i && name && value->kind != PW_PAGE_OBJECT)
      next = pw_php_either(php, next, pw_php_c_string(php, "resource"));
    result = result ? pw_php_choice(php, pw_php_has_type(php, value, kinds[i].types), next, result)
                    : next;
  }
  return result;
}

static pw_php_value cast_to(pw_php *php, pw_php_value value, const char *type) {
  if (pw_php_listed("int integer intval", type)) return pw_php_to_int(php, value);
  if (pw_php_listed("float double floatval doubleval", type)) return pw_php_to_float(php, value);
  if (pw_php_listed("string strval", type)) return pw_php_to_string(php, value);
  if (pw_php_listed("bool boolean boolval", type))
    return pw_php_from_condition(php, pw_php_truth(php, value));
  if (!strcmp(type, "array")) return pw_php_to_array(php, value);
  if (!strcmp(type, "object"))
    return pw_php_is(value, PW_TYPE_OBJECT) ? value
                                            : pw_php_to_object(php, pw_php_to_array(php, value));
  return strcmp(type, "null") ? NULL : pw_php_null;
}

static pw_php_value cast(pw_php_call *call) {
  int64_t base = 10;
  if (!pw_php_integer_at(call, 1, &base) || base != 10) return pw_php_evaluate(call);
  return cast_to(call->php, call->arguments[0], call->builtin->name);
}

static pw_php_value settype(pw_php_call *call) {
  const char *type = pw_php_text_at(call, 1).bytes;
  pw_php_value value = type ? cast_to(call->php, call->arguments[0], type) : NULL;
  if (!value) return NULL;
  call->arguments[0] = value;
  return pw_php_true;
}

static pw_php_value has_class(pw_php_call *call) {
  static const struct {
    const char *name;
    int (*test)(int);
  } classes[] = {{"alnum", isalnum}, {"alpha", isalpha}, {"cntrl", iscntrl},  {"digit", isdigit},
                 {"graph", isgraph}, {"lower", islower}, {"print", isprint},  {"punct", ispunct},
                 {"space", isspace}, {"upper", isupper}, {"xdigit", isxdigit}};
  pw_php_value value = call->arguments[0];
  if (!(value->types & (PW_TYPE_STRING | PW_TYPE_INT))) return pw_php_false;
  pw_php_text text = pw_php_bytes(call->php, value);
  if (!text.bytes) return pw_php_opaque(call, NULL);
  if (value->kind == PW_PAGE_INTEGER && value->integer >= -128 && value->integer <= 255)
    text = pw_php_bytes(call->php, pw_php_delegate(call->php, "chr", &value, 1));
  size_t kind = 0, at = 0;
  while (strcmp(classes[kind].name, call->builtin->name + strlen("ctype_"))) kind++;
  while (at < text.size && classes[kind].test((unsigned char)text.bytes[at])) at++;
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

/* print_r, var_export and var_dump. */
static pw_php_value dump(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value value = call->arguments[0], text = value;
  bool has_option = call->builtin->variant;
  if (!has_option && call->count > 1) value = pw_php_array_of(php, call->arguments, call->count);
  if (*call->builtin->name != 'p' || !pw_php_is(value, PW_TYPE_SCALAR | PW_TYPE_NULL)) {
    pw_php_call returning = {php, call->builtin, (pw_php_value[]){value, pw_php_true}, 2};
    text = has_option ? pw_php_evaluate_copy(&returning) : NULL;
    if (text && value->kind == PW_PAGE_ARRAY && value->flags & PW_PAGE_MARKUP &&
        pw_php_is_constant(text))
      text = pw_php_credit(php, strings_in(php, value), pw_php_bytes(php, text));
    if (!text || text->kind == PW_PAGE_UNKNOWN) text = pw_php_opaque_part(&returning, value);
  }
  text = pw_php_to_string(php, text);
  pw_php_condition returns =
      has_option ? pw_php_truth(php, pw_php_argument(call, 1)) : pw_php_never;
  pw_php_echo(php, pw_php_choice(php, returns, pw_php_empty_string, text));
  return pw_php_choice(php, returns, text, *call->builtin->name == 'p' ? pw_php_true : pw_php_null);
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
    {"is_numeric", is_numeric, PW_TYPE_BOOL, 1, .split = 1},
    {"gettype", type_name, PW_TYPE_STRING, .required = 1},
    {"get_debug_type", type_name, PW_TYPE_STRING, 1, .variant = 1},
    {"intval", cast, PW_TYPE_INT, 1, .parameters = "value,base"},
    {"floatval doubleval", cast, PW_TYPE_FLOAT, .required = 1},
    {"strval", cast, PW_TYPE_STRING, .required = 1},
    {"boolval", cast, PW_TYPE_BOOL, .required = 1},
    {"settype", settype, PW_TYPE_BOOL, 2, .by_reference = 1},
    {"ctype_alnum ctype_alpha ctype_cntrl ctype_digit ctype_graph ctype_lower ctype_print "
     "ctype_punct ctype_space ctype_upper ctype_xdigit",
     has_class, PW_TYPE_BOOL, 1, .split = 1},
    {"print_r var_export", dump, PW_TYPE_STRING, 1, .variant = true, .parameters = "value,return"},
    {"var_dump debug_zval_dump", dump, PW_TYPE_NULL, .required = 1},
    {0}};

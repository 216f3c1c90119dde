#include "lang/c/entry/binding.h"

#include "lang/c/ir/ir.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* Just past the identifier that the text starts with; or NULL. */
static const char *skip_identifier(const char *text) {
  const char *at = text;
  while (isalnum((unsigned char)*at) || *at == '_' || (*at & 0x80)) at++;
  return at == text || isdigit((unsigned char)*text) ? NULL : at;
}

bool pw_c_is_identifier(const char *text) {
  const char *end = skip_identifier(text);
  return end && !*end;
}

bool pw_c_is_function_name(const char *text) {
  const char *end = skip_identifier(text);
  return end && (!*end || (!strncmp(end, "::", 2) && pw_c_is_function_name(end + 2)));
}

/* ---- Reading arguments ---- */

static bool is_null(const char *text) { return !strcmp(text, "NULL") || !strcmp(text, "nullptr"); }
static bool is_truth(const char *text) { return !strcmp(text, "true") || !strcmp(text, "false"); }

static bool read_real(const char *text, double *value) {
  const char *digits = text + (*text == '-' || *text == '+');
  if (!strcmp(digits, "INFINITY") || !strcmp(digits, "NAN")) {
    *value = strtod(text, NULL);
    return true;
  }
  if ((!isdigit((unsigned char)*digits) && *digits != '.') || !strpbrk(digits, ".eEpP"))
    return false;
  char *end;
  *value = strtod(text, &end);
  if (*end == 'f' || *end == 'F') *value = strtof(text, NULL);
  return end != text && (!*end || (strchr("fFlL", *end) && !end[1]));
}

bool pw_c_names_function(const pw_argument *argument) {
  const char *text = argument->text;
  double real;
  return !argument->value && pw_c_is_function_name(text) && !is_null(text) && !is_truth(text) &&
         !read_real(text, &real);
}

bool pw_c_is_file(const pw_argument *argument) {
  return argument->type && argument->type->kind == PW_SCALAR_FILE;
}

/* string: ('"' character* '"')+ */
static bool read_string(pw_arena *arena, const char *text, pw_c_actual *actual) {
  char *bytes = pw_arena_new(arena, strlen(text), 1);
  actual->bytes = bytes;
  while (*text == '"') {
    for (text++; *text != '"';) {
      int character = pw_expression_character(&text);
      if (character < 0) return false;
      bytes[actual->size++] = (char)character;
    }
    text += 1 + strspn(text + 1, " \t\r\n");
  }
  return !*text;
}

static bool are_strings(const pw_argument *argument) {
  return argument->type && argument->type->kind == PW_SCALAR_STRING && argument->rank == 2;
}

static bool read_actual(pw_arena *arena, LLVMModuleRef module, pw_c_actual *actual,
                        pw_error *error) {
  const pw_argument *argument = actual->argument;
  const char *text = argument->text;
  if (argument->type) {
    actual->kind = argument->rank ? PW_C_ACTUAL_ARRAY : PW_C_ACTUAL_SCALAR;
    if (are_strings(argument)) actual->kind = PW_C_ACTUAL_SOURCE;
  } else if (is_null(text)) {
    actual->kind = PW_C_ACTUAL_NULL;
  } else if (*text == '"') {
    actual->kind = PW_C_ACTUAL_STRING;
    return read_string(arena, text, actual) || pw_error_set(error, "it is not a C string literal");
  } else if (pw_c_names_function(argument)) {
    actual->kind =
        pw_c_ir_find_definition(module, text) ? PW_C_ACTUAL_FUNCTION : PW_C_ACTUAL_SOURCE;
  } else if (!argument->value && read_real(text, &actual->real)) {
    actual->kind = PW_C_ACTUAL_REAL;
  } else {
    if (is_truth(text)) text = *text == 't' ? "1" : "0";
    actual->integer = pw_expression_parse(arena, text, error);
    actual->kind = actual->integer ? PW_C_ACTUAL_INTEGER : PW_C_ACTUAL_SOURCE;
    /* What has only numbers and n was meant as an expression in n. */
    return actual->integer || text[strspn(text, "0123456789n+-*/%() ")];
  }
  return true;
}

/* ---- Checking them ---- */

static bool is_float(const pw_scalar *type) {
  return type->sort == PW_SORT_FLOAT || type->sort == PW_SORT_DOUBLE;
}

static bool check_elements(const pw_scalar *type, const pw_c_parameter *parameter,
                           pw_error *error) {
  pw_c_canonical_type element = parameter->element;
  size_t size = pw_scalar_size(type->sort);
  switch (element.class) {
  case PW_C_CLASS_UNKNOWN:
  case PW_C_CLASS_VOID: return true;
  case PW_C_CLASS_POINTER:
    return pw_error_set(error, "the parameter leads to more pointers; declare its rows, as in int "
                               "w[n][n] or string s[n][8], or write a wrapper that builds them");
  case PW_C_CLASS_FUNCTION: return pw_error_set(error, "the parameter takes a function's name");
  case PW_C_CLASS_OTHER:
    return size == 1 || pw_error_set(error, "the parameter points to a structure of mixed members; "
                                            "declare its bytes, or write a wrapper that fills it");
  default: break;
  }
  if (parameter->is_grouped && size == 1) return true;
  if (element.size != size || is_float(type) != (element.class == PW_C_CLASS_FLOAT))
    return pw_error_set(
        error, "its elements are %s (%zu bytes), and the parameter's are %s (%zu bytes)",
        type->kind == PW_SCALAR_STRING ? "char" : type->name, size, element.name, element.size);
  return element.class != PW_C_CLASS_BOOL || type->kind == PW_SCALAR_BOOL ||
         pw_error_set(error, "the parameter's elements are bool");
}

static bool is_zero(const pw_c_actual *actual) {
  return actual->kind == PW_C_ACTUAL_INTEGER && !strcmp(actual->argument->text, "0");
}

static bool check_pointer(const pw_c_actual *actual, const pw_c_parameter *parameter,
                          pw_error *error) {
  pw_c_class element = parameter->element.class;
  switch (actual->kind) {
  case PW_C_ACTUAL_NULL: return true;
  case PW_C_ACTUAL_ARRAY: return check_elements(actual->argument->type, parameter, error);
  case PW_C_ACTUAL_STRING: return check_elements(pw_scalar_find("char"), parameter, error);
  case PW_C_ACTUAL_FUNCTION:
    return element == PW_C_CLASS_FUNCTION || element == PW_C_CLASS_UNKNOWN ||
           pw_error_set(error, "it is a function, and the parameter points to data");
  case PW_C_ACTUAL_SCALAR:
    return pw_error_set(error,
                        "it is a scalar, and the parameter is a pointer; give it a length, "
                        "as in '%s %s[n]'",
                        actual->argument->type->name, actual->argument->name);
  default:
    return is_zero(actual) || pw_error_set(error, "it is a number, and the parameter is a pointer");
  }
}

/* An input may be widened, but none of its values may be lost. */
static bool check_scalar_input(const pw_scalar *type, pw_c_canonical_type canonical,
                               pw_error *error) {
  if (is_float(type) == (canonical.class == PW_C_CLASS_FLOAT) &&
      pw_scalar_size(type->sort) <= canonical.size &&
      (canonical.class != PW_C_CLASS_BOOL || type->kind == PW_SCALAR_BOOL))
    return true;
  return pw_error_set(error, "it is declared as %s, and the parameter is %s", type->name,
                      canonical.name);
}

static bool check_number(const pw_c_actual *actual, pw_c_canonical_type canonical,
                         pw_error *error) {
  switch (actual->kind) {
  case PW_C_ACTUAL_INTEGER: return true;
  case PW_C_ACTUAL_SCALAR: return check_scalar_input(actual->argument->type, canonical, error);
  case PW_C_ACTUAL_REAL:
    return canonical.class == PW_C_CLASS_FLOAT ||
           pw_error_set(error, "the parameter is an integer");
  default:
    return pw_error_set(error, "it is %s, and the parameter is a scalar",
                        actual->kind == PW_C_ACTUAL_ARRAY ? "an array" : "a pointer");
  }
}

static bool check_actual(const pw_c_actual *actual, const pw_c_parameter *parameter,
                         pw_error *error) {
  pw_c_canonical_type canonical = parameter->canonical;
  if (canonical.class == PW_C_CLASS_POINTER) return check_pointer(actual, parameter, error);
  if (canonical.class == PW_C_CLASS_FLOAT || canonical.class == PW_C_CLASS_BOOL ||
      (canonical.class == PW_C_CLASS_INTEGER && canonical.size <= sizeof(int64_t)))
    return check_number(actual, canonical, error);
  return pw_error_set(error,
                      "a call cannot pass '%s' by value except as a compound literal, "
                      "such as '(struct point){int x, int y}'",
                      parameter->text);
}

/* A stream or a descriptor takes a wrapper, which opens the file. */
static bool check_file(pw_c_actual *actual, const pw_c_parameter *parameter, pw_error *error) {
  bool is_pointer = parameter->canonical.class == PW_C_CLASS_POINTER;
  bool is_open = is_pointer ? strstr(parameter->text, "FILE *") != NULL
                            : parameter->canonical.class == PW_C_CLASS_INTEGER;
  if (is_open) actual->kind = PW_C_ACTUAL_SOURCE;
  pw_c_canonical_type element = parameter->element;
  return is_open ||
         (is_pointer && (element.size == 1 || element.class == PW_C_CLASS_VOID ||
                         element.class == PW_C_CLASS_UNKNOWN)) ||
         pw_error_set(error, "a file is passed as its path, as a FILE * or as a descriptor");
}

static bool has_rows(const pw_argument *argument, const pw_c_parameter *parameter) {
  return are_strings(argument) ||
         (argument->type && argument->rank == 2 && parameter->row_element.class);
}

/* Pointers to the rows take a wrapper, which builds them. */
static bool check_rows(pw_c_actual *actual, const pw_c_parameter *parameter, pw_error *error) {
  actual->kind = PW_C_ACTUAL_SOURCE;
  if (parameter->row_element.class)
    return check_elements(actual->argument->type,
                          &(pw_c_parameter){.element = parameter->row_element}, error);
  pw_c_class element = parameter->element.class;
  return (parameter->canonical.class == PW_C_CLASS_POINTER && !parameter->is_grouped &&
          (element <= PW_C_CLASS_VOID || element == PW_C_CLASS_POINTER)) ||
         pw_error_set(error,
                      "strings are passed as a char **; for characters in one array, declare char "
                      "%s[%s][%s]",
                      actual->argument->name, actual->argument->dimensions[0]->text,
                      actual->argument->dimensions[1]->text);
}

/* Puts the argument and the signature before the cause that the error holds. */
static bool report_argument(const pw_c_binding *binding, size_t index, pw_error *error) {
  pw_error cause = *error;
  return pw_error_set(
      error, "%s: argument %zu, '%.200s', does not fit %s: %s", binding->signature.place, index + 1,
      binding->call->arguments.items[index].text, binding->signature.text, cause.message);
}

bool pw_c_bind_call(pw_call *call, const pw_c_signature *signature, LLVMModuleRef module,
                    pw_c_binding *binding, pw_error *error) {
  size_t count = call->arguments.count;
  *binding =
      (pw_c_binding){call, *signature, pw_arena_new(&call->arena, count + 1, sizeof(pw_c_actual))};
  if (count < signature->count || (count > signature->count && !signature->is_variadic))
    return pw_error_set(error, "%s: %s takes %s%zu argument%s, and the call gives %zu",
                        signature->place, signature->text,
                        signature->is_variadic ? "at least " : "", signature->count,
                        signature->count == 1 ? "" : "s", count);
  for (size_t i = 0; i < count; i++) {
    pw_c_actual *actual = &binding->actuals[i];
    actual->argument = &call->arguments.items[i];
    if (!read_actual(&call->arena, module, actual, error))
      return report_argument(binding, i, error);
    if (i < signature->count && has_rows(actual->argument, &signature->parameters[i]) &&
        !check_rows(actual, &signature->parameters[i], error))
      return report_argument(binding, i, error);
    if (i >= signature->count || actual->kind == PW_C_ACTUAL_SOURCE) continue;
    if (!(pw_c_is_file(actual->argument) ? check_file(actual, &signature->parameters[i], error)
                                         : check_actual(actual, &signature->parameters[i], error)))
      return report_argument(binding, i, error);
    if (is_zero(actual) && signature->parameters[i].canonical.class == PW_C_CLASS_POINTER)
      actual->kind = PW_C_ACTUAL_NULL;
  }
  return true;
}

bool pw_c_binding_needs_wrapper(const pw_c_binding *binding) {
  for (size_t i = 0; i < binding->call->arguments.count; i++)
    if (binding->actuals[i].kind == PW_C_ACTUAL_SOURCE) return true;
  for (size_t i = 0; i < binding->signature.count; i++)
    if (binding->signature.parameters[i].container || binding->signature.parameters[i].is_reference)
      return true;
  return false;
}

/* Both -1 and 255 are usual ways to write a byte, but a size must not turn negative. */
static bool holds(pw_c_canonical_type canonical, const pw_expression *expression, int64_t value) {
  if (canonical.class != PW_C_CLASS_INTEGER || canonical.size >= sizeof value) return true;
  bool stays_positive = false;
  for (size_t i = 0; i < expression->count; i++)
    stays_positive |=
        expression->steps[i].op == PW_EXPRESSION_SIZE && !strstr(canonical.name, "unsigned");
  int64_t half = INT64_C(1) << (canonical.size * 8 - 1);
  return value >= -half && value < (stays_positive ? half : 2 * half);
}

bool pw_c_binding_check_size(const pw_c_binding *binding, uint64_t size, pw_error *error) {
  for (size_t i = 0; i < binding->call->arguments.count; i++) {
    const pw_expression *integer = binding->actuals[i].integer;
    pw_c_canonical_type canonical = {PW_C_CLASS_INTEGER, sizeof(int), "int"};
    if (i < binding->signature.count) canonical = binding->signature.parameters[i].canonical;
    int64_t value;
    if (!integer) continue;
    if (!pw_expression_evaluate(integer, size, &value, error))
      return report_argument(binding, i, error);
    if (holds(canonical, integer, value)) continue;
    pw_error_set(error, "%" PRId64 " passes the limit of %s", value, canonical.name);
    return report_argument(binding, i, error);
  }
  return true;
}

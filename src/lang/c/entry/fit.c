#include "lang/c/entry/fit.h"

#include "lang/c/ir.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

bool pw_c_is_identifier(const char *text) {
  if (!*text || isdigit((unsigned char)*text)) return false;
  while (isalnum((unsigned char)*text) || *text == '_' || (*text & 0x80)) text++;
  return !*text;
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
  return !argument->value && pw_c_is_identifier(text) && !is_null(text) && !is_truth(text) &&
         !read_real(text, &real);
}

/* string: ('"' character* '"')+ */
static bool read_string(pw_arena *arena, const char *text, pw_c_operand *operand) {
  char *bytes = pw_arena_new(arena, strlen(text), 1);
  operand->bytes = bytes;
  while (*text == '"') {
    for (text++; *text != '"';) {
      int character = pw_expression_character(&text);
      if (character < 0) return false;
      bytes[operand->size++] = (char)character;
    }
    text += 1 + strspn(text + 1, " \t\r\n");
  }
  return !*text;
}

static bool read_operand(pw_arena *arena, LLVMModuleRef module, pw_c_operand *operand,
                         pw_error *error) {
  const pw_argument *argument = operand->argument;
  const char *text = argument->text;
  if (argument->type) {
    operand->kind = argument->rank ? PW_C_OPERAND_ARRAY : PW_C_OPERAND_SCALAR;
  } else if (is_null(text)) {
    operand->kind = PW_C_OPERAND_NULL;
  } else if (*text == '"') {
    operand->kind = PW_C_OPERAND_STRING;
    return read_string(arena, text, operand) || pw_error_set(error, "it is not a C string literal");
  } else if (pw_c_names_function(argument)) {
    operand->kind =
        pw_c_ir_find_definition(module, text) ? PW_C_OPERAND_FUNCTION : PW_C_OPERAND_SOURCE;
  } else if (!argument->value && read_real(text, &operand->real)) {
    operand->kind = PW_C_OPERAND_REAL;
  } else {
    if (is_truth(text)) text = *text == 't' ? "1" : "0";
    operand->integer = pw_expression_parse(arena, text, error);
    operand->kind = operand->integer ? PW_C_OPERAND_INTEGER : PW_C_OPERAND_SOURCE;
    /* What has only numbers and n was meant as an expression in n. */
    return operand->integer || text[strspn(text, "0123456789n+-*/%() ")];
  }
  return true;
}

/* ---- Checking them ---- */

static bool is_float(const pw_scalar *type) {
  return type->sort == PW_SORT_FLOAT || type->sort == PW_SORT_DOUBLE;
}

static bool check_elements(const pw_scalar *type, const pw_c_parameter *parameter,
                           pw_error *error) {
  pw_c_shape element = parameter->element;
  size_t size = pw_scalar_size(type->sort);
  switch (element.class) {
  case PW_C_CLASS_UNKNOWN:
  case PW_C_CLASS_VOID: return true;
  case PW_C_CLASS_POINTER:
    return pw_error_set(error, "the parameter leads to more pointers, and an input is one flat "
                               "array; write a wrapper that builds them");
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

static bool is_zero(const pw_c_operand *operand) {
  return operand->kind == PW_C_OPERAND_INTEGER && !strcmp(operand->argument->text, "0");
}

static bool check_pointer(const pw_c_operand *operand, const pw_c_parameter *parameter,
                          pw_error *error) {
  pw_c_class element = parameter->element.class;
  switch (operand->kind) {
  case PW_C_OPERAND_NULL: return true;
  case PW_C_OPERAND_ARRAY: return check_elements(operand->argument->type, parameter, error);
  case PW_C_OPERAND_STRING: return check_elements(pw_scalar_find("char"), parameter, error);
  case PW_C_OPERAND_FUNCTION:
    return element == PW_C_CLASS_FUNCTION || element == PW_C_CLASS_UNKNOWN ||
           pw_error_set(error, "it is a function, and the parameter points to data");
  case PW_C_OPERAND_SCALAR:
    return pw_error_set(error,
                        "it is a scalar, and the parameter is a pointer; give it a length, "
                        "as in '%s %s[n]'",
                        operand->argument->type->name, operand->argument->name);
  default:
    return is_zero(operand) ||
           pw_error_set(error, "it is a number, and the parameter is a pointer");
  }
}

/* An input may be widened, but none of its values may be lost. */
static bool check_scalar_input(const pw_scalar *type, pw_c_shape shape, pw_error *error) {
  if (is_float(type) == (shape.class == PW_C_CLASS_FLOAT) &&
      pw_scalar_size(type->sort) <= shape.size &&
      (shape.class != PW_C_CLASS_BOOL || type->kind == PW_SCALAR_BOOL))
    return true;
  return pw_error_set(error, "it is declared as %s, and the parameter is %s", type->name,
                      shape.name);
}

static bool check_number(const pw_c_operand *operand, pw_c_shape shape, pw_error *error) {
  switch (operand->kind) {
  case PW_C_OPERAND_INTEGER: return true;
  case PW_C_OPERAND_SCALAR: return check_scalar_input(operand->argument->type, shape, error);
  case PW_C_OPERAND_REAL:
    return shape.class == PW_C_CLASS_FLOAT || pw_error_set(error, "the parameter is an integer");
  default:
    return pw_error_set(error, "it is %s, and the parameter is a scalar",
                        operand->kind == PW_C_OPERAND_ARRAY ? "an array" : "a pointer");
  }
}

static bool check_operand(const pw_c_operand *operand, const pw_c_parameter *parameter,
                          pw_error *error) {
  pw_c_shape shape = parameter->shape;
  if (shape.class == PW_C_CLASS_POINTER) return check_pointer(operand, parameter, error);
  if (shape.class == PW_C_CLASS_FLOAT || shape.class == PW_C_CLASS_BOOL ||
      (shape.class == PW_C_CLASS_INTEGER && shape.size <= sizeof(int64_t)))
    return check_number(operand, shape, error);
  return pw_error_set(error,
                      "a call cannot pass '%s' by value except as a compound literal, "
                      "such as '(struct point){int x, int y}'",
                      parameter->text);
}

/* Puts the argument and the signature before the cause that the error holds. */
static bool blame(const pw_c_fit *fit, size_t index, pw_error *error) {
  pw_error cause = *error;
  return pw_error_set(error, "%s: argument %zu, '%.200s', does not fit %s: %s",
                      fit->signature.place, index + 1, fit->call->arguments.items[index].text,
                      fit->signature.text, cause.message);
}

bool pw_c_fit_call(pw_call *call, const pw_c_signature *signature, LLVMModuleRef module,
                   pw_c_fit *fit, pw_error *error) {
  size_t count = call->arguments.count;
  *fit = (pw_c_fit){call, *signature, pw_arena_new(&call->arena, count + 1, sizeof(pw_c_operand))};
  if (count < signature->count || (count > signature->count && !signature->is_variadic))
    return pw_error_set(error, "%s: %s takes %s%zu argument%s, and the call gives %zu",
                        signature->place, signature->text,
                        signature->is_variadic ? "at least " : "", signature->count,
                        signature->count == 1 ? "" : "s", count);
  for (size_t i = 0; i < count; i++) {
    pw_c_operand *operand = &fit->operands[i];
    operand->argument = &call->arguments.items[i];
    if (!read_operand(&call->arena, module, operand, error)) return blame(fit, i, error);
    if (i >= signature->count || operand->kind == PW_C_OPERAND_SOURCE) continue;
    if (!check_operand(operand, &signature->parameters[i], error)) return blame(fit, i, error);
    if (is_zero(operand) && signature->parameters[i].shape.class == PW_C_CLASS_POINTER)
      operand->kind = PW_C_OPERAND_NULL;
  }
  return true;
}

bool pw_c_fit_needs_wrapper(const pw_c_fit *fit) {
  for (size_t i = 0; i < fit->call->arguments.count; i++)
    if (fit->operands[i].kind == PW_C_OPERAND_SOURCE) return true;
  return false;
}

/* Both -1 and 255 are usual ways to write a byte, but a size must not turn negative. */
static bool holds(pw_c_shape shape, const pw_expression *expression, int64_t value) {
  if (shape.class != PW_C_CLASS_INTEGER || shape.size >= sizeof value) return true;
  bool stays_positive = false;
  for (size_t i = 0; i < expression->count; i++)
    stays_positive |=
        expression->steps[i].op == PW_EXPRESSION_SIZE && !strstr(shape.name, "unsigned");
  int64_t half = INT64_C(1) << (shape.size * 8 - 1);
  return value >= -half && value < (stays_positive ? half : 2 * half);
}

bool pw_c_fit_size(const pw_c_fit *fit, uint64_t size, pw_error *error) {
  for (size_t i = 0; i < fit->call->arguments.count; i++) {
    const pw_expression *integer = fit->operands[i].integer;
    pw_c_shape shape = {PW_C_CLASS_INTEGER, sizeof(int), "int"};
    if (i < fit->signature.count) shape = fit->signature.parameters[i].shape;
    int64_t value;
    if (!integer) continue;
    if (!pw_expression_evaluate(integer, size, &value, error)) return blame(fit, i, error);
    if (holds(shape, integer, value)) continue;
    pw_error_set(error, "%" PRId64 " passes the limit of %s", value, shape.name);
    return blame(fit, i, error);
  }
  return true;
}

#include "lang/c/entry/wrapper.h"

#include "lang/c/abi/names.h"
#include "lang/c/entry/types.h"
#include "lang/c/ir/ir.h"

#include <string.h>

enum { MOST_SPREAD = 4096 };

typedef struct wrapper {
  const pw_c_binding *binding;
  LLVMModuleRef module;
  pw_arena arena;
  pw_text parameters, body, *call;
  pw_error *error;
} wrapper;

/* Objects are on the heap, like inputs, so that the function may free or resize them. */
static const char preamble[] = "#pragma GCC diagnostic error \"-Wint-conversion\"\n"
                               "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n"
                               "#define PATHWISE_NEW(type, ...) \\\n"
                               "  (type *)__builtin_memmove(__builtin_malloc(sizeof(type)), "
                               "&(type)__VA_ARGS__, sizeof(type))\n"
                               "#ifdef __clang__\n__attribute__((nodebug))\n#endif\n";

static const char *skip_spaces(const char *at) { return at + strspn(at, " \t\r\n"); }

/* The first of these characters that no bracket or quote encloses, or else the end. */
static const char *find_outside(const char *at, const char *stops) {
  for (int depth = 0; *at && (depth || !strchr(stops, *at)); at++) {
    depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    if (*at != '"' && *at != '\'') continue;
    for (char quote = *at; at[1] && *++at != quote;) at += *at == '\\' && at[1];
  }
  return at;
}

static const char *plain_type(wrapper *self, const pw_argument *input) {
  static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
  if (pw_sort_is_float(input->type->sort)) return input->type->name;
  return pw_arena_format(&self->arena, "%s %s", input->type->is_signed ? "signed" : "unsigned",
                         integers[pw_scalar_size(input->type->sort)]);
}

/* `...TYPE NAME[COUNT]` stands for the elements, one after another. */
static bool write_elements(wrapper *self, const pw_argument *input) {
  int64_t count = 0, other = 0;
  if (input->rank != 1 || !pw_expression_evaluate(input->dimensions[0], 1, &count, self->error) ||
      !pw_expression_evaluate(input->dimensions[0], 1 << 20, &other, self->error) ||
      count != other || count < 1 || count > MOST_SPREAD)
    return pw_error_set(self->error, "'...%s' needs one length, from 1 to %d and without n",
                        input->text, MOST_SPREAD);
  for (int i = 0; i < count; i++)
    pw_text_format(&self->body, "%s((%s *)pathwise_%s)[%d]", i ? ", " : "", plain_type(self, input),
                   input->name, i);
  return true;
}

static bool write_input(wrapper *self, const pw_argument *input, bool is_spread) {
  pw_text_format(self->call, ", %s", input->text);
  pw_text_format(&self->parameters, ", %s pathwise_%s",
                 input->rank ? "void *" : plain_type(self, input), input->name);
  if (is_spread) return write_elements(self, input);
  pw_text_format(&self->body, "pathwise_%s", input->name);
  return true;
}

static bool write_value(wrapper *self, const char *start, const char *end);

/* list: '{' (designator? value (',' designator? value)*)? '}' */
static bool write_list(wrapper *self, const char *at) {
  for (; *at && *at != '}'; at = find_outside(at + 1, ",}")) {
    const char *start = skip_spaces(at + 1), *end = find_outside(start, ",}");
    pw_text_add(&self->body, *at == '{' ? "{" : ", ");
    const char *equals = find_outside(start, "=,}");
    if ((*start == '.' || *start == '[') && *equals == '=') {
      pw_text_format(&self->body, "%.*s ", (int)(equals + 1 - start), start);
      start = equals + 1;
    }
    if (!write_value(self, start, end)) return false;
  }
  pw_text_add(&self->body, "}");
  return true;
}

/* literal: ('&'? '(' type ')')? list */
static bool write_literal(wrapper *self, const char *text, const char *list) {
  const char *type = skip_spaces(text + 1),
             *close = *type == '(' ? find_outside(type + 1, ")") : type;
  bool is_new = *text == '&' && close > type && close[-1] != ']';
  if (is_new)
    pw_text_format(&self->body, "PATHWISE_NEW(%.*s, ", (int)(close - type - 1), type + 1);
  else
    pw_text_append(&self->body, text, (size_t)(list - text));
  if (!write_list(self, list)) return false;
  const char *rest = find_outside(list + 1, "}");
  pw_text_format(&self->body, "%s%s", is_new ? ")" : "", rest + (*rest != '\0'));
  return true;
}

static bool write_value(wrapper *self, const char *start, const char *end) {
  start = skip_spaces(start);
  const char *text = pw_arena_copy(&self->arena, start, (size_t)(end - start));
  const char *list = find_outside(text, "{");
  if (*list) return write_literal(self, text, list);
  bool is_spread = !strncmp(text, "...", 3);
  pw_call one;
  bool ok = pw_call_parse(pw_arena_format(&self->arena, "f(%s)", text + (is_spread ? 3 : 0)), &one,
                          self->error);
  if (ok && one.input_count)
    ok = write_input(self, one.arguments.items, is_spread);
  else if (ok && !strcmp(text, "NULL"))
    pw_text_add(&self->body, "(void *)0");
  else if (ok && (!strcmp(text, "true") || !strcmp(text, "false")))
    pw_text_add(&self->body, *text == 't' ? "1" : "0");
  else if (ok)
    pw_text_add(&self->body, text);
  pw_call_free(&one);
  return ok;
}

/* `&NAME` or `&NAME[COUNT]`, where the program has no such variable, is room for a result. */
static bool write_room(wrapper *self, const char *text, const pw_c_parameter *parameter) {
  if (*text != '&' || !parameter->type || parameter->canonical.class != PW_C_CLASS_POINTER)
    return false;
  const char *bracket = text + strcspn(text, "[");
  const char *name = pw_arena_copy(&self->arena, text + 1, (size_t)(bracket - text - 1));
  LLVMValueRef global = pw_c_ir_find_global(self->module, name);
  if (!pw_c_is_identifier(name) || global || (*bracket && !pw_text_ends_with(text, "]")))
    return false;
  pw_arena *arena = &self->arena;
  LLVMValueRef pointee = pw_c_type_base(arena, pw_c_type_underlying(arena, parameter->type));
  size_t size = pw_c_type_canonical(arena, pw_c_type_underlying(arena, pointee)).size;
  pw_text_format(&self->body, "__builtin_calloc(%.*s, %zu)",
                 *bracket ? (int)strlen(bracket) - 2 : 1, *bracket ? bracket + 1 : "1",
                 PW_MAX(size, 1));
  return true;
}

/* The program need not have declared the function that opens the file. */
static bool write_open_file(wrapper *self, const pw_argument *file,
                            const pw_c_parameter *parameter) {
  bool is_stream = parameter->canonical.class == PW_C_CLASS_POINTER;
  pw_text_add(&self->body, is_stream ? "({ extern FILE *pathwise_fopen(void *, const char *) "
                                       "__asm__(\"fopen\"); pathwise_fopen("
                                     : "({ extern int pathwise_open(void *, int, ...) "
                                       "__asm__(\"open\"); pathwise_open(");
  bool ok = write_input(self, file, false);
  pw_text_add(&self->body, is_stream ? ", \"r+\"); })" : ", 2); })");
  return ok;
}

static bool write_argument(wrapper *self, size_t index) {
  const pw_c_actual *actual = &self->binding->actuals[index];
  const char *text = actual->argument->text;
  if (actual->kind == PW_C_ACTUAL_STRING) {
    pw_text_format(&self->body, "(char[]){%s}", text);
    return true;
  }
  const pw_c_signature *signature = &self->binding->signature;
  if (actual->kind == PW_C_ACTUAL_SOURCE && pw_c_is_file(actual->argument))
    return write_open_file(self, actual->argument, &signature->parameters[index]);
  return (index < signature->count && write_room(self, text, &signature->parameters[index])) ||
         write_value(self, text, strchr(text, '\0'));
}

bool pw_c_wrap_call(const pw_c_binding *binding, LLVMModuleRef module, pw_text *definition,
                    pw_text *call, pw_error *error) {
  wrapper self = {.binding = binding, .module = module, .call = call, .error = error};
  pw_text_add(call, PW_C_WRAPPER "(n");
  bool ok = true;
  for (size_t i = 0; ok && i < binding->call->arguments.count; i++) {
    if (i) pw_text_add(&self.body, ", ");
    ok = write_argument(&self, i);
  }
  pw_text_add(call, ")");
  pw_text_format(definition, "%svoid " PW_C_WRAPPER "(long n%s) {\n  %s(%s);\n}\n", preamble,
                 pw_text_string(&self.parameters), binding->call->function,
                 pw_text_string(&self.body));
  pw_text_free(&self.parameters);
  pw_text_free(&self.body);
  pw_arena_free(&self.arena);
  return ok;
}

#include "lang/c/entry/wrapper.h"

#include "lang/c/abi/names.h"
#include "lang/c/entry/values.h"
#include "lang/c/ir/ir.h"
#include "lang/c/signature/types.h"

#include <string.h>

typedef struct wrapper {
  const pw_c_binding *binding;
  LLVMModuleRef module;
  pw_c_values values;
} wrapper;

static const char preamble[] = "#pragma GCC diagnostic error \"-Wint-conversion\"\n"
                               "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n"
                               "#ifdef __clang__\n__attribute__((nodebug))\n#endif\n";

/* A pointer that converts as `void *` does in C, and a way to pass any value by reference. */
static const char cxx_preamble[] =
    "#include <new>\n"
    "#pragma clang diagnostic ignored \"-Wc++11-narrowing\"\n"
    "#pragma clang diagnostic ignored \"-Waddress-of-temporary\"\n"
    "#define PATHWISE_INLINE __attribute__((always_inline, nodebug)) inline\n"
    "template <class T> using pathwise__type = T;\n"
    "struct pathwise__pointer {\n"
    "  void *address;\n"
    "  PATHWISE_INLINE explicit pathwise__pointer(void *given) : address(given) {}\n"
    "  template <class T> PATHWISE_INLINE operator T *() const { return (T *)address; }\n"
    "};\n"
    "template <class T> PATHWISE_INLINE T &pathwise__lvalue(T &&value) { return value; }\n"
    "extern \"C\" {\n";

/* `&NAME` or `&NAME[COUNT]`, where the program has no such variable, is room for a result. */
static bool write_room(wrapper *self, const char *text, const pw_c_parameter *parameter) {
  if (*text != '&' || !parameter->type || parameter->canonical.class != PW_C_CLASS_POINTER)
    return false;
  const char *bracket = text + strcspn(text, "[");
  const char *name = pw_arena_copy(&self->values.arena, text + 1, (size_t)(bracket - text - 1));
  LLVMValueRef global = pw_c_ir_find_global(self->module, name);
  if (!pw_c_is_identifier(name) || global || (*bracket && !pw_text_ends_with(text, "]")))
    return false;
  pw_arena *arena = &self->values.arena;
  LLVMValueRef pointee = pw_c_type_base(arena, pw_c_type_underlying(arena, parameter->type));
  size_t size = pw_c_type_canonical(arena, pw_c_type_underlying(arena, pointee)).size;
  pw_c_values_start_pointer(&self->values);
  pw_text_format(&self->values.body, "__builtin_calloc(%.*s, %zu)",
                 *bracket ? (int)strlen(bracket) - 2 : 1, *bracket ? bracket + 1 : "1",
                 PW_MAX(size, 1));
  return true;
}

/* The program need not have declared the function that opens the file. */
static bool write_open_file(wrapper *self, const pw_argument *file,
                            const pw_c_parameter *parameter) {
  bool is_stream = parameter->canonical.class == PW_C_CLASS_POINTER;
  pw_text_add(&self->values.body, is_stream
                                      ? "({ extern FILE *pathwise_fopen(void *, const char *) "
                                        "__asm__(\"fopen\"); pathwise_fopen("
                                      : "({ extern int pathwise_open(void *, int, ...) "
                                        "__asm__(\"open\"); pathwise_open(");
  bool ok = pw_c_values_write_input(&self->values, file, false);
  pw_text_add(&self->values.body, is_stream ? ", \"r+\"); })" : ", 2); })");
  return ok;
}

static bool write_argument(wrapper *self, size_t index) {
  const pw_c_actual *actual = &self->binding->actuals[index];
  const char *text = actual->argument->text;
  if (actual->kind == PW_C_ACTUAL_STRING) {
    pw_text_format(&self->values.body, "(char[]){%s}", text);
    return true;
  }
  const pw_c_signature *signature = &self->binding->signature;
  if (actual->kind == PW_C_ACTUAL_SOURCE && pw_c_is_file(actual->argument))
    return write_open_file(self, actual->argument, &signature->parameters[index]);
  if (actual->kind == PW_C_ACTUAL_SOURCE && actual->argument->type)
    return pw_c_values_write_input(&self->values, actual->argument, true);
  return (index < signature->count && write_room(self, text, &signature->parameters[index])) ||
         pw_c_values_write(&self->values, text);
}

/* A vector is made from two pointers, and the others from a pointer and a count. */
static bool write_container(wrapper *self, size_t index) {
  const pw_c_parameter *parameter = &self->binding->signature.parameters[index];
  const pw_argument *input = self->binding->actuals[index].argument;
  pw_text *body = &self->values.body;
  const char *cast = pw_arena_format(&self->values.arena, "(%s *)", parameter->element.name);
  pw_text_format(body, "%s(%s", parameter->container, cast);
  bool ok = write_argument(self, index);
  if (input->type) {
    const char *start = pw_arena_format(&self->values.arena, "%spathwise_%s", cast, input->name);
    pw_text_add(body, ", ");
    if (strstr(parameter->container, "vector<")) pw_text_format(body, "%s + ", start);
    if (input->type->kind == PW_SCALAR_STRING || pw_c_is_file(input))
      pw_text_format(body, "__builtin_strlen((char *)%s)", start);
    else
      for (unsigned i = 0; i < input->rank; i++)
        pw_text_format(body, "%s(%s)", i ? " * " : "", input->dimensions[i]->text);
  }
  pw_text_add(body, ")");
  return ok;
}

/* Makes what C would pass into what the parameter takes in C++. */
static bool write_converted(wrapper *self, size_t index) {
  const pw_c_signature *signature = &self->binding->signature;
  if (index >= signature->count) return write_argument(self, index);
  const pw_c_parameter *parameter = &signature->parameters[index];
  pw_c_class class = parameter->canonical.class;
  bool is_given = self->binding->actuals[index].kind == PW_C_ACTUAL_SOURCE;
  bool is_number = class >= PW_C_CLASS_BOOL && class <= PW_C_CLASS_FLOAT;
  bool needs_lvalue = parameter->is_reference && !strstr(parameter->text, "&&");
  pw_text *body = &self->values.body;
  if (needs_lvalue) pw_text_add(body, "pathwise__lvalue(");
  /* An enumeration, and the choice among overloads, need the exact type. */
  bool casts = self->values.is_cxx && is_number && !is_given;
  if (casts)
    pw_text_format(body, "(%s)(", pw_c_type_qualified(&self->values.arena, parameter->type));
  bool ok = parameter->container && !is_given ? write_container(self, index)
                                              : write_argument(self, index);
  pw_text_format(body, "%s%s", casts ? ")" : "", needs_lvalue ? ")" : "");
  return ok;
}

bool pw_c_wrap_call(const pw_c_binding *binding, LLVMModuleRef module, bool is_cxx,
                    pw_text *definition, pw_text *call, pw_error *error) {
  wrapper self = {binding, module, {.call = call, .error = error, .is_cxx = is_cxx}};
  pw_c_values *values = &self.values;
  pw_text_add(call, PW_C_WRAPPER "(n");
  bool ok = true;
  for (size_t i = 0; ok && i < binding->call->arguments.count; i++) {
    if (i) pw_text_add(&values->body, ", ");
    ok = write_converted(&self, i);
  }
  pw_text_add(call, ")");
  pw_c_values_finish(values);
  if (is_cxx) pw_text_add(definition, cxx_preamble);
  pw_c_values_write_preamble(values, definition);
  pw_text_format(definition, "%svoid " PW_C_WRAPPER "(long n%s) {\n%s%s  %s(%s);\n}\n", preamble,
                 pw_text_string(&values->parameters), pw_text_string(&values->declarations),
                 pw_text_string(&values->statements), binding->call->function,
                 pw_text_string(&values->body));
  if (is_cxx) pw_text_add(definition, "}\n");
  pw_c_values_free(values);
  return ok;
}

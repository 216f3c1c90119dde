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

bool pw_c_wrap_call(const pw_c_binding *binding, LLVMModuleRef module, pw_text *definition,
                    pw_text *call, pw_error *error) {
  wrapper self = {binding, module, {.call = call, .error = error}};
  pw_c_values *values = &self.values;
  pw_text_add(call, PW_C_WRAPPER "(n");
  bool ok = true;
  for (size_t i = 0; ok && i < binding->call->arguments.count; i++) {
    if (i) pw_text_add(&values->body, ", ");
    ok = write_argument(&self, i);
  }
  pw_text_add(call, ")");
  pw_c_values_finish(values);
  pw_c_values_write_preamble(values, definition);
  pw_text_format(definition, "%svoid " PW_C_WRAPPER "(long n%s) {\n%s%s  %s(%s);\n}\n", preamble,
                 pw_text_string(&values->parameters), pw_text_string(&values->declarations),
                 pw_text_string(&values->statements), binding->call->function,
                 pw_text_string(&values->body));
  pw_c_values_free(values);
  return ok;
}

#include "lang/c/reproducer.h"

#include "base/files.h"
#include "lang/c/load/compile.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct writer {
  const pw_target_request *request;
  const pw_c_linked *linked;
  const pw_c_fit *fit;
  const pw_inputs *inputs;
  const char *home;     /* the absolute path of the function's file */
  const char *included; /* how driver.c names it; NULL if it is bitcode */
  pw_arena arena;
  pw_text text;
} writer;

static const char link_name[] = "pathwise_target.c";

static const char loader[] =
    "\n"
    "#ifndef EOF /* stdio.h could clash with the program's own names. */\n"
    "void *fopen(const char *, const char *);\n"
    "__SIZE_TYPE__ fread(void *, __SIZE_TYPE__, __SIZE_TYPE__, void *);\n"
    "int fclose(void *);\n"
    "#endif\n"
    "\n"
    "/* The file's bytes, and then so many NULs. */\n"
    "static void *pathwise_load(const char *path, __SIZE_TYPE__ bytes, int nuls) {\n"
    "  void *input = __builtin_calloc(bytes + nuls, 1), *stream = fopen(path, \"rb\");\n"
    "  if (!stream || fread(input, 1, bytes, stream) != bytes) {\n"
    "    __builtin_printf(\"cannot read %s in this folder\\n\", path);\n"
    "    __builtin_exit(2);\n"
    "  }\n"
    "  fclose(stream);\n"
    "  return input;\n"
    "}\n";

static const char *absolute(writer *self, const char *path) {
  char *folder = *path == '/' ? NULL : getcwd(NULL, 0);
  const char *whole = folder ? pw_arena_format(&self->arena, "%s/%s", folder, path) : path;
  free(folder);
  return whole;
}

/* One word of a shell command that stands in a C comment, which the word must not end. */
static void write_word(writer *self, const char *word) {
  bool is_plain = true;
  for (const char *at = word; *at; at++)
    is_plain &= isalnum((unsigned char)*at) || strchr("/._-+=,:", *at);
  pw_text_add(&self->text, is_plain ? " " : " '");
  for (const char *at = word; *at; at++) {
    if (*at == '\'')
      pw_text_add(&self->text, "'\\''");
    else
      pw_text_append(&self->text, at, 1);
    if (*at == '*' || (*at == '/' && at[1] == '*')) pw_text_add(&self->text, "''");
  }
  if (!is_plain) pw_text_add(&self->text, "'");
}

static void write_flags(writer *self, const char *letters) {
  for (size_t i = 0; i < self->request->flag_count; i++) {
    const char *flag = self->request->flags[i];
    if (!flag[0] || !flag[1] || !strchr(letters, flag[1])) continue;
    if (flag[1] == 'I' || flag[1] == 'L')
      flag = pw_arena_format(&self->arena, "%.2s%s", flag, absolute(self, flag + 2));
    write_word(self, flag);
  }
}

static void write_head(writer *self) {
  const pw_target_request *request = self->request;
  bool has_bitcode = false;
  for (size_t i = 0; i < request->file_count; i++)
    has_bitcode |= pw_c_is_bitcode(request->files[i]);
  pw_text_format(&self->text,
                 "/* Calls %s on the input that pathwise made for n = %" PRIu64
                 ". In this folder:\n *\n"
                 " *   %s -w -g -fcommon -ffunction-sections -fdata-sections -Wl,--gc-sections",
                 self->fit->call->function, self->inputs->size, has_bitcode ? "clang" : "cc");
  /* The linker then keeps the first main that it sees, which is the driver's. */
  if (self->linked->has_other_main || !self->included)
    write_word(self, "-Wl,--allow-multiple-definition");
  if (self->included == link_name)
    write_word(self, pw_arena_format(&self->arena, "-iquote%.*s",
                                     (int)(strrchr(self->home, '/') - self->home + 1), self->home));
  write_flags(self, "ID");
  write_word(self, "driver.c");
  for (size_t i = 0; i < request->file_count; i++)
    if (request->files[i] != self->linked->home || !self->included)
      write_word(self, absolute(self, request->files[i]));
  write_flags(self, "Ll");
  pw_text_add(&self->text, " -lm -o driver && ./driver\n *\n"
                           " * The program runs for real here, with whatever effects it has. */\n");
}

/* Bitcode cannot be included, so the driver declares what it needs. */
static void write_declarations(writer *self) {
  const pw_c_signature *signature = &self->fit->signature;
  pw_text_format(&self->text, "void %s(", self->fit->call->function);
  for (size_t i = 0; i < signature->count; i++) {
    pw_c_shape shape = signature->parameters[i].shape;
    pw_text_format(&self->text, "%s%s", i ? ", " : "",
                   shape.class == PW_C_CLASS_POINTER ? "void *" : shape.name);
  }
  pw_text_format(&self->text, "%s);\n", signature->is_variadic ? ", ..." : "");
  for (size_t i = 0; i < self->fit->call->arguments.count; i++)
    if (self->fit->operands[i].kind == PW_C_OPERAND_FUNCTION)
      pw_text_format(&self->text, "void %s();\n", self->fit->operands[i].argument->text);
}

/* A spelling that needs no header. */
static const char *plain_type(writer *self, const pw_input *input) {
  static const char *const integers[] = {
      [1] = "char", [2] = "short", [4] = "int", [8] = "long long"};
  if (pw_input_is_float(input)) return input->sort == PW_SORT_FLOAT ? "float" : "double";
  size_t size = pw_scalar_size(input->sort);
  const char *sign = size == 1 ? "signed " : "";
  return pw_arena_format(&self->arena, "%s%s", input->is_signed ? sign : "unsigned ",
                         integers[size]);
}

static void write_input(writer *self, const pw_input *input) {
  const char *type = plain_type(self, input);
  if (input->rank)
    pw_text_format(&self->text, "  void *input_%s = ", input->name);
  else
    pw_text_format(&self->text, "  %s input_%s = *(%s *)", type, input->name, type);
  pw_text_format(&self->text, "pathwise_load(\"%s.bin\", %zu * sizeof(%s), %d);\n", input->name,
                 input->count, type, input->terminated);
}

static const char *argument_text(writer *self, const pw_c_operand *operand) {
  int64_t value = 0;
  pw_error ignored;
  switch (operand->kind) {
  case PW_C_OPERAND_ARRAY:
  case PW_C_OPERAND_SCALAR:
    return pw_arena_format(&self->arena, "input_%s", operand->argument->name);
  case PW_C_OPERAND_INTEGER:
    pw_expression_evaluate(operand->integer, self->inputs->size, &value, &ignored);
    return pw_arena_format(&self->arena, "%" PRId64, value);
  case PW_C_OPERAND_NULL: return "(void *)0";
  case PW_C_OPERAND_STRING:
    return pw_arena_format(&self->arena, "(char[]){%s}", operand->argument->text);
  case PW_C_OPERAND_REAL:
    if (isnan(operand->real)) return "__builtin_nan(\"\")";
    if (isinf(operand->real)) return operand->real < 0 ? "-__builtin_inf()" : "__builtin_inf()";
    return operand->argument->text;
  default: return operand->argument->text;
  }
}

static void write_main(writer *self) {
  const pw_call *call = self->fit->call;
  pw_text_add(&self->text, "\nint main(void) {\n");
  for (size_t k = 0; k < self->inputs->count; k++) write_input(self, &self->inputs->items[k]);
  pw_text_format(&self->text, "  %s(",
                 strcmp(call->function, "main") ? call->function : "program_main");
  for (size_t i = 0; i < call->arguments.count; i++)
    pw_text_format(&self->text, "%s%s", i ? ", " : "",
                   argument_text(self, &self->fit->operands[i]));
  pw_text_add(&self->text, ");\n  return 0;\n}\n");
}

/* An #include has no way to spell some names, so such a file is reached through a link. */
static bool choose_include(writer *self, const char *folder, pw_error *error) {
  if (pw_c_is_bitcode(self->home)) return true;
  self->included = strpbrk(self->home, "\"\\\r\n") ? link_name : self->home;
  if (self->included != link_name) return true;
  const char *path = pw_arena_format(&self->arena, "%s/%s", folder, link_name);
  unlink(path);
  return symlink(self->home, path) == 0 || pw_error_set(error, "%s: %s", path, strerror(errno));
}

static bool write_driver(writer *self, const char *folder, pw_error *error) {
  if (!choose_include(self, folder, error)) return false;
  write_head(self);
  if (self->included)
    pw_text_format(&self->text, "#define main program_main\n#include \"%s\"\n#undef main\n",
                   self->included);
  else
    write_declarations(self);
  if (self->inputs->count) pw_text_add(&self->text, loader);
  write_main(self);
  return pw_files_write(pw_arena_format(&self->arena, "%s/driver.c", folder), self->text.bytes,
                        self->text.size, error);
}

bool pw_c_write_reproducer(const pw_target_request *request, const pw_c_linked *linked,
                           const pw_c_fit *fit, const pw_inputs *inputs, const char *folder,
                           pw_error *error) {
  writer self = {.request = request, .linked = linked, .fit = fit, .inputs = inputs};
  self.home = absolute(&self, linked->home);
  bool ok = write_driver(&self, folder, error);
  pw_text_free(&self.text);
  pw_arena_free(&self.arena);
  return ok;
}

#include "lang/c/reproducer.h"

#include "base/os/files.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/abi/names.h"
#include "lang/c/abi/protocol.h"
#include "lang/c/load/dialect.h"
#include "lang/c/native/packing.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <llvm-c/Target.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct writer {
  const pw_c_harness *harness;
  const pw_c_binding *binding;
  const pw_inputs *inputs;
  pw_end fault; /* PW_END_NONE if it is not known */
  bool needs_failed_allocation;
  const char *folder;
  const char *source;   /* the absolute path of the function's file */
  const char *included; /* how driver.c names it; NULL if it is bitcode or C++ */
  bool has_cxx;
  const char *cxx_callee; /* how target.cc names it, if there is to be that file */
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
    "void exit(int);\n"
    "__attribute__((weak)) void __lsan_ignore_object(const void *);\n"
    "\n"
    "/* The file's bytes, and then so many NULs. */\n"
    "static void *pathwise_load(const char *path, __SIZE_TYPE__ bytes, int nuls) {\n"
    "  int is_empty = !bytes && !nuls; /* AddressSanitizer would give an empty block a byte */\n"
    "  char *input = __builtin_calloc(bytes + nuls + is_empty, 1);\n"
    "  void *stream = fopen(path, \"rb\");\n"
    "  if (!stream || fread(input, 1, bytes, stream) != bytes) {\n"
    "    __builtin_printf(\"cannot read %s in this folder\\n\", path);\n"
    "    exit(2);\n"
    "  }\n"
    "  fclose(stream);\n"
    "  if (__lsan_ignore_object) __lsan_ignore_object(input);\n"
    "  return input + is_empty;\n"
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
  const pw_target_request *request = self->harness->request;
  for (size_t i = 0; i < request->flag_count; i++) {
    const char *flag = request->flags[i];
    if (!flag[0] || !flag[1] || !strchr(letters, flag[1])) continue;
    if (flag[1] == 'I' || flag[1] == 'L')
      flag = pw_arena_format(&self->arena, "%.2s%s", flag, absolute(self, flag + 2));
    write_word(self, flag);
  }
}

static const pw_input *find_input(const writer *self, const char *name) {
  for (size_t k = 0; k < self->inputs->count; k++)
    if (!strcmp(self->inputs->items[k].name, name)) return &self->inputs->items[k];
  return NULL;
}

/* clang++ stands beside clang, with the same version in its name. */
static const char *cxx_compiler(writer *self, const char *clang) {
  const char *slash = strrchr(clang, '/'), *name = strstr(slash ? slash : clang, "clang");
  int size = name ? (int)(name - clang) + (int)strlen("clang") : 0;
  return name ? pw_arena_format(&self->arena, "%.*s++%s", size, clang, clang + size) : "clang++";
}

/* `unit` gives the flags, and may be NULL. */
static void write_compiler(writer *self, const pw_c_unit *unit, bool is_cxx) {
  const pw_c_harness *harness = self->harness;
  bool has_bitcode = false;
  for (size_t i = 0; i < harness->units.count; i++)
    has_bitcode |= pw_c_is_bitcode(harness->units.items[i].path);
  /* An older clang could not read the bitcode, and gcc has no MemorySanitizer. */
  bool is_unwritten = self->fault == PW_END_UNINITIALISED;
  char *clang = has_bitcode || is_unwritten || self->has_cxx ? pw_c_clang_find() : NULL;
  write_word(self, !clang ? "cc" : is_cxx ? cxx_compiler(self, clang) : clang);
  free(clang);
  pw_text_add(&self->text, " -w -g -fcommon -ffunction-sections -fdata-sections");
  if (is_unwritten)
    pw_text_add(&self->text, " -fsanitize=memory");
  else if (harness->request->wants.finds_faults)
    pw_text_format(&self->text, " -fsanitize=address,undefined%s -fno-sanitize-recover=all",
                   self->fault == PW_END_FLOAT_CONVERSION ? ",float-cast-overflow" : "");
  if (harness->linked.makes_objects) write_word(self, "-I.");
  if (unit && pw_c_is_cxx(unit->path)) {
    pw_c_words words = {0};
    pw_c_add_dialect(unit->path, ".", &words);
    for (size_t i = 0; i < words.count; i++) write_word(self, words.items[i]);
    PW_RELEASE(words);
  }
  for (size_t i = 0; unit && i < unit->flags.kept.count; i++)
    write_word(self, unit->flags.kept.items[i]);
  write_flags(self, "ID");
}

static bool is_separate(const writer *self, const pw_c_unit *unit) {
  return unit->is_linked && (unit != self->harness->linked.callee_unit || !self->included);
}

/* A file that is included through a link still has its headers beside it. */
static void write_own_folder(writer *self, const char *included) {
  if (included == link_name)
    write_word(self,
               pw_arena_format(&self->arena, "-iquote%.*s",
                               (int)(strrchr(self->source, '/') - self->source + 1), self->source));
}

static void write_compilation(writer *self, size_t place) {
  const pw_c_unit *unit = &self->harness->units.items[place];
  bool is_target = self->cxx_callee && unit == self->harness->linked.callee_unit;
  write_compiler(self, unit, pw_c_is_cxx(unit->path));
  if (is_target) write_own_folder(self, self->cxx_callee);
  write_word(self, is_target ? "target.cc" : absolute(self, unit->path));
  pw_text_format(&self->text, " -c -o unit%zu.o &&", place);
}

/* Each file of a project is compiled with its own flags, and so is each of two languages. */
static void write_build(writer *self) {
  const pw_c_harness *harness = self->harness;
  const pw_c_units *units = &harness->units;
  bool has_own_flags = harness->compile_commands || self->has_cxx;
  for (size_t i = 0; has_own_flags && i < units->count; i++)
    if (is_separate(self, &units->items[i])) write_compilation(self, i);
  write_compiler(self, pw_c_is_cxx(self->source) ? NULL : harness->linked.callee_unit,
                 self->has_cxx);
  write_word(self, "-Wl,--gc-sections");
  if (pw_c_is_cxx(self->source)) write_word(self, "-Wl,--wrap=main");
  /* The linker then keeps the first main that it sees, which is the driver's. */
  if (harness->linked.has_duplicates || !self->included)
    write_word(self, "-Wl,--allow-multiple-definition");
  /* The sanitizers keep every variable, and with it functions that the call cannot reach. */
  if (harness->request->wants.finds_faults)
    write_word(self, "-Wl,--unresolved-symbols=ignore-in-object-files");
  write_own_folder(self, self->included);
  if (self->has_cxx) pw_text_add(&self->text, " -x c");
  write_word(self, "driver.c");
  if (harness->linked.makes_objects) pw_text_add(&self->text, " harness.c replay.c");
  if (self->has_cxx) pw_text_add(&self->text, " -x none");
  for (size_t i = 0; i < units->count; i++)
    if (is_separate(self, &units->items[i]))
      write_word(self, has_own_flags ? pw_arena_format(&self->arena, "unit%zu.o", i)
                                     : absolute(self, units->items[i].path));
  write_flags(self, "Ll");
  pw_text_add(&self->text, " -lm -o driver");
}

static void write_constants(writer *self) {
  const pw_c_variables *all = &self->harness->variables;
  if (all->count) pw_text_add(&self->text, " env -i --");
  for (const pw_c_variable *at = all->items; at < all->items + all->count; at++)
    if (at->value) write_word(self, pw_arena_format(&self->arena, "%s=%s", at->name, at->value));
}

static void write_head(writer *self) {
  pw_text_format(&self->text,
                 "/* Calls %s on the input that pathwise made for n = %" PRIu64
                 ". In this folder:\n *\n *  ",
                 self->harness->function, self->inputs->size);
  write_build(self);
  pw_text_add(&self->text, " &&");
  write_constants(self);
  pw_text_format(&self->text, " ./driver%s\n *\n", find_input(self, "stdin") ? " < stdin.bin" : "");
  if (self->needs_failed_allocation)
    pw_text_add(&self->text,
                " * The fault also needs an allocation to fail, which this does not arrange.\n");
  const pw_c_files *files = &self->harness->files;
  for (size_t k = files->passed; k < files->declared; k++) {
    if (!pw_c_files_is_outside(files->paths.items[k])) continue;
    pw_text_format(&self->text, " * First copy %s.bin to", files->inputs.arguments.items[k].name);
    write_word(self, files->paths.items[k]);
    pw_text_add(&self->text, "\n");
  }
  pw_text_add(&self->text, " * The program runs for real here, with whatever effects it has. */\n");
  if (self->harness->request->wants.finds_faults)
    pw_text_format(&self->text,
                   "const char *__asan_default_options(void) {\n"
                   "  return \"detect_leaks=%d:handle_abort=1:"
                   "detect_stack_use_after_return=1%s\";\n}\n\n",
                   self->fault == PW_END_LEAK,
                   self->has_cxx && self->fault != PW_END_INVALID_FREE ? ":alloc_dealloc_mismatch=0"
                                                                       : "");
}

/* The driver's name for the function that it calls. */
static const char *callee_name(const writer *self) {
  const char *name = self->binding->call->function;
  if (self->cxx_callee && !self->harness->wrapper.size) return "pathwise_function";
  return strcmp(name, "main") || !self->included ? name : "program_main";
}

/* A function that is only declared is told where to put a result that is returned in memory. */
static bool passes_room(const writer *self) {
  return !self->included && self->binding->signature.result_in_memory;
}

/* Bitcode and C++ cannot be included, so the driver declares what it needs. */
static void write_declarations(writer *self) {
  if (self->harness->kind == PW_C_HARNESS_FUZZER) {
    pw_text_add(&self->text, "int LLVMFuzzerTestOneInput(const void *, __SIZE_TYPE__);\n"
                             "int LLVMFuzzerInitialize(int *, char ***);\n");
    return;
  }
  if (self->harness->kind == PW_C_HARNESS_MAIN) {
    pw_text_add(&self->text,
                "int __real_main(int, char **, char **);\n#define program_main __real_main\n");
    return;
  }
  const pw_c_signature *signature = &self->binding->signature;
  pw_text_format(&self->text, "void %s(%s", callee_name(self), passes_room(self) ? "void *" : "");
  for (size_t i = 0; i < signature->count; i++) {
    pw_c_canonical_type canonical = signature->parameters[i].canonical;
    pw_text_format(&self->text, "%s%s", i || passes_room(self) ? ", " : "",
                   canonical.class == PW_C_CLASS_POINTER ? "void *"
                   : canonical.class == PW_C_CLASS_BOOL  ? "_Bool"
                                                         : canonical.name);
  }
  pw_text_format(&self->text, "%s);\n", signature->is_variadic ? ", ..." : "");
  for (size_t i = 0; i < self->binding->call->arguments.count; i++)
    if (self->binding->actuals[i].kind == PW_C_ACTUAL_FUNCTION)
      pw_text_format(&self->text, "void %s();\n", self->binding->actuals[i].argument->text);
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

static const char *argument_text(writer *self, const pw_c_actual *actual) {
  int64_t value = 0;
  pw_error ignored;
  switch (actual->kind) {
  case PW_C_ACTUAL_ARRAY:
  case PW_C_ACTUAL_SCALAR: return pw_arena_format(&self->arena, "input_%s", actual->argument->name);
  case PW_C_ACTUAL_INTEGER:
    pw_expression_evaluate(actual->integer, self->inputs->size, &value, &ignored);
    return pw_arena_format(&self->arena, "%" PRId64, value);
  case PW_C_ACTUAL_NULL: return "(void *)0";
  case PW_C_ACTUAL_STRING:
    return pw_arena_format(&self->arena, "(char[]){%s}", actual->argument->text);
  case PW_C_ACTUAL_REAL:
    if (isnan(actual->real)) return "__builtin_nan(\"\")";
    if (isinf(actual->real)) return actual->real < 0 ? "-__builtin_inf()" : "__builtin_inf()";
    return actual->argument->text;
  default: return actual->argument->text;
  }
}

static void write_call(writer *self) {
  const pw_call *call = self->binding->call;
  for (size_t k = 0; k < call->input_count; k++) write_input(self, &self->inputs->items[k]);
  LLVMTypeRef result = passes_room(self) ? self->binding->signature.result_in_memory : NULL;
  if (result)
    pw_text_format(
        &self->text, "  static _Alignas(64) char result[%llu];\n",
        LLVMABISizeOfType(LLVMGetModuleDataLayout(self->harness->linked.module), result));
  pw_text_format(&self->text, "  %s(%s", callee_name(self), result ? "result" : "");
  for (size_t i = 0; i < call->arguments.count; i++)
    pw_text_format(&self->text, "%s%s", i || result ? ", " : "",
                   argument_text(self, &self->binding->actuals[i]));
  pw_text_add(&self->text, ");\n");
}

/* The constants are in the command that runs the driver. */
static void write_variables(writer *self) {
  const pw_c_variables *all = &self->harness->variables;
  if (all->has_input) pw_text_add(&self->text, "  int setenv(const char *, const char *, int);\n");
  for (const pw_c_variable *at = all->items; at < all->items + all->count; at++) {
    const pw_input *input = at->input ? find_input(self, at->input) : NULL;
    if (!input) continue;
    write_input(self, input);
    pw_text_format(&self->text, "  setenv(\"%s\", input_%s, 1);\n", at->name, at->input);
  }
}

static void write_fuzzer_call(writer *self) {
  const pw_input *data = find_input(self, "data");
  if (self->harness->has_initializer)
    pw_text_add(&self->text, "  static char *list[2] = {\"program\"}, **arguments = list;\n"
                             "  static int count = 1;\n"
                             "  LLVMFuzzerInitialize(&count, &arguments);\n");
  /* A constructor may have failed before there was any data. */
  if (!data) return;
  write_input(self, data);
  pw_text_format(&self->text, "  LLVMFuzzerTestOneInput(input_data, %zu);\n", data->count);
}

static void write_main_call(writer *self) {
  pw_text list = {0};
  int count = 1;
  for (const pw_input *argument;
       (argument = find_input(self, pw_arena_format(&self->arena, "arg%d", count))); count++) {
    write_input(self, argument);
    pw_text_format(&list, "input_%s, ", argument->name);
  }
  pw_text_format(&self->text,
                 "  char *arguments[] = {(char[]){\"program\"}, %s0};\n"
                 "  extern char **environ;\n"
                 "  int (*volatile start)(int, char **, char **) = (void *)program_main;\n"
                 "  start(%d, arguments, %s);\n",
                 pw_text_string(&list), count,
                 self->harness->variables.count ? "environ" : "(char *[]){0}");
  pw_text_free(&list);
}

static void write_main(writer *self) {
  pw_text_format(&self->text, "\nint %smain(void) {\n", pw_c_is_cxx(self->source) ? "__wrap_" : "");
  write_variables(self);
  if (self->harness->kind == PW_C_HARNESS_FUZZER)
    write_fuzzer_call(self);
  else if (self->harness->kind == PW_C_HARNESS_MAIN)
    write_main_call(self);
  else
    write_call(self);
  pw_text_add(&self->text, "  return 0;\n}\n");
}

/* Bitcode keeps its own main, so the driver runs before that and never returns to it. */
static void write_start_of_bitcode(writer *self) {
  pw_text_add(&self->text, "int main(int, char **, char **);\n#define program_main main\n");
  pw_text_add(&self->text, loader);
  pw_text_add(&self->text, "\n__attribute__((constructor)) static void pathwise_start(void) {\n");
  write_variables(self);
  write_main_call(self);
  pw_text_add(&self->text, "  exit(0);\n}\n");
}

/* An #include has no way to spell some names, so such a file is reached through a link. */
static bool choose_include(writer *self, const char *folder, pw_error *error) {
  bool is_cxx = pw_c_is_cxx(self->source);
  if (pw_c_is_bitcode(self->source) || (is_cxx && self->harness->kind != PW_C_HARNESS_CALL))
    return true;
  const char *name = strpbrk(self->source, "\"\\\r\n") ? link_name : self->source;
  *(is_cxx ? &self->cxx_callee : &self->included) = name;
  if (name != link_name) return true;
  const char *path = pw_arena_format(&self->arena, "%s/%s", folder, link_name);
  unlink(path);
  return symlink(self->source, path) == 0 || pw_error_set(error, "%s: %s", path, strerror(errno));
}

static bool write_file(writer *self, const char *name, const void *bytes, size_t size,
                       pw_error *error) {
  return pw_files_write(pw_arena_format(&self->arena, "%s/%s", self->folder, name), bytes, size,
                        error);
}

static bool write_driver(writer *self, pw_error *error) {
  if (!choose_include(self, self->folder, error)) return false;
  write_head(self);
  if (strstr(pw_text_string(&self->harness->wrapper), PW_C_BUILDER))
    pw_text_format(&self->text, "%.*s\n", (int)pw_c_builders_source_size, pw_c_builders_source);
  if (pw_c_is_bitcode(self->source) && self->harness->kind == PW_C_HARNESS_MAIN) {
    write_start_of_bitcode(self);
  } else {
    if (self->included)
      pw_text_format(&self->text, "#define main program_main\n#include \"%s\"\n%s#undef main\n",
                     self->included, pw_text_string(&self->harness->wrapper));
    else
      write_declarations(self);
    if (self->inputs->count) pw_text_add(&self->text, loader);
    write_main(self);
  }
  return write_file(self, "driver.c", self->text.bytes, self->text.size, error);
}

/* The function's file, and after it the wrapper, or else a name for the function that C can call.
 */
static bool write_cxx_target(writer *self, pw_error *error) {
  const pw_c_harness *harness = self->harness;
  const char *rest =
      harness->wrapper.size
          ? harness->wrapper.bytes
          : pw_arena_format(
                &self->arena,
                "extern \"C\" void pathwise_function() __attribute__((alias(\"%s\")));\n",
                harness->symbol);
  const char *text = pw_arena_format(&self->arena, "#include \"%s\"\n%s", self->cxx_callee, rest);
  return write_file(self, "target.cc", text, strlen(text), error);
}

static bool write_replay(writer *self, pw_error *error) {
  return pw_c_write_klee_header(self->folder, error) &&
         write_file(self, "streams.h", pw_c_streams_header, pw_c_streams_header_size, error) &&
         write_file(self, "harness.c", pw_c_harness_source, pw_c_harness_source_size, error) &&
         write_file(self, "replay.c", pw_c_replay_source, pw_c_replay_source_size, error);
}

static bool is_input_file(writer *self, const char *path) {
  for (size_t k = 0; k < self->inputs->count; k++)
    if (!strcmp(path, pw_arena_format(&self->arena, "%s.bin", self->inputs->items[k].name)))
      return true;
  return false;
}

static bool write_nested(writer *self, const char *name, const void *bytes, size_t size,
                         pw_error *error) {
  const char *path = pw_arena_format(&self->arena, "%s/%s", self->folder, name);
  const char *folder = pw_arena_copy(&self->arena, path, (size_t)(strrchr(path, '/') - path));
  return pw_files_make_folder(folder, error) && pw_files_write(path, bytes, size, error);
}

/* Puts beside the driver the files that it knows by other names than NAME.bin: copies of the real
 * ones, and inputs that have paths of their own. The driver is written over any of its name. */
static bool write_readable(writer *self, pw_error *error) {
  const pw_c_files *files = &self->harness->files;
  bool ok = true;
  for (size_t i = 0; ok && i < files->copies.count; i++) {
    const pw_c_file_copy *copy = &files->copies.items[i];
    if (!is_input_file(self, copy->path))
      ok = write_nested(self, copy->path, copy->bytes, copy->size, error);
  }
  for (size_t k = files->passed; ok && k < files->paths.count; k++) {
    if (pw_c_files_is_outside(files->paths.items[k])) continue;
    const pw_input *input = find_input(self, files->inputs.arguments.items[k].name);
    pw_text bytes = {0};
    if (input) pw_c_input_bytes(input, &bytes);
    ok = write_nested(self, files->paths.items[k], pw_text_string(&bytes), bytes.size, error);
    pw_text_free(&bytes);
  }
  return ok;
}

static bool write_all(writer *self, pw_error *error) {
  const pw_c_harness *harness = self->harness;
  self->binding = &harness->binding;
  self->source = absolute(self, harness->linked.callee_unit->path);
  for (size_t i = 0; i < harness->units.count; i++)
    self->has_cxx |= harness->units.items[i].is_linked && pw_c_is_cxx(harness->units.items[i].path);
  bool ok = write_readable(self, error) && write_driver(self, error) &&
            (!self->has_cxx || pw_c_write_cxx_headers(self->folder, error)) &&
            (!self->cxx_callee || write_cxx_target(self, error)) &&
            (!harness->linked.makes_objects || write_replay(self, error));
  pw_text_free(&self->text);
  pw_arena_free(&self->arena);
  return ok;
}

bool pw_c_write_reproducer(const pw_c_harness *harness, const pw_inputs *inputs, const char *folder,
                           pw_error *error) {
  return write_all(&(writer){.harness = harness, .inputs = inputs, .folder = folder}, error);
}

bool pw_c_write_failure(const pw_c_harness *harness, const pw_witness *witness, const char *folder,
                        pw_error *error) {
  pw_c_heap_choices heap = {0};
  memcpy(&heap, pw_text_string(&witness->replay), PW_MIN(witness->replay.size, sizeof heap));
  return write_all(&(writer){.harness = harness,
                             .inputs = witness->inputs,
                             .fault = witness->end,
                             .needs_failed_allocation = heap.failures[0],
                             .folder = folder},
                   error);
}

#include "lang/c/load/compile.h"

#include "base/os/files.h"
#include "base/os/parallel.h"
#include "base/system.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/load/dialect.h"
#include "lang/c/project/outline.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/TargetMachine.h>
#include <llvm/Config/llvm-config.h>
#include <string.h>
#include <strings.h>

enum { MAX_FILE_SIZE = 256 << 20, THREAD_STACK = 1 << 20 };

/* It is found on the include path, since -include cannot spell a folder with a quote in its name.
 */
static const char prelude[] = "__pw_prelude.h";

static const char *const source_flags[] = {
    "-O0", "-Xclang", "-disable-O0-optnone",
    /* A module then reads the same after the cache has written it again. */
    "-Xclang", "-no-emit-llvm-uselists",
    /* Keep parameter names, and file names as they were given. */
    "-fno-discard-value-names", "-fdebug-compilation-dir=.",
    /* Old C defines a variable in a header that several files include. */
    "-fcommon",
    /* Add nothing that the source does not say. */
    "-ffp-contract=off", "-fno-stack-protector", "-U_FORTIFY_SOURCE",
    /* Have isdigit() and its kin compare, where glibc's macros would index a table. */
    "-D__NO_CTYPE",
    /* Clang would expand these in place even where the program defines its own. */
    "-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset", "-fno-builtin-mempcpy",
    "-fno-builtin-bzero", "-fno-builtin-bcopy", "-fno-builtin-abs", "-fno-builtin-labs",
    "-fno-builtin-llabs", NULL};

/* Clang emits a static function once anything mentions its symbol. An assembler name does that
 * without knowing the function's type, or whether this file has it at all. */
static const char *define_prelude(const pw_c_compiler *compiler, pw_c_unit *unit, pw_arena *arena) {
  const char *flag = "-D__PW_PRELUDE=";
  for (size_t i = 0; i < compiler->wanted.count; i++) {
    const char *name = compiler->wanted.items[i], *colon = strrchr(name, ':');
    unit->has_types = unit->is_thorough || pw_c_has_word(&unit->bitcode, colon ? colon + 1 : name);
    if (unit->has_types)
      flag = pw_arena_format(
          arena,
          "%sextern void __pw_wanted_%zu(void) __asm__(\"%s\");"
          "__attribute__((used)) static void (*__pw_keep_%zu)(void) = __pw_wanted_%zu;",
          flag, i, name, i, i);
  }
  return flag;
}

bool pw_c_write_klee_header(const char *folder, pw_error *error) {
  pw_text path = {0};
  pw_text_format(&path, "%s/klee", folder);
  bool ok = pw_files_make_folder(path.bytes, error);
  pw_text_add(&path, "/klee.h");
  ok = ok && pw_files_write(path.bytes, pw_c_klee_header, pw_c_klee_header_size, error);
  pw_text_free(&path);
  return ok;
}

bool pw_c_compiler_open(pw_c_compiler *compiler, const pw_target_request *request,
                        const pw_c_words *wanted, pw_error *error) {
  *compiler = (pw_c_compiler){.request = request, .folder = pw_files_make_temporary(error)};
  if (!compiler->folder) return false;
  compiler->cache = pw_c_bitcode_cache_new(compiler->folder, &request->budget);
  static const char text[] = "__PW_PRELUDE\n";
  pw_text path = {0};
  pw_text_format(&path, "%s/%s", compiler->folder, prelude);
  for (size_t i = 0; i < wanted->count; i++)
    PW_PUSH(compiler->wanted, pw_arena_format(&compiler->arena, "%s", wanted->items[i]));
  bool ok = pw_files_write(path.bytes, text, strlen(text), error) &&
            pw_c_write_klee_header(compiler->folder, error) &&
            pw_c_write_cxx_headers(compiler->folder, error);
  pw_text_free(&path);
  return ok;
}

void pw_c_compiler_close(pw_c_compiler *compiler) {
  pw_c_bitcode_cache_free(compiler->cache);
  PW_RELEASE(compiler->wanted);
  pw_arena_free(&compiler->arena);
  if (compiler->folder) pw_files_remove_tree(compiler->folder);
  free(compiler->folder);
}

bool pw_c_is_bitcode(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (!strcasecmp(dot, ".bc") || !strcasecmp(dot, ".ll"));
}

/* Replaces the source in `content` with its bitcode. Bitcode is only tried, and has no content. */
static bool run_clang(const pw_c_compiler *compiler, pw_c_words *words, const char *path,
                      pw_text *content, pw_error *error) {
  pw_text plain = {0};
  pw_text_format(&plain, "%s%s", *path == '-' || *path == '@' ? "./" : "", path);
  pw_c_words_add(words, (const char *[]){"-c", "-emit-llvm", "-o", "-", NULL});
  /* Clang hands itself the main file's base name, and would take "@NAME" for a file of options. */
  const char *slash = strrchr(plain.bytes, '/');
  if (slash && slash[1] == '@' && !pw_c_is_bitcode(path))
    pw_c_words_add(words, (const char *[]){"-", "-include", NULL});
  PW_PUSH(*words, plain.bytes);
  bool ok =
      content
          ? pw_c_bitcode_cache_compile(compiler->cache, words, content, path, content, error)
          : pw_c_clang_run(words, compiler->folder, path, &compiler->request->budget, NULL, error);
  pw_text_free(&plain);
  PW_RELEASE(*words);
  return ok;
}

static bool is_wide_text(const pw_text *content) {
  const char *bytes = content->bytes;
  return content->size >= 2 &&
         (!bytes[0] || !bytes[1] || !memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
}

/* The unit's `bitcode` has its source. */
static void add_flags(const pw_c_compiler *compiler, pw_c_unit *unit, pw_arena *arena,
                      pw_c_words *words) {
  pw_c_add_dialect(unit->path, compiler->folder, words);
  pw_c_words_add(words, source_flags);
  PW_PUSH(*words, define_prelude(compiler, unit, arena));
  /* Only the called function's types are ever read, and they take a third of the time to link. */
  PW_PUSH(*words, unit->has_types ? "-g" : "-gline-tables-only");
  /* This has clang mark where the scope of each local begins and ends. */
  if (compiler->request->wants.finds_faults)
    pw_c_words_add(words, (const char *[]){"-Xclang", "-fsanitize-address-use-after-scope", NULL});
  unsigned checks = compiler->request->checks;
  if (checks & PW_OPTIONAL_MISALIGNED) PW_PUSH(*words, "-fsanitize=alignment");
  if (checks & PW_OPTIONAL_SHIFT_OVERFLOW) PW_PUSH(*words, "-fsanitize=shift-base");
  if (checks & PW_OPTIONAL_FLOAT_CONVERSION) PW_PUSH(*words, "-fsanitize=float-cast-overflow");
  pw_c_words_add(words,
                 (const char *[]){"-include", prelude, "-idirafter", compiler->folder, NULL});
  for (size_t i = 0; i < unit->flags.kept.count; i++) PW_PUSH(*words, unit->flags.kept.items[i]);
  for (size_t i = 0; i < compiler->request->flag_count; i++) {
    const char *given = compiler->request->flags[i];
    if (!strncmp(given, "-I", 2) || !strncmp(given, "-D", 2)) PW_PUSH(*words, given);
  }
}

/* Replaces the source in the unit's `bitcode` with its bitcode. */
static bool compile_source(const pw_c_compiler *compiler, pw_c_unit *unit, pw_error *error) {
  const char *path = unit->path;
  pw_text *content = &unit->bitcode;
  if (is_wide_text(content))
    return pw_error_set(error,
                        "%s: this is UTF-16 or UTF-32, which C compilers do not read; "
                        "save it as UTF-8",
                        path);
  pw_c_words words = {0};
  pw_arena arena = {0};
  add_flags(compiler, unit, &arena, &words);
  if (unit->extra_flag) PW_PUSH(words, unit->extra_flag);
  bool ok = run_clang(compiler, &words, path, content, error);
  pw_arena_free(&arena);
  return ok;
}

/* LLVM's readers abort or crash on some damaged files, so a child process reads the file first. */
static bool try_bitcode(const pw_c_compiler *compiler, const char *path, pw_error *error) {
  pw_c_words words = {0};
  pw_c_words_add(&words, (const char *[]){"-x", "ir", "-Xclang", "-disable-llvm-passes", NULL});
  if (run_clang(compiler, &words, path, NULL, error)) return true;
  pw_error cause = *error;
  return pw_error_set(error, "%s (is it whole, and from LLVM %d or older?)", cause.message,
                      LLVM_VERSION_MAJOR);
}

static LLVMModuleRef parse(LLVMContextRef context, const char *path, const pw_text *content,
                           pw_error *error) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRangeCopy(pw_text_string(content), content->size, path);
  LLVMModuleRef module = NULL;
  char *message = NULL;
  if (LLVMParseIRInContext(context, buffer, &module, &message))
    pw_error_set(error, "%.*s", (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  return module;
}

static bool check_bitcode(LLVMModuleRef module, const char *path, pw_error *error) {
  char *host = LLVMGetDefaultTargetTriple(), *message = NULL;
  const char *triple = LLVMGetTarget(module);
  bool ok = true;
  if (*triple && strncmp(triple, host, strcspn(host, "-") + 1) != 0)
    ok = pw_error_set(error, "%s: it was built for %s, and this machine is %s", path, triple, host);
  else if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
    ok = pw_error_set(error, "%s: invalid IR: %.*s", path, (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  LLVMDisposeMessage(host);
  return ok;
}

typedef struct batch {
  const pw_c_compiler *compiler;
  pw_c_unit *const *units;
} batch;

static void compile_unit(void *context, unsigned worker, size_t index) {
  (void)worker;
  const batch *self = context;
  pw_c_unit *unit = self->units[index];
  if (unit->is_compiled) return;
  unit->is_compiled = true;
  if (pw_c_is_bitcode(unit->path)) unit->is_thorough = unit->has_types = true;
  pw_error error;
  bool ok = pw_budget_left(&self->compiler->request->budget) > 0 ||
            pw_error_set(&error, "%s: time ran out while compiling", unit->path);
  if (ok && pw_files_read(unit->path, MAX_FILE_SIZE, &unit->bitcode, &error) &&
      (pw_c_is_bitcode(unit->path) ? try_bitcode(self->compiler, unit->path, &error)
                                   : compile_source(self->compiler, unit, &error)))
    return;
  unit->failure = pw_memory_copy(&error, sizeof error);
}

void pw_c_compile_all(const pw_c_compiler *compiler, const pw_c_unit_list *units) {
  unsigned jobs = compiler->request->jobs ? compiler->request->jobs : pw_system_cores();
  batch all = {compiler, units->items};
  if (units->count) pw_parallel_run(units->count, jobs, THREAD_STACK, compile_unit, &all);
}

/* A copy of the source that still gives the file's own name to its lines. */
static void write_copy(const char *path, const pw_text *source, pw_text *copy) {
  pw_text_add(copy, "#line 1 \"");
  for (const char *at = path; *at; at++) pw_text_format(copy, "\\%03o", (unsigned char)*at);
  pw_text_add(copy, "\"\n");
  size_t mark = strncmp(pw_text_string(source), "\xef\xbb\xbf", 3) ? 0 : 3;
  pw_text_append(copy, pw_text_string(source) + mark, source->size - mark);
}

bool pw_c_compile_with(const pw_c_compiler *compiler, pw_c_unit *unit, const char *appendix,
                       pw_error *error) {
  pw_arena arena = {0};
  pw_text source = {0}, copy = {0};
  const char *path = pw_arena_format(&arena, "%s/call.c", compiler->folder);
  bool ok = pw_files_read(unit->path, MAX_FILE_SIZE, &source, error);
  write_copy(unit->path, &source, &copy);
  pw_text_format(&copy, "\n\n%s", appendix);
  if (ok && pw_files_write(path, copy.bytes, copy.size, error)) {
    const char *slash = strrchr(unit->path, '/');
    pw_c_words words = {0};
    PW_PUSH(words,
            slash ? pw_arena_format(&arena, "-iquote%.*s/", (int)(slash - unit->path), unit->path)
                  : "-iquote.");
    pw_c_unit_forget_bitcode(unit);
    unit->is_thorough = unit->is_compiled = true;
    pw_text_append(&unit->bitcode, copy.bytes, copy.size);
    add_flags(compiler, unit, &arena, &words);
    ok = run_clang(compiler, &words, path, &unit->bitcode, error);
  } else {
    ok = false;
  }
  pw_text_free(&source);
  pw_text_free(&copy);
  pw_arena_free(&arena);
  return ok;
}

bool pw_c_unit_parse(pw_c_unit *unit, LLVMContextRef context, pw_error *error) {
  if (unit->module) return true;
  LLVMModuleRef module = parse(context, unit->path, &unit->bitcode, error);
  if (module && (!pw_c_is_bitcode(unit->path) || check_bitcode(module, unit->path, error)))
    unit->module = module;
  return unit->module != NULL;
}

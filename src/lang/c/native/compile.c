#include "lang/c/native/compile.h"

#include "base/map.h"
#include "base/os/cache.h"
#include "base/os/files.h"
#include "lang/c/ir/ir.h"
#include "lang/c/load/clang.h"

#include <inttypes.h>
#include <llvm-c/BitWriter.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

typedef struct job {
  const pw_c_recipe *recipe;
  const char *folder, *program;
  const pw_budget *budget;
  pw_arena arena;
} job;

static pthread_mutex_t modules_lock = PTHREAD_MUTEX_INITIALIZER;

void pw_c_lock_modules(void) { pthread_mutex_lock(&modules_lock); }

void pw_c_unlock_modules(void) { pthread_mutex_unlock(&modules_lock); }

static bool run_clang(const job *self, const char *const *arguments, pw_error *error) {
  pw_c_words words = {0};
  pw_c_words_add(&words, self->recipe->flags);
  pw_c_words_add(&words, arguments);
  pw_c_words_add(&words, (const char *[]){"-o", self->program, NULL});
  bool ok = pw_c_clang_run(&words, self->folder, "the native build", self->budget, NULL, error);
  PW_RELEASE(words);
  return ok;
}

/* Clang says only that the linker failed. The usual causes are a full disk and a missing runtime.
 */
static void explain_linking(const job *self, pw_error *error) {
  enum { PROGRAM_SIZE = 4 << 20 }; /* somewhat more than an empty program with a sanitizer */
  static const char *const empty[] = {"-x", "c", "/dev/null", "-Wl,--defsym=main=0", NULL};
  char *zeroes = pw_memory_new(PROGRAM_SIZE, 1);
  pw_error cause;
  if (!pw_files_write(self->program, zeroes, PROGRAM_SIZE, &cause))
    pw_error_set(error, "%s; free some room there, or set TMPDIR", cause.message);
  else if (self->recipe->needs_sanitizer && !run_clang(self, empty, &cause) &&
           pw_budget_left(self->budget) > 0)
    pw_error_set(error, "clang cannot link its sanitizer runtime; install it (on Debian, "
                        "libclang-rt-dev), or use --no-confirm");
  free(zeroes);
}

static bool compile(job *self, LLVMMemoryBufferRef code, pw_error *error) {
  const char *bitcode = pw_arena_format(&self->arena, "%s/program.bc", self->folder);
  const char *driver = pw_arena_format(&self->arena, "%s/driver.o", self->folder);
  if (!pw_files_write(bitcode, LLVMGetBufferStart(code), LLVMGetBufferSize(code), error) ||
      !pw_files_write(driver, self->recipe->driver, self->recipe->driver_size, error))
    return false;
  if (run_clang(self, (const char *[]){bitcode, driver, "-lm", NULL}, error)) return true;
  if (strstr(error->message, "linker command failed")) explain_linking(self, error);
  return false;
}

static void add_digest(pw_text *key, const void *bytes, size_t size) {
  pw_text_format(key, " %zu:%" PRIx64, size, pw_hash_bytes(bytes, size));
}

/* A program is kept in the cache under all that it is made from. */
static bool fetch_or_compile(job *self, LLVMMemoryBufferRef code, pw_error *error) {
  pw_text key = {0}, program = {0};
  pw_text_add(&key, "native 1");
  add_digest(&key, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
  add_digest(&key, self->recipe->driver, self->recipe->driver_size);
  for (const char *const *flag = self->recipe->flags; *flag; flag++)
    pw_text_format(&key, " %s", *flag);
  bool has_key = pw_c_clang_identify(self->folder, self->budget, &key);
  bool is_cached = has_key && pw_cache_get(&key, &program) &&
                   pw_files_write(self->program, program.bytes, program.size, error) &&
                   chmod(self->program, S_IRWXU) == 0;
  bool ok = is_cached || compile(self, code, error);
  pw_text_clear(&program);
  if (ok && has_key && !is_cached &&
      pw_files_read(self->program, SIZE_MAX, &program, &(pw_error){0}))
    pw_cache_put(&key, program.bytes, program.size);
  pw_text_free(&key);
  pw_text_free(&program);
  return ok;
}

bool pw_c_compile_program(LLVMModuleRef module, const pw_c_recipe *recipe, const char *folder,
                          const pw_budget *budget, pw_error *error) {
  if (!pw_c_has_time(budget, error)) return false;
  job self = {.recipe = recipe, .folder = folder, .budget = budget};
  self.program = pw_arena_format(&self.arena, "%s/" PW_C_PROGRAM_NAME, folder);
  /* LLVM would abort on a full disk, so it writes to memory. */
  LLVMMemoryBufferRef code = LLVMWriteBitcodeToMemoryBuffer(module);
  pw_c_unlock_modules();
  bool ok = fetch_or_compile(&self, code, error);
  pw_c_lock_modules();
  LLVMDisposeMemoryBuffer(code);
  pw_arena_free(&self.arena);
  return ok;
}

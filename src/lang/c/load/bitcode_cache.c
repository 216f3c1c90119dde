#include "lang/c/load/bitcode_cache.h"

#include "base/os/cache.h"
#include "base/os/files.h"
#include "lang/c/project/headers.h"

#include <inttypes.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RULE_SIZE = 64 << 20 };

struct pw_c_bitcode_cache {
  const char *folder;
  const pw_budget *budget;
  pw_c_headers *headers; /* NULL if nothing is cached */
  pw_text key;           /* the start of each */
  atomic_uint rule_count;
};

pw_c_bitcode_cache *pw_c_bitcode_cache_new(const char *folder, const pw_budget *budget) {
  static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                          "SDKROOT", "CCC_OVERRIDE_OPTIONS"};
  pw_c_bitcode_cache *self = pw_memory_new(1, sizeof *self);
  self->folder = folder;
  self->budget = budget;
  pw_text_add(&self->key, "bitcode 1\n");
  for (size_t i = 0; i < PW_COUNT(variables); i++)
    if (getenv(variables[i]))
      pw_text_format(&self->key, "%s=%s\n", variables[i], getenv(variables[i]));
  char *store = pw_cache_folder("store");
  if (store && pw_c_clang_identify(folder, budget, &self->key))
    self->headers = pw_c_headers_new(folder);
  free(store);
  return self;
}

void pw_c_bitcode_cache_free(pw_c_bitcode_cache *cache) {
  if (!cache) return;
  pw_c_headers_free(cache->headers);
  pw_text_free(&cache->key);
  free(cache);
}

static void write_key(const pw_c_bitcode_cache *self, const pw_c_words *arguments,
                      const pw_text *source, pw_text *key) {
  pw_text_format(key, "%s%zu %" PRIx64 "\n", self->key.bytes, source->size,
                 pw_hash_bytes(pw_text_string(source), source->size));
  size_t size = strlen(self->folder);
  for (size_t i = 0; i < arguments->count; i++) {
    const char *word = arguments->items[i];
    word += strncmp(word, self->folder, size) ? 0 : size;
    pw_text_append(key, word, strlen(word) + 1);
    if (strcmp(word, "-march=native") != 0) continue;
    char *features = LLVMGetHostCPUFeatures();
    pw_text_add(key, features);
    LLVMDisposeMessage(features);
  }
}

/* ---- What clang tells of a compilation ---- */

/* -v prints each folder that it searches on an indented line, after those that it ignores. */
static bool read_folders(pw_arena *arena, const char *said, pw_strings *folders) {
  static const char ignored[] = " directory \"";
  const char *end = strstr(said, PW_C_CLANG_SEARCH_END);
  bool is_listing = false;
  for (const char *at = said; end && at < end; at += strcspn(at, "\n") + 1) {
    const char *line = pw_arena_copy(arena, at, strcspn(at, "\n")), *name = strstr(line, ignored);
    if (is_listing && *line == ' ' && line[1])
      PW_PUSH(*folders, line + 1);
    else if (name && strlen(name) > sizeof ignored)
      PW_PUSH(*folders,
              pw_arena_copy(arena, name + strlen(ignored), strlen(name) - sizeof ignored));
    is_listing |= *line == '#';
  }
  return end != NULL;
}

/* rule: TARGET ':' NAME*, as make reads it. A name that is misread is not found, and the bitcode is
 * then not kept. */
static bool read_rule(pw_arena *arena, const char *rule, pw_strings *files) {
  pw_text name = {0};
  const char *at = strchr(rule, ':');
  while (at && *++at) {
    bool is_escape =
        (*at == '\\' && (at[1] == ' ' || at[1] == '#')) || (*at == '$' && at[1] == '$');
    if (is_escape || (*at != ' ' && *at != '\n' && (*at != '\\' || at[1] != '\n'))) {
      pw_text_append(&name, at += is_escape, 1);
    } else if (name.size) {
      PW_PUSH(*files, pw_arena_copy(arena, name.bytes, name.size));
      pw_text_clear(&name);
    }
  }
  bool is_whole = files->count && !name.size;
  pw_text_free(&name);
  return is_whole;
}

static bool compile_and_keep(pw_c_bitcode_cache *self, const pw_c_words *arguments,
                             const pw_text *key, const char *subject, pw_text *bitcode,
                             pw_error *error) {
  pw_arena arena = {0};
  const char *path = pw_arena_format(&arena, "%s/%u.d", self->folder, self->rule_count++);
  pw_c_words words = {0};
  pw_c_words_add(&words, (const char *[]){"-MD", "-MT", "bitcode", "-MF", path, "-Xclang", "-v",
                                          "-Wdate-time", NULL});
  for (size_t i = 0; i < arguments->count; i++) PW_PUSH(words, arguments->items[i]);
  struct timespec start;
  clock_gettime(CLOCK_REALTIME, &start);
  pw_text said = {0}, rule = {0}, entry = {0};
  pw_c_dependencies dependencies = {0};
  pw_error ignored;
  bool ok = pw_c_clang_hear(&words, self->folder, subject, self->budget, bitcode, &said, error);
  if (ok && !strstr(pw_text_string(&said), "date or time macro") &&
      read_folders(&arena, pw_text_string(&said), &dependencies.folders) &&
      pw_files_read(path, MAX_RULE_SIZE, &rule, &ignored) &&
      read_rule(&arena, rule.bytes, &dependencies.files) &&
      pw_c_headers_record(self->headers, &dependencies, start, &entry)) {
    pw_text_append(&entry, bitcode->bytes, bitcode->size);
    pw_cache_put(key, entry.bytes, entry.size);
  }
  unlink(path);
  PW_RELEASE(dependencies.folders);
  PW_RELEASE(dependencies.files);
  PW_RELEASE(words);
  pw_text_free(&said);
  pw_text_free(&rule);
  pw_text_free(&entry);
  pw_arena_free(&arena);
  return ok;
}

bool pw_c_bitcode_cache_compile(pw_c_bitcode_cache *cache, const pw_c_words *arguments,
                                const pw_text *source, const char *subject, pw_text *bitcode,
                                pw_error *error) {
  pw_text key = {0}, entry = {0};
  write_key(cache, arguments, source, &key);
  pw_text_clear(bitcode);
  size_t start =
      cache->headers && pw_cache_get(&key, &entry) ? pw_c_headers_check(cache->headers, &entry) : 0;
  bool ok = true;
  if (start)
    pw_text_append(bitcode, entry.bytes + start, entry.size - start);
  else if (cache->headers)
    ok = compile_and_keep(cache, arguments, &key, subject, bitcode, error);
  else
    ok = pw_c_clang_run(arguments, cache->folder, subject, cache->budget, bitcode, error);
  pw_text_free(&key);
  pw_text_free(&entry);
  return ok;
}

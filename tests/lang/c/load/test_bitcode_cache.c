/* The cache must give what clang would, and run clang only when something has changed. */
#include "base/os/files.h"
#include "lang/c/load/bitcode_cache.h"
#include "support/scratch.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_file(scratch *files, const char *folder, const char *name, const char *text) {
  pw_error error;
  assert_true(pw_files_make_folder(scratch_path(files, folder), &error));
  scratch_write(files, pw_arena_format(&files->arena, "%s/%s", folder, name), text);
}

/* Changes whenever an entry is written. */
static uint64_t stamp(void) {
  glob_t entries = {0};
  glob("cache/store/*", 0, NULL, &entries);
  uint64_t hash = 0;
  for (size_t i = 0; i < entries.gl_pathc; i++) {
    struct stat status;
    assert_int_equal(stat(entries.gl_pathv[i], &status), 0);
    hash = pw_hash_mix(pw_hash_mix(hash, status.st_ino), (uint64_t)status.st_mtim.tv_nsec);
  }
  globfree(&entries);
  return hash;
}

/* Compiles src/main.c in a run of its own, and tells whether that wrote an entry. */
static bool compiles_to(scratch *files, const char *flag, const char *expected) {
  uint64_t before = stamp();
  scratch own = scratch_open();
  pw_c_bitcode_cache *cache = pw_c_bitcode_cache_new(own.folder, NULL);
  pw_c_words words = {0};
  pw_c_words_add(&words,
                 (const char *[]){"-Iabsent", "-Iearly", "-Ila te$#", "-idirafter", own.folder,
                                  flag, "-S", "-emit-llvm", "-o-", "src/main.c", NULL});
  pw_text text = {0};
  pw_text_add(&text, scratch_read(files, "src/main.c", NULL));
  pw_error error;
  if (!pw_c_bitcode_cache_compile(cache, &words, &text, "main.c", &text, &error))
    pw_text_add(&text, error.message);
  assert_mentions(text.bytes, expected);
  pw_text_free(&text);
  PW_RELEASE(words);
  pw_c_bitcode_cache_free(cache);
  scratch_close(&own);
  return stamp() != before;
}

TEST(clang_runs_again_exactly_when_it_could_give_something_else) {
  scratch *files = *state;
  assert_int_equal(chdir(files->folder), 0);
  setenv("PATHWISE_CACHE", "cache", 1);
  write_file(files, "la te$#", "value.h", "#define VALUE 100\n");
  write_file(files, "early", "other.h", "");
  write_file(files, "src", "main.c",
             "#define NAME \"value.h\"\n#include NAME\n"
             "#if __has_include(<deep/extra.h>)\n#define VALUE 500\n#endif\n"
             "int x = VALUE + MORE;\n");
  assert_true(compiles_to(files, "-DMORE=1", "i32 101"));
  write_file(files, "early", "unrelated.h", "");
  write_file(files, "la te$#", "value.h", "#define VALUE 100\n");
  assert_false(compiles_to(files, "-DMORE=1", "i32 101"));
  assert_true(compiles_to(files, "-DMORE=2", "i32 102"));
  assert_false(compiles_to(files, "-DMORE=1", "i32 101"));
  const char *const hiding[] = {"la te$#", "early", "absent", "src"};
  for (size_t i = 0; i < PW_COUNT(hiding); i++) {
    write_file(files, hiding[i], "value.h",
               pw_arena_format(&files->arena, "#define VALUE 2%zu0\n", i));
    assert_true(compiles_to(files, "-DMORE=1", pw_arena_format(&files->arena, "i32 2%zu1", i)));
  }
  write_file(files, "early/deep", "extra.h", "");
  assert_true(compiles_to(files, "-DMORE=1", "i32 501"));
  assert_false(compiles_to(files, "-DMORE=sizeof __DATE__", "i32 512"));
  assert_false(compiles_to(files, "-DMORE=y", "src/main.c:6: use of undeclared identifier"));
  write_file(files, "src", "main.c", "#if __has_include(NAME)\nint x = 7;\n#endif\n");
  assert_false(compiles_to(files, "-DNAME=<other.h>", "i32 7"));
  assert_int_equal(chdir("/"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
      clang_runs_again_exactly_when_it_could_give_something_else, scratch_setup, scratch_teardown)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

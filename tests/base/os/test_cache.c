#include "base/os/cache.h"
#include "base/os/files.h"
#include "base/tunables.h"
#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static pw_text key_of(const char *name) { return (pw_text){(char *)name, strlen(name), 0}; }

static void put(const char *name, const char *value) {
  pw_text key = key_of(name);
  pw_cache_put(&key, value, strlen(value));
}

static bool has(const char *name, const char *expected) {
  pw_text key = key_of(name), value = {0};
  bool found = pw_cache_get(&key, &value);
  assert_string_equal(pw_text_string(&value), found ? expected : "");
  pw_text_free(&value);
  return found;
}

static glob_t list_entries(scratch *files) {
  glob_t entries = {0};
  assert_int_equal(glob(scratch_path(files, "store/*"), 0, NULL, &entries), 0);
  return entries;
}

TEST(a_value_comes_back_unless_its_entry_is_damaged) {
  scratch *files = *state;
  setenv("PATHWISE_CACHE", files->folder, 1);
  assert_false(has("key", ""));
  put("key", "old");
  put("key", "value");
  assert_true(has("key", "value"));
  assert_false(has("ke", ""));
  glob_t entries = list_entries(files);
  pw_text whole = {0};
  pw_error error;
  assert_true(pw_files_read(entries.gl_pathv[0], 100, &whole, &error));
  for (size_t i = 0; i < whole.size; i++) {
    assert_true(pw_files_write(entries.gl_pathv[0], whole.bytes, i, &error));
    assert_false(has("key", ""));
    whole.bytes[i] ^= 1;
    assert_true(pw_files_write(entries.gl_pathv[0], whole.bytes, whole.size, &error));
    assert_false(has("key", ""));
    whole.bytes[i] ^= 1;
  }
  put("key", "");
  assert_true(has("key", ""));
  pw_text_free(&whole);
  globfree(&entries);
}

TEST(the_environment_says_where_it_is) {
  scratch *files = *state;
  const char *const nowhere[] = {"off", scratch_write(files, "file", "")};
  for (size_t i = 0; i < PW_COUNT(nowhere); i++) {
    setenv("PATHWISE_CACHE", nowhere[i], 1);
    put("key", "value");
    assert_false(has("key", ""));
  }
  unsetenv("PATHWISE_CACHE");
  unsetenv("HOME");
  setenv("XDG_CACHE_HOME", "relative", 1);
  assert_null(pw_cache_folder("store"));
  setenv("HOME", files->folder, 1);
  put("key", "value");
  assert_int_equal(access(scratch_path(files, ".cache/pathwise/store"), F_OK), 0);
  setenv("XDG_CACHE_HOME", files->folder, 1);
  assert_false(has("key", ""));
  assert_int_equal(access(scratch_path(files, "pathwise/store"), F_OK), 0);
}

TEST(the_entries_used_longest_ago_make_room) {
  scratch *files = *state;
  setenv("PATHWISE_CACHE", files->folder, 1);
  pw_error error;
  assert_true(pw_tunables_set("cache_size=8192", &error));
  put("used", "1");
  put("unused", "2");
  glob_t entries = list_entries(files);
  for (size_t i = 0; i < entries.gl_pathc; i++)
    utimensat(AT_FDCWD, entries.gl_pathv[i], (struct timespec[]){{1, 0}, {1, 0}}, 0);
  const char *foreign = scratch_write(files, "store/notes", "");
  assert_true(has("used", "1"));
  put("new", "3");
  assert_true(has("used", "1") && has("new", "3"));
  assert_false(has("unused", ""));
  assert_int_equal(access(foreign, F_OK), 0);
  globfree(&entries);
  pw_tunables_reset();
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {IN_SCRATCH(a_value_comes_back_unless_its_entry_is_damaged),
                                     IN_SCRATCH(the_environment_says_where_it_is),
                                     IN_SCRATCH(the_entries_used_longest_ago_make_room)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

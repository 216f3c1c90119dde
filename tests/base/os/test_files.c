#include "base/os/files.h"
#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static mode_t mode_of(const char *path) {
  struct stat status;
  assert_int_equal(lstat(path, &status), 0);
  return status.st_mode;
}

TEST(replacing_a_file_keeps_its_mode_and_leaves_nothing_else) {
  scratch files = scratch_open();
  const char *path = scratch_write(&files, "caf\xe9; $(x).txt", "a longer text");
  chmod(path, 0640);
  scratch_write(&files, "caf\xe9; $(x).txt", "short");
  assert_string_equal(scratch_read(&files, "caf\xe9; $(x).txt", NULL), "short");
  assert_int_equal(mode_of(path) & 0777, 0640);
  pw_error error;
  assert_true(pw_files_can_write(scratch_path(&files, "new"), &error));
  unlink(path);
  assert_int_equal(rmdir(files.folder), 0);
  scratch_close(&files);
}

TEST(links_and_pipes_are_written_through) {
  scratch files = scratch_open();
  assert_int_equal(symlink(scratch_write(&files, "real", "old"), scratch_path(&files, "link")), 0);
  assert_true(S_ISLNK(mode_of(scratch_write(&files, "link", "new"))));
  assert_string_equal(scratch_read(&files, "real", NULL), "new");

  assert_int_equal(mkfifo(scratch_path(&files, "pipe"), 0600), 0);
  int reader = open(scratch_path(&files, "pipe"), O_RDONLY | O_NONBLOCK);
  assert_true(S_ISFIFO(mode_of(scratch_write(&files, "pipe", "piped"))));
  char received[8] = {0};
  assert_int_equal(read(reader, received, sizeof received), 5);
  assert_string_equal(received, "piped");
  close(reader);
  scratch_close(&files);
}

TEST(failures_name_the_path_and_the_cause) {
  scratch files = scratch_open();
  pw_text content = {0};
  pw_error error;
  const char *path = scratch_write(&files, "five", "12345");
  assert_true(pw_files_read(path, 5, &content, &error));
  assert_false(pw_files_read(path, 4, &content, &error));
  assert_mentions(error.message, "five: cannot read: larger than the limit of 4 bytes");
  assert_false(pw_files_read("/dev/zero", 100000, &content, &error));
  assert_mentions(error.message, "limit");
  assert_false(pw_files_read(files.folder, 100, &content, &error));
  assert_mentions(error.message, "directory");
  assert_false(pw_files_write(scratch_path(&files, "gone/a"), "", 0, &error));
  assert_mentions(error.message, "gone/a: cannot write: No such file");
  assert_false(pw_files_can_write(scratch_path(&files, "gone/a"), &error));
  assert_false(pw_files_can_write(files.folder, &error));
  assert_false(pw_files_make_folder(scratch_path(&files, "five/b"), &error));
  assert_mentions(error.message, "Not a directory");
  pw_text_free(&content);
  scratch_close(&files);
}

TEST(removing_a_tree_does_not_follow_links) {
  scratch files = scratch_open();
  pw_error error;
  assert_true(pw_files_make_folder(scratch_path(&files, "tree/a//b/"), &error));
  assert_true(pw_files_make_folder(scratch_path(&files, "kept"), &error));
  scratch_write(&files, "kept/file", "kept");
  assert_int_equal(symlink(scratch_path(&files, "kept"), scratch_path(&files, "tree/a/link")), 0);
  pw_files_remove_tree(scratch_path(&files, "tree"));
  assert_int_equal(access(scratch_path(&files, "tree"), F_OK), -1);
  assert_string_equal(scratch_read(&files, "kept/file", NULL), "kept");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(replacing_a_file_keeps_its_mode_and_leaves_nothing_else),
      cmocka_unit_test(links_and_pipes_are_written_through),
      cmocka_unit_test(failures_name_the_path_and_the_cause),
      cmocka_unit_test(removing_a_tree_does_not_follow_links),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

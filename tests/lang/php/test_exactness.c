/* A program that reads no input has one page, which is PHP's. PATHWISE_PHP_SEED=N tries another
 * seed. */
#include "support/command.h"
#include "support/needs.h"
#include "support/test.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* With no directive in it, the annotated model is one page. */
static void assert_exact(scratch *files, const char *page, const char *model) {
  size_t same = 0;
  while (page[same] && page[same] == model[same]) same++;
  if (!page[same] && !model[same]) return;
  while (same && page[same - 1] != '\n') same--;
  fail_msg("in %s, PHP prints\n%.300s\nbut the model has\n%.300s", files->folder, page + same,
           model + same);
}

static void check_seed(const char *seed) {
  scratch files = scratch_open();
  scratch_write(&files, "index.php",
                RUN(&files, 0, "php",
                    PW_SOURCE_FOLDER "/tests/lang/php/programs/closed_programs.php", seed, "300")
                    .output);
  const char *page = RUN(&files, 0, "php", "index.php").output;
  assert_mentions(page, "#end");
  assert_exact(&files, page, PATHWISE(&files, 0, "output", ".", "--format=annotated").output);
  scratch_close(&files);
}

TEST(random_programs_have_exactly_the_page_of_php) {
  needs_program("php");
  static const char *const seeds[] = {"8", "101", "102"};
  const char *other = getenv("PATHWISE_PHP_SEED");
  for (size_t i = 0; i < (other ? 1 : PW_COUNT(seeds)); i++) check_seed(other ? other : seeds[i]);
}

TEST(written_programs_have_exactly_the_page_of_php) {
  needs_program("php");
  glob_t found;
  assert_int_equal(glob(PW_SOURCE_FOLDER "/tests/lang/php/programs/closed/*.php", 0, NULL, &found),
                   0);
  scratch files = scratch_open();
  for (size_t i = 0; i < found.gl_pathc; i++) {
    const char *path = found.gl_pathv[i];
    assert_exact(&files, RUN(&files, 0, "php", "-n", "-d", "error_reporting=1", path).output,
                 PATHWISE(&files, 0, "output", path, "--format=annotated").output);
  }
  scratch_close(&files);
  globfree(&found);
}

TEST(handlers_hear_of_a_missing_file_and_of_an_error_that_old_versions_let_pass) {
  scratch files = scratch_open();
  scratch_write(&files, "index.php",
                "<?php set_error_handler(fn($level, $text) => print(strstr($text, 'Failed')));"
                "set_exception_handler(fn($error) => print('<' . $error::class . '>'));"
                "file_get_contents('missing'); count(5); echo 'on';");
  assert_string_equal(PATHWISE(&files, 0, "output", ".", "--format=annotated").output,
                      "Failed to open stream: No such file or directory<TypeError><!-- #exit -->");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(handlers_hear_of_a_missing_file_and_of_an_error_that_old_versions_let_pass),
      cmocka_unit_test(written_programs_have_exactly_the_page_of_php),
      cmocka_unit_test(random_programs_have_exactly_the_page_of_php)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

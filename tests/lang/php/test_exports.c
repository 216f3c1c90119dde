/* The exports of real PHP code: conditions as the source has them, folded choices, and Oak's form.
 */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static void check_annotated(const char *code, const char *expected) {
  scratch files = scratch_open();
  scratch_write(&files, "a.php", code);
  assert_string_equal(PATHWISE(&files, 0, "output", "a.php", "--format=annotated").output,
                      expected);
  scratch_close(&files);
}

TEST(conditions_are_shown_as_their_source) {
  check_annotated("<?php $n = $_GET['n']; if (strlen($n) > 3 &&\n  !is_numeric($n)) echo '<a>';"
                  "if ($n != 'x') echo '<b>'; else echo '<c>';",
                  "<!-- #if strlen($n) > 3 && !is_numeric($n) --><a><!-- #endif -->"
                  "<!-- #if $n != 'x' --><b><!-- #else --><c><!-- #endif -->");
  check_annotated("<?php $n = rand(); if ($n --> 0) {} else echo '<a>';",
                  "<!-- #if !($n -\\x2d> 0) --><a><!-- #endif -->");
}

TEST(choices_that_print_nothing_different_are_folded) {
  check_annotated("<?php if (rand()) echo '<a>'; else echo '<a>';", "<a>");
  check_annotated("<?php if (rand()) { echo '<a>'; echo 1; echo '</a>'; }\n"
                  "else { echo '<a>'; echo 2; echo '</a>'; }",
                  "<a><!-- #if rand() -->1<!-- #else -->2<!-- #endif --></a>");
  check_annotated("<?php if (rand()) { if (time()) echo '<a>'; }",
                  "<!-- #if rand() && time() --><a><!-- #endif -->");
}

TEST(an_export_says_which_of_the_literals_that_it_lacks_are_dead) {
  scratch files = scratch_open();
  scratch_write(&files, "a.php",
                "<?php echo '<p>'; function f() { echo '<u>'; } if (0) echo '<d>';");
  assert_mentions(PATHWISE(&files, 0, "output", "a.php", "--format=oak").errors,
                  "lacks 2 of the candidates: 1 cannot be printed, and 1 may be; the run could not "
                  "see past the files around");
  scratch_close(&files);
}

static void check_count(scratch *files, const char *path, const char *count) {
  const char *query = pw_arena_format(&files->arena, "count(%s)", path);
  assert_string_equal(RUN(files, 0, "xmllint", "--xpath", query, "oak.xml").output, count);
}

TEST(oak_gets_each_side_inside_its_condition_and_only_its_own_elements) {
  scratch files = scratch_open();
  scratch_write(&files, "a.php",
                "<?php function nest() { echo '<i>'; if (rand()) nest(); } nest();\n"
                "if (isset($_GET['a'])) exit('<gone>'); echo '<kept>';\n"
                "if (rand()) { if (rand()) exit; echo '<b>'; } else echo '<c>'; echo '<last>';");
  scratch_write(&files, "oak.xml", PATHWISE(&files, 0, "output", "a.php", "--format=oak").output);
  check_count(&files, "//Select[count(*) != 2 or count(Condition) != 2]", "0\n");
  check_count(&files, "//Condition[count(*) != 1]", "0\n");
  check_count(&files, "//Exit | //Reference | //Definition", "0\n");
  check_count(&files, "//Condition[starts-with(@text, '!isset')]//Literal[@Text='<kept>']", "1\n");
  check_count(&files, "//Condition[@text='!exited']//Literal[@Text='<last>']", "1\n");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(conditions_are_shown_as_their_source),
      cmocka_unit_test(choices_that_print_nothing_different_are_folded),
      cmocka_unit_test(an_export_says_which_of_the_literals_that_it_lacks_are_dead),
      cmocka_unit_test(oak_gets_each_side_inside_its_condition_and_only_its_own_elements)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

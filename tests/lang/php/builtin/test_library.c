/* Built-in functions against real PHP, and the sources of the bytes that they copy.
 * PATHWISE_PHP_SEED=N tries another seed. */
#include "base/os/process.h"
#include "support/command.h"
#include "support/needs.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The result of matching page.txt against app/index.php, which must succeed. */
static json_t *match(scratch *files) {
  const char *json = PATHWISE(files, 0, "output", "app", "--entry", "index.php", "--match",
                              "page.txt", "--json", "-")
                         .output;
  json_t *result = command_parse(json);
  assert_true(json_is_true(command_field(result, "match.matched")));
  return result;
}

static json_t *match_random_calls(scratch *files, const char *rounds, const char *mode) {
  const char *seed = getenv("PATHWISE_PHP_SEED");
  RUN(files, 0, "php", PW_SOURCE_FOLDER "/tests/lang/php/programs/library_calls.php",
      seed ? seed : "1", rounds, mode, ".");
  return match(files);
}

TEST(known_arguments_give_exactly_what_php_gives) {
  needs_program("php");
  scratch files = scratch_open();
  json_t *result = match_random_calls(&files, "30", "known");
  assert_true(json_integer_value(command_field(result, "match.bytes")) > 50000);
  assert_true(json_equal(command_field(result, "match.bytes"),
                         command_field(result, "match.literal_bytes")));
  json_decref(result);
  scratch_close(&files);
}

TEST(partly_unknown_arguments_allow_what_php_gives) {
  needs_program("php");
  scratch files = scratch_open();
  json_t *result = match_random_calls(&files, "4", "unknown");
  assert_true(json_real_value(command_field(result, "match.literal_share")) > 0.6);
  json_decref(result);
  scratch_close(&files);
}

static scratch open_application(const char *code) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "app");
  scratch_write(&files, "app/index.php", code);
  return files;
}

/* `expected` has each part of the page after its line, or after ? if it is unknown. */
static void check_sources(const char *code, const char *page, const char *expected) {
  scratch files = open_application(code);
  scratch_write(&files, "page.txt", page);
  json_t *result = match(&files);
  const json_t *parts = command_field(result, "match.parts");
  const char *found = "", *last = "";
  for (size_t i = 0; i < json_array_size(parts); i++) {
    const json_t *part = json_array_get(parts, i);
    const char *source =
        *pw_json_string_at(part, "unknown")
            ? "?"
            : pw_arena_format(&files.arena, "%.0f", pw_json_number_at(part, "line"));
    if (strcmp(source, last)) found = pw_arena_format(&files.arena, "%s|%s:", found, source);
    found = pw_arena_format(&files.arena, "%s%s", found, pw_json_string_at(part, "text"));
    last = source;
  }
  assert_string_equal(found, expected);
  json_decref(result);
  scratch_close(&files);
}

TEST(copied_bytes_keep_their_lines) {
  check_sources("<?php printf('<a>%s</a>',\n'<b>');", "<a><b></a>", "|1:<a>|2:<b>|1:</a>");
  check_sources("<?php echo str_replace('x',\n'<b>',\n'<a>x</a>');", "<a><b></a>",
                "|3:<a>|2:<b>|3:</a>");
  check_sources("<?php echo implode('<br>', array_reverse([\n'<a>',\n'<b>']));", "<b><br><a>",
                "|3:<b>|1:<br>|2:<a>");
  check_sources("<?php echo strtoupper(trim(' <a>' .\n'<b> '));", "<A><B>", "|1:<A>|2:<B>");
  check_sources("<?php echo preg_replace('/x(.)/', '<i>$1</i>',\n'<a>xy');", "<a><i>y</i>",
                "|2:<a>|1:<i>|2:y|1:</i>");
}

TEST(known_parts_survive_beside_unknown_ones) {
  check_sources("<?php echo htmlspecialchars('<a>' . $_GET['x'] .\n'<b>');", "&lt;a&gt;z&lt;b&gt;",
                "|1:&lt;a&gt;|?:z|2:&lt;b&gt;");
  check_sources("<?php echo trim(' <a>' . $_GET['x'] .\n'<b> ');", "<a>z<b>", "|1:<a>|?:z|2:<b>");
  check_sources("<?php printf('<a>' . $_GET['x'] . '%s',\n'<b>');", "<a>z<b>", "|1:<a>|?:z|2:<b>");
  check_sources(
      "<?php echo explode(',', '<a>,' . $_GET['x'])[0], substr($_GET['x'] .\n'<b>, ', -5, 3);",
      "<a><b>", "|1:<a>|2:<b>");
}

TEST(a_replacement_in_an_unknown_subject_may_be_printed) {
  scratch files = open_application(
      "<?php echo preg_replace('/x/', '<a>', $_GET['x']), str_replace('x', '<b>', $_GET['y']),\n"
      "preg_replace_callback('/x/', fn($m) => '<c>', $_GET['z']); header('<d>');");
  json_t *result = command_parse(PATHWISE(&files, 0, "output", "app", "--json", "-").output);
  assert_int_equal(json_integer_value(command_field(result, "coverage.reached")), 4);
  assert_int_equal(json_integer_value(command_field(result, "coverage.printed")), 3);
  json_decref(result);
  scratch_close(&files);
}

TEST(only_the_application_is_read_and_nothing_is_written) {
  scratch files = open_application(
      "<?php readfile('part.txt'); echo implode(glob('*.txt')), is_dir('none') ? 'never' : '';\n"
      "echo file_get_contents('../outside.txt'), file_get_contents('link'), "
      "implode(scandir('..'));\n"
      "file_put_contents('new.txt', 'x'); unlink('part.txt'); exec('touch new.txt');");
  scratch_write(&files, "app/part.txt", "inside ");
  assert_int_equal(
      symlink(scratch_write(&files, "outside.txt", "beyond"), scratch_path(&files, "app/link")), 0);
  const char *model =
      PATHWISE(&files, 0, "output", "app", "--entry", "index.php", "--format", "annotated").output;
  assert_mentions(model, "inside part.txt");
  assert_null(strstr(model, "never"));
  assert_null(strstr(model, "beyond"));
  assert_null(strstr(model, "appoutside"));
  assert_int_equal(access(scratch_path(&files, "app/part.txt"), F_OK), 0);
  assert_int_not_equal(access(scratch_path(&files, "app/new.txt"), F_OK), 0);
  scratch_close(&files);
}

TEST(without_php_a_rare_function_is_unknown_with_a_warning) {
  scratch files = open_application("<?php echo '<a>', soundex('a'), strtoupper('<b>');");
  printed run = RUN(&files, 0, "env", "PATH=", PW_BINARY, "output", "app", "--entry", "index.php",
                    "--format", "annotated");
  assert_mentions(run.output, "soundex");
  assert_mentions(run.output, "<B>");
  assert_mentions(run.errors, "php is not installed");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(known_arguments_give_exactly_what_php_gives),
      cmocka_unit_test(partly_unknown_arguments_allow_what_php_gives),
      cmocka_unit_test(copied_bytes_keep_their_lines),
      cmocka_unit_test(known_parts_survive_beside_unknown_ones),
      cmocka_unit_test(a_replacement_in_an_unknown_subject_may_be_printed),
      cmocka_unit_test(only_the_application_is_read_and_nothing_is_written),
      cmocka_unit_test(without_php_a_rare_function_is_unknown_with_a_warning)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

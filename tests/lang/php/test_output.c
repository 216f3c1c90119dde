/* `pathwise output` as a user meets it. */
#include "base/os/files.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define RESULT(files, status, ...)                                                                 \
  command_parse(PATHWISE(files, status, "output", __VA_ARGS__, "--json", "-").output)
#define FATES(files, ...) fates(files, RESULT(files, 0, __VA_ARGS__))

static void put(scratch *files, const char *name, const char *content) {
  const char *slash = strrchr(name, '/');
  pw_error error;
  if (slash)
    assert_true(pw_files_make_folder(
        scratch_path(files, pw_arena_copy(&files->arena, name, (size_t)(slash - name))), &error));
  scratch_write(files, name, content);
}

/* Each candidate, with why it was missed if it was. It frees the result. */
static const char *fates(scratch *files, json_t *result) {
  const char *all = "";
  const json_t *literals = command_field(result, "literals");
  for (size_t i = 0; i < json_array_size(literals); i++) {
    const json_t *literal = json_array_get(literals, i);
    const char *function = pw_json_string_at(literal, "function");
    all = pw_arena_format(&files->arena, "%s%s%s%s%s%s", all, i ? " " : "",
                          pw_json_string_at(literal, "text"), pw_json_string_at(literal, "why"),
                          *function ? ":" : "", function);
  }
  json_decref(result);
  return all;
}

TEST(each_miss_has_its_reason) {
  scratch files = scratch_open();
  put(&files, "broken.php", "<?php echo '<a>';\nif (");
  put(&files, "index.php",
      "<?php function unused() { echo '<b>'; }\n"
      "if (false) echo '<c>';\n"
      "echo nowhere('<d>'), '<e>';\n"
      "$spare = '<f>';\n");
  put(&files, "orphan.php", "<g>");
  json_t *result = RESULT(&files, 0, ".", "--entry", "index.php");
  assert_true(json_real_value(command_field(result, "coverage.reach")) == 3.0 / 7);
  assert_true(json_real_value(command_field(result, "coverage.loss")) == 2.0 / 3);
  const json_t *dearest = json_array_get(command_field(result, "causes"), 0);
  assert_mentions(pw_json_string_at(dearest, "name"), "nowhere");
  assert_int_equal(json_integer_value(command_field(dearest, "cost")), 1);
  assert_mentions(json_string_value(json_array_get(command_field(result, "warnings"), 0)),
                  "broken.php:2");
  assert_string_equal(fates(&files, result),
                      "<a>file-does-not-parse <b>function-never-called:unused <c>dead-branch "
                      "<d>lost:nowhere <e> <f>discarded <g>file-never-included");
  assert_mentions(PATHWISE(&files, 0, "output", "index.php").output, "index.php:2  <c>  in a dead");
  scratch_close(&files);
}

TEST(the_options_choose_the_files) {
  scratch files = scratch_open();
  put(&files, "site/A.PHP", "<?php require 'vendor/box.php'; box('<a>');");
  put(&files, "site/admin/b [1].phtml", "<b>");
  put(&files, "site/admin/tests/c.inc", "<c>");
  put(&files, "site/composer.json", "{}");
  put(&files, "site/notes.txt", "<no>");
  put(&files, "site/vendor/box.php", "<?php function box($text) { echo '<box>', $text; }");
  assert_int_equal(symlink(".", scratch_path(&files, "site/loop")), 0);
  assert_int_equal(symlink("A.PHP", scratch_path(&files, "site/link.php")), 0);
  assert_string_equal(FATES(&files, "site"), "<a> <b> <c>");
  assert_string_equal(FATES(&files, "site", "--exclude", "tests"), "<a> <b>");
  assert_string_equal(FATES(&files, "site", "--library", "site/admin"), "<a>");
  assert_string_equal(FATES(&files, "site", "--entry", "admin/*"),
                      "<a>file-never-included <b> <c>");
  assert_string_equal(FATES(&files, "site", "--entry", "admin/b [1].phtml", "--exclude", "*.inc"),
                      "<a>file-never-included <b>");
  scratch_close(&files);
}

TEST(nothing_outside_is_read) {
  scratch files = scratch_open();
  put(&files, "site/index.php", "<?php include '../secret.php'; include 'link.php'; echo '<p>';");
  put(&files, "secret.php", "<secret>");
  assert_int_equal(symlink("../secret.php", scratch_path(&files, "site/link.php")), 0);
  printed said = PATHWISE(&files, 0, "output", "site", "--format", "annotated");
  assert_null(strstr(said.output, "<secret>"));
  assert_mentions(said.errors, "index.php:1: an include that was not found");
  assert_mentions(
      PATHWISE(&files, 0, "output", "site", "--format", "annotated", "--library", ".").output,
      "<secret><secret><p>");
  scratch_close(&files);
}

TEST(a_path_to_where_it_is_installed_means_its_own_file) {
  scratch files = scratch_open();
  put(&files, "shop/index.php",
      "<?php require '/nowhere/shop/lib/a.php'; include '/etc/shop/lib/b.php';\n"
      "include '/nowhere/other/lib/b.php';");
  put(&files, "shop/lib/a.php", "<a>");
  put(&files, "shop/lib/b.php", "<b>");
  assert_string_equal(FATES(&files, "shop", "--entry", "index.php"), "<a> <b>file-never-included");
  scratch_close(&files);
}

/* Each entry point sets a flag of its own, but for one, which sets a string that is printed. */
TEST(a_costly_bootstrap_is_shared_and_still_tells_entry_points_apart) {
  scratch files = scratch_open();
  const char *boot = "<?php ";
  for (int i = 0; i < 60; i++)
    boot = pw_arena_format(&files.arena, "%sfor ($i = 0; $i < 3000; $i++) $sum += $i;", boot);
  put(&files, "site/boot.inc",
      pw_arena_format(&files.arena,
                      "%s if (defined('FLAG_1')) $mode = 'one'; if (defined('UNSET')) echo '<no>';"
                      "echo $title; function show() { echo '<show>'; }",
                      boot));
  for (int i = 1; i <= 8; i++)
    put(&files, pw_arena_format(&files.arena, "site/%d.php", i),
        pw_arena_format(&files.arena,
                        "<?php define('FLAG_%d', true); require 'boot.inc'; show();%s", i,
                        i <= 2 ? "echo $mode === 'one' ? '<one>' : '<other>';" : ""));
  put(&files, "site/9.php", "<?php $title = '<title>'; require 'boot.inc';");
  for (int jobs = 1; jobs <= 2; jobs++) {
    json_t *result = RESULT(&files, 0, "site", "--entry", "*.php", "--jobs", jobs == 1 ? "1" : "2");
    assert_string_equal(fates(&files, result),
                        "<one> <other>dead-branch <one>dead-branch <other> <title> "
                        "<no>dead-branch <show>");
  }
  scratch_close(&files);
}

TEST(a_deployment_decides_branches) {
  scratch files = scratch_open();
  put(&files, "setup.php", "<?php $theme = 'dark';");
  put(&files, "site/index.php",
      "<?php echo MODE === 'live' ? '<a>' : '<b>', $theme === 'dark' ? '<c>' : '<d>';\n"
      "include 'part.php';");
  put(&files, "site/lib/part.php", "<? echo 1 ?>");
  assert_string_equal(FATES(&files, "site", "--entry", "index.php", "--define", "MODE=live",
                            "--prepend", "setup.php", "--ini", "include_path=lib", "--ini",
                            "short_open_tag=Off"),
                      "<a> <b>dead-branch <c> <d>dead-branch <? echo 1 ?>");
  scratch_close(&files);
}

TEST(plain_text_gets_a_warning_and_can_be_counted) {
  scratch files = scratch_open();
  put(&files, "a.php", "<?php echo 'one', 'two', '<p>'; $spare = 'three';");
  assert_mentions(PATHWISE(&files, 0, "output", "a.php").errors, "2 of the 3 printed literals");
  assert_string_equal(FATES(&files, "a.php", "--candidates", "all"), "one two <p> threediscarded");
  scratch_close(&files);
}

TEST(a_match_names_the_lines_and_the_entry) {
  scratch files = scratch_open();
  put(&files, "a.php", "<?php echo $_GET['raw'];");
  put(&files, "b.php", "<?php\necho '<p>';\necho (int)$_GET['n'];\n?>\n</p>\n<hr>");
  put(&files, "good.html", "<p>12</p>\n<hr>");
  put(&files, "bad.html", "<p>12</p>\n<br>");
  json_t *result = RESULT(&files, 0, ".", "--match", "good.html");
  assert_string_equal(json_string_value(command_field(result, "match.entry")), "b.php");
  assert_int_equal(json_integer_value(command_field(result, "match.literal_bytes")), 12);
  const int lines[] = {2, 3, 5};
  for (size_t i = 0; i < PW_COUNT(lines); i++)
    assert_int_equal(
        pw_json_number_at(json_array_get(command_field(result, "match.parts"), i), "line"),
        lines[i]);
  json_decref(result);
  const char *said = PATHWISE(&files, 1, "output", "b.php", "--match", "bad.html").output;
  assert_mentions(said, "at line 2, column 2");
  assert_mentions(said, "hr>  from b.php:6");
  scratch_close(&files);
}

TEST(bad_input_gets_one_message) {
  static const char *const cases[][4] = {
      {"gone", "--jobs", "1", "gone: cannot read"},
      {"empty", "--jobs", "1", "empty: no .php"},
      {"empty/a.txt", "--jobs", "1", "a.txt: not PHP"},
      {"bad.php", "--jobs", "1", "bad.php:2: "},
      {"wide.php", "--jobs", "1", "wide.php:1: this file is in UTF-16"},
      {".", "--entry", "bad.php", "bad.php:2: "},
      {".", "--entry", "indx.php", "did you mean index.php?"},
      {".", "--library", "gone", "--library gone: cannot read"},
      {".", "--prepend", "bad.php", "bad.php:2: "},
      {".", "--define", "X", "--define takes NAME=VALUE"},
      {".", "--format", "pdf", "--format takes"},
      {".", "--candidates", "some", "--candidates takes"},
      {".", "--match", "gone.html", "gone.html: cannot read"}};
  scratch files = scratch_open();
  put(&files, "empty/a.txt", "");
  put(&files, "index.php", "<p>");
  put(&files, "bad.php", "<?php\nif ($a {");
  put(&files, "wide.php", "\xff\xfe<");
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    printed said = PATHWISE(&files, 2, "output", cases[i][0], cases[i][1], cases[i][2]);
    assert_mentions(said.errors, cases[i][3]);
    assert_string_equal(said.output, "");
  }
  scratch_close(&files);
}

TEST(running_out_of_time_is_a_result) {
  scratch files = scratch_open();
  put(&files, "a.php", "<p>");
  json_t *result = RESULT(&files, 3, ".", "--timeout", "1e-9");
  assert_string_equal(json_string_value(command_field(result, "stopped_by")), "time");
  json_decref(result);
  PATHWISE(&files, 3, "output", ".", "--timeout", "1e-9", "--match", "a.php");
  scratch_close(&files);
}

TEST(the_example_has_the_same_exports_for_any_jobs) {
  const char *example = PW_SOURCE_FOLDER "/examples/php/guestbook";
  scratch files = scratch_open();
  const char *xml = PATHWISE(&files, 0, "output", example, "--format", "xml", "--jobs", "1").output;
  assert_string_equal(
      xml, PATHWISE(&files, 0, "output", example, "--format", "xml", "--jobs", "3").output);
  RUN(&files, 0, "xmllint", "--noout", scratch_write(&files, "all.xml", xml));
  const char *said = PATHWISE(&files, 0, "output", example, "--entry", "index.php").output;
  assert_mentions(said, "never called: old_banner");
  assert_mentions(said, "</footer>  evaluated, and then discarded");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_miss_has_its_reason),
      cmocka_unit_test(the_options_choose_the_files),
      cmocka_unit_test(nothing_outside_is_read),
      cmocka_unit_test(a_path_to_where_it_is_installed_means_its_own_file),
      cmocka_unit_test(a_costly_bootstrap_is_shared_and_still_tells_entry_points_apart),
      cmocka_unit_test(a_deployment_decides_branches),
      cmocka_unit_test(plain_text_gets_a_warning_and_can_be_counted),
      cmocka_unit_test(a_match_names_the_lines_and_the_entry),
      cmocka_unit_test(bad_input_gets_one_message),
      cmocka_unit_test(running_out_of_time_is_a_result),
      cmocka_unit_test(the_example_has_the_same_exports_for_any_jobs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A checkout that is not installed is analysed as if it might be. */
#include "lang/php/page_fixture.h"

#include <sys/stat.h>

TEST(a_file_may_exist_if_the_application_writes_it) {
  check_page(
      "const LOCK = __DIR__ . '/done.lock'; function install() { touch(LOCK); }"
      "echo is_file('done.lock') ? '<in>' : '<out>', is_file('other.lock') ? '<never>' : '';",
      NULL, NULL);
  check_page("if (@file_get_contents(__DIR__ . '/state') === 'ready') echo '<in>';", "setup.php",
             "<?php $path = dirname(__FILE__) . '/state'; fopen($path, 'w');");
  check_page("function install() { save('conf/local.php', ''); load('other.php'); }"
             "function save($path, $text) { file_put_contents($path, $text); }"
             "echo is_file('local.php') ? '<in>' : '<out>', is_file('other.php') ? '<never>' : '';",
             NULL, NULL);
}

TEST(or_if_it_has_a_sample) {
  check_page(
      "if (file_exists('config.php')) require 'config.php'; echo empty($debug) ? '<a>' : '<b>';",
      "config.php.dist", "<?php $debug = false;");
  check_page("if (file_exists('site.inc.php')) require 'site.inc.php'; else echo '<out>'; start();",
             "site-sample.inc.php", "<?php function start() { echo '<in>'; }");
}

TEST(or_if_its_absence_only_stops_the_page) {
  check_page("function ready() { return file_exists('key'); } function fail() { exit('<out>'); }"
             "if (!ready()) fail(); echo '<in>';",
             NULL, NULL);
  check_page("is_readable('key') or die('<out>'); echo '<in>';", NULL, NULL);
  check_page("if (!is_dir('data')) { echo '<out>'; return; } echo '<in>';", NULL, NULL);
  check_page("if (is_file('key')) echo '<in>'; else echo '<out>';", NULL, NULL);
  check_page("if (is_file('key')) echo '<never>'; else echo '<out>'; echo '<both>';", NULL, NULL);
}

TEST(or_if_it_is_a_folder_to_write_to) {
  check_page("function ready() { return is_dir('data') && is_writable('data'); }"
             "echo ready() ? '<in>' : '<out>', is_dir('other') ? '<never>' : '';",
             NULL, NULL);
}

TEST(a_missing_autoloader_finds_the_applications_classes) {
  const char *class = "<?php namespace Shop; class Page { function show() { echo '<in>'; } }";
  check_page("require 'vendor/autoload.php'; (new Shop\\Page)->show();", "page.php", class);
  check_page("require '/var/cache/map.php';"
             "spl_autoload_register(function ($name) { require $GLOBALS['map'][$name]; });"
             "(new Shop\\Page)->show();",
             "page.php", class);
  check_page("include 'settings.php'; echo '<out>'; (new Page)->show();", "page.php",
             "<?php class Page { function show() { echo '<never>'; } }");
}

TEST(a_missing_file_does_not_move_the_application) {
  check_page("include 'settings.php'; defined('ROOT') or define('ROOT', __DIR__);"
             "defined('MODE') or define('MODE', 'a');"
             "echo ROOT === __DIR__ ? '<in>' : '<never>', MODE === 'a' ? '<a>' : '<b>';",
             NULL, NULL);
}

TEST(an_absolute_include_is_looked_for_in_the_libraries) {
  scratch files = scratch_open();
  const char *const folders[] = {"site", "lib", "lib/Shop"};
  for (size_t i = 0; i < PW_COUNT(folders); i++)
    assert_int_equal(mkdir(scratch_path(&files, folders[i]), 0700), 0);
  scratch_write(&files, "site/index.php", "<?php require '/opt/none/Shop/start.php'; show('<a>');");
  scratch_write(&files, "lib/Shop/start.php", "<?php function show($text) { echo $text; }");
  const char *report = PATHWISE(&files, 0, "output", "site", "--library=lib").output;
  assert_non_null(strstr(report, "1 of 1 can be printed"));
  scratch_close(&files);
}

static void check_advice(const char *code, const char *advice) {
  scratch files = scratch_open();
  scratch_write(&files, "start.php", pw_arena_format(&files.arena, "<?php\n%s\necho '<a>';", code));
  scratch_write(&files, "a.php", "<?php require 'start.php'; echo '<b>';");
  const char *report = PATHWISE(&files, 3, "output", ".").output;
  const char *wanted = pw_arena_format(
      &files.arena, "start.php:2 ends 1 of 2 entry points early; to get past it, %s", advice);
  if (!strstr(report, wanted)) fail_msg("no \"%s\" in %s", wanted, report);
  scratch_close(&files);
}

TEST(the_report_says_how_to_get_past_an_early_end) {
  check_advice("defined('KEY') or die;", "--define KEY=VALUE");
  check_advice("$one = 1; if (E_ALL && $one && !isset($key)) exit;",
               "--prepend a file that sets $key");
  check_advice("function f($name) { throw new LogicException($name); } $a = 1; f($a);",
               "supply what start.php:2 lacks, where LogicException is thrown");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_missing_autoloader_finds_the_applications_classes),
      cmocka_unit_test(a_missing_file_does_not_move_the_application),
      cmocka_unit_test(an_absolute_include_is_looked_for_in_the_libraries),
      cmocka_unit_test(the_report_says_how_to_get_past_an_early_end),
      cmocka_unit_test(a_file_may_exist_if_the_application_writes_it),
      cmocka_unit_test(or_if_it_has_a_sample),
      cmocka_unit_test(or_if_it_is_a_folder_to_write_to),
      cmocka_unit_test(or_if_its_absence_only_stops_the_page)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

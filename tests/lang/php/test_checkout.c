/* A checkout that is not installed is analysed as if it might be. */
#include "lang/php/page_fixture.h"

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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_may_exist_if_the_application_writes_it),
      cmocka_unit_test(or_if_it_has_a_sample), cmocka_unit_test(or_if_it_is_a_folder_to_write_to),
      cmocka_unit_test(or_if_its_absence_only_stops_the_page)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a page still prints once it has used its share of effort. */
#include "lang/php/page_fixture.h"

#include <stdlib.h>

#define HOOKS                                                                                      \
  "class Hook { public $callbacks = []; }"                                                         \
  "function on($name, $callback) { global $hooks;"                                                 \
  "  if (!isset($hooks[$name])) $hooks[$name] = new Hook;"                                         \
  "  $hooks[$name]->callbacks[] = $callback; }"                                                    \
  "function fire($name) { global $hooks;"                                                          \
  "  if (isset($hooks[$name])) foreach ($hooks[$name]->callbacks as $callback) $callback(); }"     \
  "$hooks = []; for ($i = 0; $i < 140; $i++) $hooks[\"hook$i\"] = new Hook;"

TEST(a_computed_hook_is_none_that_a_call_spells_out) {
  check_page(HOOKS "on('get_title', fn() => print '<never>'); on('get_tag', fn() => print '<tag>');"
                   "function unused() { fire('get_title'); } fire('get_' . $_GET['kind']);",
             NULL, NULL);
}

TEST(computed_hooks_are_kept_apart_by_their_known_parts) {
  check_page(HOOKS "on('save_' . $_GET['a'], fn() => print '<save>');"
                   "on('drop_' . $_GET['b'], fn() => print '<never>');"
                   "fire('save_' . $_GET['c']);",
             NULL, NULL);
}

/* Costs much each time, and covers nothing new after the first. */
#define WORK "for ($i = 0; $i < 200; $i++) if ($_GET[\"k$i\"]) $n = $i;"

TEST(the_rows_of_a_skipped_query_are_still_objects) {
  check_page("class Db { public $rows = 0; function query() {" WORK
             "  $this->rows = [mysqli_fetch_object(mysqli_query($link, 'q'))]; } }"
             "$db = new Db; $db->query(); $db->query(); $db->query();"
             "$db->rows = null; $db->query(); $row = $db->rows[0]; if ($row->id) echo '<row>';",
             NULL, NULL);
}

TEST(a_getter_runs_again_for_markup_that_is_new) {
  check_page("class Help { public $tabs = ['<a>']; function all() {" WORK "return $this->tabs; } }"
             "$help = new Help; $help->all(); $help->all(); echo implode($help->all());"
             "$help->tabs[] = '<b>'; echo implode($help->all());",
             NULL, NULL);
}

TEST(a_view_is_included_for_each_new_object) {
  check_page("class View { function __construct(public $file) {}"
             "  function show() {" WORK "include $this->file; } }"
             "for ($j = 0; $j < 9; $j++) (new View('none.php'))->show();"
             "(new View('view.php'))->show();",
             "view.php", "<view>");
}

TEST(replacements_that_multiply_a_string_do_not_end_the_page) {
  check_page("$s = 'a' . $_GET['a']; for ($i = 0; $i < 40; $i++)"
             "  $s = str_replace('a', 'a' . $_GET[$i] . 'a', $s); echo $s, '<end>';",
             NULL, NULL);
}

TEST(a_page_that_strays_comes_back_before_its_limit) {
  setenv("PATHWISE_TUNE", "php_max_effort=400000,php_poll_interval=2000", 1);
  pw_text code = {0};
  for (int i = 0; i < 400; i++) pw_text_format(&code, "function f%d() {" WORK "f%d(); }", i, i + 1);
  pw_text_add(&code, "function f400() {} f0(); echo '<end>';");
  check_page(code.bytes, NULL, NULL);
  pw_text_free(&code);
}

TEST(a_long_table_has_the_last_value_of_each_key) {
  pw_text code = {0};
  pw_text_add(&code, "$t = [7 => 'first', ");
  for (int i = 2000; i > 0; i--) pw_text_format(&code, "%d => %d, ", i, -i);
  pw_text_add(&code, "]; $t[] = 0; $is_right = [count($t), key($t), $t[7], $t[9], $t[2001]] === "
                     "[2001, 7, -7, -9, 0]; echo $is_right ? '<right>' : '<never>';");
  check_page(code.bytes, NULL, NULL);
  pw_text_free(&code);
}

static json_int_t steps_of_first(scratch *files, const char *entries, const char *jobs) {
  json_t *result = command_parse(
      PATHWISE(files, 0, "output", ".", "--entry=a.php", entries, jobs, "--json=-").output);
  json_int_t steps = json_integer_value(
      json_object_get(json_array_get(command_field(result, "entries"), 0), "steps"));
  json_decref(result);
  return steps;
}

TEST(an_entry_point_has_its_budget_whatever_others_are_run) {
  setenv("PATHWISE_TUNE", "php_share=0,php_free_effort=0,php_prologue_effort=0", 1);
  scratch files = scratch_open();
  scratch_write(&files, "start.php", "<?php function f() {" WORK "echo '<a>'; } f(); f(); f();");
  scratch_write(&files, "a.php", "<?php require 'start.php'; f(); f();");
  scratch_write(&files, "b.php", "<?php require 'start.php'; f();");
  json_int_t alone = steps_of_first(&files, "--entry=a.php", "--jobs=1");
  assert_int_equal(steps_of_first(&files, "--entry=*.php", "--jobs=1"), alone);
  assert_int_equal(steps_of_first(&files, "--entry=*.php", "--jobs=2"), alone);
  scratch_close(&files);
}

int main(void) {
  setenv("PATHWISE_TUNE", "php_named_share=0,php_free_effort=0", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_computed_hook_is_none_that_a_call_spells_out),
      cmocka_unit_test(computed_hooks_are_kept_apart_by_their_known_parts),
      cmocka_unit_test(the_rows_of_a_skipped_query_are_still_objects),
      cmocka_unit_test(a_getter_runs_again_for_markup_that_is_new),
      cmocka_unit_test(a_view_is_included_for_each_new_object),
      cmocka_unit_test(replacements_that_multiply_a_string_do_not_end_the_page),
      cmocka_unit_test(a_long_table_has_the_last_value_of_each_key),
      cmocka_unit_test(a_page_that_strays_comes_back_before_its_limit),
      cmocka_unit_test(an_entry_point_has_its_budget_whatever_others_are_run)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

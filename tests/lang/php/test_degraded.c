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

int main(void) {
  setenv("PATHWISE_TUNE", "php_named_share=0,php_free_effort=0", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_computed_hook_is_none_that_a_call_spells_out),
      cmocka_unit_test(computed_hooks_are_kept_apart_by_their_known_parts),
      cmocka_unit_test(the_rows_of_a_skipped_query_are_still_objects),
      cmocka_unit_test(a_getter_runs_again_for_markup_that_is_new)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Join points and the undo log. */
#include "lang/php/domain/heap.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine_fixture.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"

static pw_php_cell *cell_of(pw_php *php, int integer) {
  return pw_php_new_cell(php, pw_php_int(php, integer), 0);
}

static void assert_choice(pw_php_value value, pw_php_condition test, int then, int otherwise) {
  assert_int_equal(value->kind, PW_PAGE_CHOICE);
  assert_ptr_equal(value->choice.condition, test);
  assert_int_equal(value->choice.then->integer, then);
  assert_int_equal(value->choice.otherwise->integer, otherwise);
}

TEST(each_side_starts_from_the_same_state_and_their_writes_are_merged) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_cell *first = cell_of(php, 1), *second = cell_of(php, 2);
  pw_php_condition test = pw_php_new_condition(php);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  assert_true(pw_php_enter_side(php, branch, test));
  assert_ptr_equal(pw_php_decide(php, test), pw_php_always);
  pw_php_set(php, first, pw_php_int(php, 10));
  pw_php_leave_side(php, branch, pw_php_int(php, 5));
  assert_true(pw_php_enter_side(php, branch, pw_php_always));
  assert_ptr_equal(pw_php_decide(php, test), pw_php_never);
  assert_int_equal(first->value->integer, 1);
  pw_php_set(php, second, pw_php_int(php, 20));
  pw_php_leave_side(php, branch, pw_php_int(php, 6));
  assert_choice(pw_php_close_join(php, branch, NULL), test, 5, 6);
  assert_choice(first->value, test, 10, 1);
  assert_choice(second->value, test, 2, 20);
  assert_ptr_equal(pw_php_decide(php, test), test);
  machine_close(&fixture);
}

TEST(a_side_that_ends_the_page_leaves_no_write_and_its_test_is_then_false) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_cell *cell = cell_of(php, 1);
  pw_php_condition test = pw_php_new_condition(php);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  assert_true(pw_php_enter_side(php, branch, test));
  pw_php_set(php, cell, pw_php_int(php, 10));
  pw_php_end_page(php);
  pw_php_leave_side(php, branch, NULL);
  pw_php_close_join(php, branch, NULL);
  assert_true(pw_php_alive(php));
  assert_int_equal(cell->value->integer, 1);
  assert_ptr_equal(pw_php_decide(php, test), pw_php_never);
  assert_true(php->world->output.text.value->flags & PW_PAGE_EXITS);
  machine_close(&fixture);
}

/* Under `test`, writes 10 and jumps to `end`. */
static void jump_if(pw_php *php, pw_php_condition test, pw_php_cell *cell, pw_php_join_point *end) {
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  assert_true(pw_php_enter_side(php, branch, test));
  pw_php_set(php, cell, pw_php_int(php, 10));
  pw_php_jump(php, end, NULL);
  pw_php_leave_side(php, branch, NULL);
  pw_php_close_join(php, branch, NULL);
}

TEST(a_path_that_jumps_waits_at_its_join_point) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_cell *cell = cell_of(php, 1);
  pw_php_condition test = pw_php_new_condition(php);
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  jump_if(php, test, cell, end);
  assert_int_equal(pw_php_count_waiting(php), 1);
  assert_int_equal(cell->value->integer, 1);
  pw_php_set(php, cell, pw_php_int(php, 20));
  pw_php_close_join(php, end, NULL);
  assert_choice(cell->value, test, 10, 20);
  machine_close(&fixture);
}

TEST(rolling_back_forgets_writes_facts_and_jumps) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_cell *cell = cell_of(php, 1);
  pw_php_condition test = pw_php_new_condition(php);
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  pw_php_join_point *trial = pw_php_open_join(php, PW_PHP_JOIN_PLAIN);
  jump_if(php, test, cell, end);
  pw_php_set(php, cell, pw_php_int(php, 20));
  pw_php_roll_back(php, trial);
  assert_int_equal(pw_php_count_waiting(php), 0);
  assert_int_equal(cell->value->integer, 1);
  assert_ptr_equal(pw_php_decide(php, test), test);
  pw_php_close_join(php, end, NULL);
  machine_close(&fixture);
}

TEST(a_cell_is_logged_once_and_a_new_one_not_at_all) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_cell *old = cell_of(php, 1);
  pw_php_join_point *trial = pw_php_open_join(php, PW_PHP_JOIN_PLAIN);
  pw_php_cell *fresh = pw_php_new_cell(php, pw_php_null, php->world->clock.epoch);
  for (int i = 2; i < 100; i++) {
    pw_php_set(php, old, pw_php_int(php, i));
    pw_php_set(php, fresh, pw_php_int(php, i));
  }
  assert_int_equal(php->undo_log.count - trial->mark, 1);
  pw_php_close_join(php, trial, NULL);
  machine_close(&fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_side_starts_from_the_same_state_and_their_writes_are_merged),
      cmocka_unit_test(a_side_that_ends_the_page_leaves_no_write_and_its_test_is_then_false),
      cmocka_unit_test(a_path_that_jumps_waits_at_its_join_point),
      cmocka_unit_test(rolling_back_forgets_writes_facts_and_jumps),
      cmocka_unit_test(a_cell_is_logged_once_and_a_new_one_not_at_all)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/budget.h"
#include "base/system.h"
#include "support/test.h"

TEST(a_part_ends_no_later_than_the_whole) {
  pw_budget whole = pw_budget_start(1000, 0);
  pw_budget longer = pw_budget_part(&whole, 5000), spent = pw_budget_part(&whole, 0);
  assert_true(longer.deadline == whole.deadline);
  assert_int_equal(pw_budget_poll(&longer), PW_LIMIT_NONE);
  assert_int_equal(pw_budget_poll(&spent), PW_LIMIT_TIME);
  assert_true(pw_budget_left(&spent) == 0);
}

TEST(an_interrupt_ends_every_part) {
  atomic_int interrupted = 0;
  pw_budget whole = pw_budget_start(1000, 0);
  whole.interrupted = &interrupted;
  pw_budget part = pw_budget_part(&whole, 500);
  assert_true(pw_budget_left(&part) > 0);
  interrupted = 1;
  assert_true(pw_budget_left(&part) == 0);
  assert_int_equal(pw_budget_poll(&part), PW_LIMIT_TIME);
}

TEST(the_memory_limit_is_reported_for_as_long_as_it_is_passed) {
  size_t resident = pw_system_resident_memory();
  assert_true(resident > 0 && pw_system_peak_memory() > resident / 2);
  pw_budget tight = pw_budget_start(1000, resident / 2), wide = pw_budget_start(1000, resident * 8);
  for (int i = 0; i < 3; i++) assert_int_equal(pw_budget_poll(&tight), PW_LIMIT_MEMORY);
  assert_int_equal(pw_budget_poll(&wide), PW_LIMIT_NONE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_part_ends_no_later_than_the_whole),
      cmocka_unit_test(an_interrupt_ends_every_part),
      cmocka_unit_test(the_memory_limit_is_reported_for_as_long_as_it_is_passed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

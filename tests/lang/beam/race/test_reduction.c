/* The reduction of schedules against plain enumeration. `build/bench_schedules` runs more. */
#include "support/lang/beam_schedules.h"
#include "support/needs.h"
#include "support/test.h"

TEST(the_reduction_reaches_the_outcomes_of_every_schedule) {
  needs_program("erl");
  schedule_counts counts = {0};
  pw_text complaint = {0};
  if (!beam_schedules_compare(0, 40, 1000, &counts, &complaint)) fail_msg("%s", complaint.bytes);
  assert_true(counts.programs >= 12);
  assert_true(counts.outcomes > counts.programs);
  assert_true(10 * counts.reduced < counts.plain);
}

/* A timer that overtakes one which started first, and a redundant schedule with an input in a
 * receive's guard. */
TEST(rare_orders_are_reached) {
  needs_program("erl");
  static const uint64_t seeds[] = {1169, BEAM_SCHEDULES_LARGE + 448};
  schedule_counts counts = {0};
  pw_text complaint = {0};
  for (size_t i = 0; i < PW_COUNT(seeds); i++)
    if (!beam_schedules_compare(seeds[i], 1, 4000, &counts, &complaint))
      fail_msg("%s", complaint.bytes);
  assert_int_equal(counts.programs, PW_COUNT(seeds));
}

TEST(observers_lose_no_outcome_of_larger_programs) {
  needs_program("erl");
  schedule_counts counts = {0};
  pw_text complaint = {0};
  if (!beam_schedules_compare(BEAM_SCHEDULES_LARGE, 12, 300, &counts, &complaint))
    fail_msg("%s", complaint.bytes);
  assert_true(counts.programs >= 4);
  assert_true(counts.reduced < counts.plain);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_reduction_reaches_the_outcomes_of_every_schedule),
      cmocka_unit_test(rare_orders_are_reached),
      cmocka_unit_test(observers_lose_no_outcome_of_larger_programs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

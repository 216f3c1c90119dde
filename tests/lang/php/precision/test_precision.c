/* The precision policy, driven by events alone. */
#include "lang/php/machine_fixture.h"
#include "lang/php/precision/precision.h"

/* Charged steps, unlike concrete work. */
static void spend(pw_php *php, size_t steps) {
  pw_php_charge_next(php, steps);
  pw_php_spend(php, steps);
}

static void degrade(pw_php *php) {
  spend(php, 100000000);
  pw_php_review_precision(php);
}

/* A run that costs this much, and covers so many new statements at its end. */
static pw_php_run_cost run(pw_php *php, pw_php_cost *cost, size_t steps, int covered) {
  pw_php_charge charge = pw_php_begin_charging(php, cost);
  spend(php, steps);
  while (covered--) pw_php_note_coverage(php);
  return pw_php_end_charging(php, &charge);
}

static const pw_php_call_facts repeated = {.has_run = true, .has_returned = true};

TEST(nothing_is_given_up_within_the_budget) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_cost *cost = pw_php_new_cost(php);
  run(php, cost, 5000, 0);
  pw_php_review_precision(php);
  assert_true(pw_php_affords_call(php, cost, &repeated));
  assert_false(pw_php_may_approximate(php, PW_PHP_WIDE_CHOICES));
  degrade(php);
  assert_false(pw_php_affords_call(php, cost, &repeated));
  assert_true(pw_php_may_approximate(php, PW_PHP_WIDE_CHOICES));
  machine_close(&fixture);
}

TEST(a_first_run_is_always_afforded_and_new_coverage_repays_its_debt) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  degrade(php);
  pw_php_cost *cost = pw_php_new_cost(php);
  assert_true(pw_php_affords_call(php, cost, &(pw_php_call_facts){.is_new = true}));
  assert_false(run(php, cost, 2000, 0).has_new_coverage);
  assert_false(pw_php_affords_call(php, cost, &repeated));
  assert_true(pw_php_is_stalled(php));
  assert_true(run(php, cost, 10, 200).has_new_coverage);
  assert_true(pw_php_affords_call(php, cost, &repeated));
  assert_false(pw_php_is_stalled(php));
  machine_close(&fixture);
}

TEST(a_caller_is_not_refused_new_arguments_for_the_debts_of_its_callees) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  degrade(php);
  pw_php_cost *caller = pw_php_new_cost(php), *callee = pw_php_new_cost(php);
  pw_php_charge charge = pw_php_begin_charging(php, caller);
  run(php, callee, 50000, 0);
  pw_php_end_charging(php, &charge);
  pw_php_call_facts other = {.is_new = true, .has_returned = true};
  assert_true(pw_php_affords_call(php, caller, &other));
  assert_false(pw_php_affords_call(php, callee, &other));
  assert_false(pw_php_affords_call(php, caller, &repeated));
  machine_close(&fixture);
}

TEST(second_chances_are_used_up) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  assert_true(pw_tunables_set("php_callback_offers=1,php_retries=1", NULL));
  pw_php_cost *cost = pw_php_new_cost(php);
  assert_true(pw_php_accept_offer(cost));
  assert_false(pw_php_accept_offer(cost));
  assert_false(pw_php_grant_retry(php, cost, &repeated));
  pw_php_call_facts prints = {.may_print = true};
  assert_true(pw_php_grant_retry(php, cost, &prints));
  assert_false(pw_php_grant_retry(php, cost, &prints));
  machine_close(&fixture);
}

TEST(only_the_outermost_merge_sets_a_budget) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  assert_false(pw_php_is_merge_over_budget(php, PW_PHP_VAGUE));
  pw_php_begin_merge(php, 10);
  assert_false(pw_php_is_merge_over_budget(php, PW_PHP_VAGUE));
  spend(php, 1000000);
  pw_php_begin_merge(php, 10);
  assert_true(pw_php_is_merge_over_budget(php, PW_PHP_VITAL));
  pw_php_end_merge(php);
  pw_php_end_merge(php);
  assert_false(pw_php_is_merging(php));
  machine_close(&fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nothing_is_given_up_within_the_budget),
      cmocka_unit_test(a_first_run_is_always_afforded_and_new_coverage_repays_its_debt),
      cmocka_unit_test(a_caller_is_not_refused_new_arguments_for_the_debts_of_its_callees),
      cmocka_unit_test(second_chances_are_used_up),
      cmocka_unit_test(only_the_outermost_merge_sets_a_budget)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

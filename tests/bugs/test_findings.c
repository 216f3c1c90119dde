/* Grouping, simplifying and confirming. */
#include "support/scripted.h"
#include "support/test.h"

static void three_reasons(pw_machine *run) {
  pw_term x = script_input(run, 987654), y = script_input(run, 5555);
  if (script_branch(run, 1, script_less(run, x, script_number(run, -1000))))
    script_fail(run, 2, "too small");
  else if (script_branch(run, 2, script_less(run, script_number(run, 41), x)))
    script_fail(run, 2, "too large");
  else if (script_branch(run, 3, script_less(run, y, x)))
    script_fail(run, 1, "too large");
}

TEST(there_is_a_finding_for_each_place_and_reason_with_its_simplest_input) {
  scripted program;
  scripted_open(&program, three_reasons);
  const pw_bug_list *findings = &scripted_hunt(&program)->findings;
  const char *const calls[] = {"0 -1", "42 0", "-1001 0"};
  assert_int_equal(findings->count, PW_COUNT(calls));
  for (size_t i = 0; i < PW_COUNT(calls); i++)
    assert_string_equal(findings->items[i].witness->call, calls[i]);
  scripted_close(&program);
}

/* Fails for 1 to 40, where a larger number stands for a smaller shape if the parameter is set. */
static void forty_ways(pw_machine *run) {
  pw_term x = script_input(run, 17);
  for (uint32_t i = 1; i <= 40 && !pw_path_ended(run->path); i++) {
    run->path->outcome.cells = run->program->parameter ? 40 - i : 0;
    if (script_branch(run, 1, script_equal(run, x, i))) script_fail(run, 1, "listed");
  }
}

TEST(others_are_listed_simplest_first_and_fewer_cells_come_before_smaller_numbers) {
  scripted program;
  scripted_open(&program, forty_ways);
  program.options.max_inputs = 30;
  const pw_bugs_result *result = scripted_hunt(&program);
  const pw_bug *finding = &result->findings.items[0];
  assert_int_equal(finding->paths, 40);
  assert_int_equal(finding->also.count, PW_BUGS_MOST_ALSO);
  assert_string_equal(finding->witness->call, "1");
  assert_string_equal(PW_LAST(finding->also)->call, "11");
  assert_int_equal(result->failing.count, 30);
  for (size_t i = 0; i < 30; i++) {
    assert_int_equal(strtol(result->failing.items[i]->call, NULL, 10), i + 1);
    assert_int_equal(result->failing.items[i]->finding.verdict, PW_VERDICT_CONFIRMED);
  }
  program.parameter = true;
  assert_string_equal(scripted_hunt(&program)->findings.items[0].witness->call, "40");
  scripted_close(&program);
}

TEST(a_refuted_input_gives_way_to_another_and_is_not_listed) {
  scripted program;
  scripted_open(&program, forty_ways);
  program.refuted = "1";
  const pw_bug *finding = &scripted_hunt(&program)->findings.items[0];
  assert_string_equal(finding->witness->call, "2");
  for (size_t i = 0; i < 7; i++) assert_int_not_equal(finding->also.items[i]->call[0], '1');
  assert_int_equal(program.result.unconfirmed.count, 0);
  scripted_close(&program);
}

TEST(a_failure_that_never_reproduces_is_kept_apart_unless_confirmation_is_off) {
  scripted program;
  scripted_open(&program, forty_ways);
  program.refuted = "";
  program.options.max_inputs = 5;
  const pw_bugs_result *result = scripted_hunt(&program);
  assert_int_equal(result->findings.count + result->failing.count, 0);
  assert_int_equal(result->unconfirmed.count, 1);
  program.options.confirm = false;
  assert_int_equal(scripted_hunt(&program)->findings.items[0].witness->finding.verdict,
                   PW_VERDICT_UNTRIED);
  scripted_close(&program);
}

TEST(a_path_that_must_not_be_replayed_is_a_finding_that_says_so) {
  scripted program;
  scripted_open(&program, forty_ways);
  program.unplayable = "it calls a stub";
  const pw_witness *witness = scripted_hunt(&program)->findings.items[0].witness;
  assert_int_equal(witness->finding.verdict, PW_VERDICT_UNTRIED);
  assert_string_equal(witness->unplayable, "it calls a stub");
  scripted_close(&program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(there_is_a_finding_for_each_place_and_reason_with_its_simplest_input),
      cmocka_unit_test(
          others_are_listed_simplest_first_and_fewer_cells_come_before_smaller_numbers),
      cmocka_unit_test(a_refuted_input_gives_way_to_another_and_is_not_listed),
      cmocka_unit_test(a_failure_that_never_reproduces_is_kept_apart_unless_confirmation_is_off),
      cmocka_unit_test(a_path_that_must_not_be_replayed_is_a_finding_that_says_so),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What checks a search that finds nothing: the audit, suspected hangs, and the look beyond the
 * default bounds. */
#include "support/scripted.h"
#include "support/test.h"

enum { SOUND, MISSES_A_FAILURE, MISSES_A_BRANCH };

/* As a target does: in an audit, the input is a constant from the start. */
static pw_term input_in(pw_machine *run, int64_t low, int64_t high) {
  pw_term input = script_input(run, low);
  script_bound(run, input, low, high);
  return run->path->is_concrete ? pw_path_concretize(run->path, 9, input) : input;
}

/* The faulty shortcut takes the input to be 0 on the side of the branch where it is not. */
static void polarity(pw_machine *run) {
  pw_term slot = input_in(run, 0, 4);
  run->lines[1] = true;
  if (script_branch(run, 1, script_equal(run, slot, 0))) return;
  if (run->program->parameter != SOUND && !run->path->is_concrete) slot = script_number(run, 0);
  if (!script_branch(run, 2, script_equal(run, slot, 4))) return;
  run->lines[2] = true;
  if (run->program->parameter != MISSES_A_BRANCH) script_fail(run, 2, "out of bounds");
}

TEST(an_audit_agrees_with_a_sound_search) {
  scripted program;
  scripted_open(&program, polarity);
  const pw_bugs_result *result = scripted_hunt(&program);
  assert_string_equal(scripted_ending(&program), "complete");
  assert_true(result->audit.runs > 100);
  assert_int_equal(result->findings.count, 1);
  assert_int_equal(result->findings.items[0].paths, 1);
  assert_int_equal(pw_ledger_count(&program.ledger), 0);
  scripted_close(&program);
}

TEST(an_audit_reports_a_missed_failure_and_withdraws_complete) {
  scripted program;
  scripted_open(&program, polarity);
  program.parameter = MISSES_A_FAILURE;
  const pw_bugs_result *result = scripted_hunt(&program);
  assert_int_equal(result->findings.count, 1);
  assert_string_equal(result->findings.items[0].witness->call, "4");
  assert_int_equal(result->findings.items[0].witness->finding.verdict, PW_VERDICT_CONFIRMED);
  assert_string_equal(scripted_ending(&program), "unsupported");
  assert_true(pw_ledger_has_gap(&program.ledger, PW_GAP_AUDIT));
  assert_true(scripted_warned(&program, "script:2: a concrete run fails here"));
  scripted_close(&program);
}

TEST(an_audit_notices_a_branch_that_the_search_never_took) {
  scripted program;
  scripted_open(&program, polarity);
  program.parameter = MISSES_A_BRANCH;
  assert_int_equal(scripted_hunt(&program)->findings.count, 0);
  assert_string_equal(scripted_ending(&program), "unsupported");
  assert_true(scripted_warned(&program, "script:2: a concrete run takes a branch here"));
  scripted_close(&program);
}

/* Counts down to 0, which a negative number never reaches. */
static void count_down(pw_machine *run) {
  pw_term start = input_in(run, (int64_t)run->program->parameter, INT32_MAX);
  for (int64_t i = 0; !pw_path_ended(run->path); i++) {
    if (script_branch(run, 1, script_equal(run, start, i))) return;
    if (run->path->is_concrete) pw_path_poll(run->path);
  }
}

TEST(an_overlong_path_is_a_hang_only_if_the_real_runtime_agrees) {
  scripted program;
  scripted_open(&program, count_down);
  program.options.depth = 3;
  program.parameter = (uint64_t)-1;
  assert_int_equal(scripted_hunt(&program)->findings.count, 0);
  assert_int_equal(program.result.unconfirmed.count, 0);
  program.hangs = true;
  const pw_bugs_result *result = scripted_hunt(&program);
  assert_int_equal(result->findings.count, 1);
  assert_int_equal(result->findings.items[0].witness->end, PW_END_HANG);
  assert_string_equal(result->findings.items[0].witness->call, "-1");
  scripted_close(&program);
}

static void slow(pw_machine *run) {
  if (!script_branch(run, 1, script_equal(run, input_in(run, 1, 2), 1))) return;
  for (unsigned i = 0; i < 10000 && !pw_path_ended(run->path); i++) pw_path_poll(run->path);
}

TEST(an_overlong_path_that_ends_is_no_hang) {
  scripted program;
  scripted_open(&program, slow);
  program.hangs = true;
  assert_int_equal(scripted_hunt(&program)->findings.count, 0);
  assert_string_equal(scripted_ending(&program), "complete");
  scripted_close(&program);
}

/* One failure lies six decisions deep. At seven, a path is unsupported. */
static void deep(pw_machine *run) {
  for (uint32_t i = 0; i < 5; i++)
    if (!script_branch(run, i, script_equal(run, script_input(run, 0), 9))) return;
  if (script_branch(run, 5, script_equal(run, script_input(run, 0), 9)))
    script_fail(run, 1, "deep");
  if (script_branch(run, 6, script_equal(run, script_input(run, 0), 9)))
    pw_path_end(run->path, PW_END_UNSUPPORTED, "something");
}

TEST(what_lies_beyond_a_default_bound_is_a_finding_but_never_a_gap) {
  scripted program;
  scripted_open(&program, deep);
  program.options.depth = 4;
  uint64_t paths = scripted_hunt(&program)->tally.paths;
  assert_int_equal(program.result.findings.count, 0);
  program.options.looks_beyond = true;
  const pw_bugs_result *result = scripted_hunt(&program);
  assert_int_equal(result->findings.count, 1);
  assert_true(result->findings.items[0].depth >= 8);
  assert_int_equal(result->tally.paths, paths);
  assert_string_equal(scripted_ending(&program), "depth");
  assert_false(pw_ledger_has_gap(&program.ledger, PW_GAP_UNSUPPORTED));
  program.refuted = "9";
  assert_int_equal(scripted_hunt(&program)->findings.count, 0);
  assert_int_equal(program.result.unconfirmed.count, 0);
  scripted_close(&program);
}

static void impossible(pw_machine *run) { input_in(run, 1, 0); }

TEST(a_search_that_tests_nothing_has_a_gap) {
  scripted program;
  scripted_open(&program, impossible);
  assert_int_equal(scripted_hunt(&program)->tally.paths, 0);
  assert_true(pw_ledger_has_gap(&program.ledger, PW_GAP_INPUT));
  scripted_close(&program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_audit_agrees_with_a_sound_search),
      cmocka_unit_test(an_audit_reports_a_missed_failure_and_withdraws_complete),
      cmocka_unit_test(an_audit_notices_a_branch_that_the_search_never_took),
      cmocka_unit_test(an_overlong_path_is_a_hang_only_if_the_real_runtime_agrees),
      cmocka_unit_test(an_overlong_path_that_ends_is_no_hang),
      cmocka_unit_test(what_lies_beyond_a_default_bound_is_a_finding_but_never_a_gap),
      cmocka_unit_test(a_search_that_tests_nothing_has_a_gap),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

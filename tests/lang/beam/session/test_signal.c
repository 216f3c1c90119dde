/* Signal before noise: well-formed inputs, seeds from doctests, and the order of findings. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/session/programs/signal/"
#define SIGNAL "bugs", PROGRAMS "signal.ex", "--depth=6", "--no-fuzz", "--timeout=600", "--jobs=1"

/* A line for each finding: its call, and then whatever is said of its standing. */
static void expect_findings(const char *output, const char *expected) {
  json_t *result = command_parse(output);
  const json_t *findings = command_field(result, "findings");
  pw_text lines = {0};
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    assert_true(json_is_true(command_field(finding, "confirmed")));
    pw_text_add(&lines, pw_json_string_at(finding, "call"));
    if (pw_json_has(finding, "caveat"))
      pw_text_format(&lines, " %s", pw_json_string_at(finding, "caveat"));
    if (json_is_true(command_field(finding, "raised_on_purpose"))) pw_text_add(&lines, " raised");
    pw_text_add(&lines, json_is_true(command_field(finding, "folded")) ? " folded\n" : "\n");
  }
  assert_string_equal(pw_text_string(&lines), expected);
  assert_int_equal(json_array_size(command_field(result, "gaps")), 0);
  pw_text_free(&lines);
  json_decref(result);
}

TEST(crashes_on_well_formed_input_come_first_and_one_cause_is_shown_once) {
  scratch files = scratch_open();
  const char *saved = pw_arena_format(&files.arena, "%s/result.json", files.folder);
  const char *report =
      PATHWISE(&files, 1, SIGNAL, PROGRAMS "documented.erl", "--json", saved).output;
  expect_findings(RUN(&files, 0, "cat", saved).output,
                  "documented:cells(0, 0)\n"
                  "Signal.Whole.price(%Signal.Order{id: 1, quantity: 0})\n"
                  "Signal.Whole.pattern(Regex.compile!(\"a\"))\n"
                  "Signal.Whole.stored(Signal.Store, 3)\n"
                  "Signal.Ranked.field(%{})\n"
                  "Signal.Ranked.either(\"€\")\n"
                  "Signal.Documented.spread(0, 0)\n"
                  "Signal.Documented.page(%{\"page\" => []})\n"
                  "Signal.Ranked.open(0) open-type\n"
                  "Signal.Ranked.text(<<128>>) invalid-text\n"
                  "Signal.Ranked.second(-9) no-clause\n"
                  "Signal.Token.ratio({:token, 0}) opaque-value\n"
                  "Signal.Ranked.inverse(0) documented\n"
                  "Signal.Ranked.first(0) raised\n"
                  "Signal.Ranked.second(0) raised folded\n");
  assert_mentions(report, "Likewise Signal.Ranked.second(0) at ");
  assert_mentions(report, "15 failures with 14 causes");
  assert_mentions(report, "for want of a spec or a doctest: Signal.Documented.save/0");
  assert_int_not_equal(access("written-by-a-doctest", F_OK), 0);
  scratch_close(&files);
}

TEST(options_add_ill_formed_terms_and_leave_out_intended_raises) {
  scratch files = scratch_open();
  const char *output = PATHWISE(&files, 1, SIGNAL, "--json=-", "--any-term", "--allow-raises",
                                "--call=Signal.Whole.bare/1", "--call=Signal.Whole.price/1",
                                "--call=Signal.Ranked.first/1", "--call=Signal.Ranked.field/1")
                           .output;
  assert_mentions(output, "Signal.Whole.price(%{__struct__: Signal.Order})");
  assert_mentions(output, "Signal.Whole.bare(%Signal.Order{id: :a");
  assert_mentions(output, "Signal.Ranked.field(%{})");
  assert_null(strstr(output, "Signal.Ranked.first(0)"));
  assert_mentions(output, "raises on purpose is intended (--allow-raises)");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(crashes_on_well_formed_input_come_first_and_one_cause_is_shown_once),
      cmocka_unit_test(options_add_ill_formed_terms_and_leave_out_intended_raises)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

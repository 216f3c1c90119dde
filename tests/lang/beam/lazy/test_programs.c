/* What `pathwise bugs` may pass to a function, by its spec or its seed. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/beam/lazy/programs/"
#define SEEDED "bugs", PROGRAMS "seeded.ex", "--no-fuzz", "--json", "-"

static const char *call_of(const json_t *finding) {
  return json_string_value(command_field(finding, "call"));
}

/* The findings are exactly these, in any order, and all confirmed. */
static void expect_calls(const json_t *result, const char *const *calls, size_t count) {
  const json_t *findings = command_field(result, "findings");
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const char *call = call_of(json_array_get(findings, i));
    size_t at = 0;
    while (at < count && strcmp(calls[at], call) != 0) at++;
    if (at == count) fail_msg("%s was not expected", call);
    assert_true(json_is_true(command_field(json_array_get(findings, i), "confirmed")));
  }
  assert_int_equal(json_array_size(findings), count);
  assert_int_equal(json_array_size(json_object_get(result, "unconfirmed")), 0);
}

static void expect_output(const char *output, const char *const *calls, size_t count) {
  json_t *result = command_parse(output);
  expect_calls(result, calls, count);
  json_decref(result);
}

#define EXPECT(output, ...)                                                                        \
  expect_output(output, (const char *const[]){__VA_ARGS__},                                        \
                PW_COUNT(((const char *const[]){__VA_ARGS__})))

TEST(specs_and_binaries_give_the_calls_that_the_programs_name) {
  static const char MARK[] = "%% fails: ", texts[] = PROGRAMS "texts.erl",
                    typed[] = PROGRAMS "typed.erl";
  scratch files = scratch_open();
  const char *source = RUN(&files, 0, "cat", texts, typed).output, *calls[64];
  size_t count = 0;
  while ((source = strstr(source, MARK))) {
    source += strlen(MARK);
    calls[count++] = pw_arena_copy(&files.arena, source, strcspn(source, "\r\n"));
  }
  const char *output = PATHWISE(&files, 1, "bugs", texts, typed, "--no-fuzz", "--json", "-").output;
  expect_output(output, calls, count);
  assert_null(strstr(output, "\"stopped_by\": \"time\""));
  assert_null(strstr(output, "\"stopped_by\": \"solver\""));
  scratch_close(&files);
}

TEST(without_a_spec_inputs_keep_the_types_of_their_seeds) {
  scratch files = scratch_open();
  printed run = PATHWISE(&files, 1, SEEDED, "--call", "Seeded.struct_kept(%Point{})", "--call",
                         "Seeded.flag(true)", "--call", "Seeded.mixed([1, \"a\", 2])", "--call",
                         "Seeded.settings(%{\"port\" => 80})", "--call", "Seeded.open([])",
                         "--call", "Seeded.pinned(^30, 1)", "--call", "Seeded.lifted(1)");
  EXPECT(run.output, "Seeded.mixed([\"\", 3])", "Seeded.settings(%{\"retries\" => 9})",
         "Seeded.open([tag: 2.5])", "Seeded.pinned(30, 70)");
  run = PATHWISE(&files, 1, SEEDED, "--call", "Seeded.lifted(1)", "--any-term");
  EXPECT(run.output, "Seeded.lifted([])");
  scratch_close(&files);
}

TEST(a_stub_returns_any_of_its_values_and_a_concrete_function_is_not_searched) {
  scratch files = scratch_open();
  printed run =
      PATHWISE(&files, 1, SEEDED, "--call", "Seeded.stubbed(0)", "--stub", "Store.fetch/1=[7, nil]",
               "--call", "Seeded.untracked(8, 0)", "--concrete", "Seeded.scramble/1");
  EXPECT(run.output, "Seeded.stubbed(3)", "Seeded.untracked(8, 42)");
  assert_mentions(run.output, "\"unsupported\"");
  scratch_close(&files);
}

TEST(a_seed_outside_its_spec_is_run_and_results_are_held_to_theirs) {
  scratch files = scratch_open();
  printed run = PATHWISE(&files, 1, SEEDED, "--call", "Promised.small(12)", "--call",
                         "Promised.halved/1", "--call", "Promised.same/1", "--call",
                         "Promised.wrapped/1", "--call", "Promised.overlapping/1", "--check-specs");
  EXPECT(run.output, "Promised.small(4)", "Promised.halved(0)", "Promised.wrapped(%{id: 13})");
  assert_mentions(run.output, "argument 1 of Promised.small(12) is outside the spec");
  assert_mentions(run.output, "\"call\": \"Promised.small(12)\"");
  scratch_close(&files);
}

TEST(everyday_code_is_searched_to_the_depth) {
  scratch files = scratch_open();
  printed run =
      PATHWISE(&files, 1, "bugs", PROGRAMS "everyday.ex", "--no-fuzz", "--json=-", "--depth=8",
               "--call=Found.admin(\"a\")", "--call=Found.quit(\"a\")", "--call=Found.name(\"a\")",
               "--call=Found.accent(\"a\")", "--call=Found.bare(\"a\")", "--call=Found.price(1.0)",
               "--call=Found.width(\"1\")", "--call=Found.keys(%{a: 1})",
               "--call=Found.total(1, 3)", "--call=Found.line(\"1\")", "--call=Found.pair(\"a\")",
               "--call=Found.padded(\"a\")", "--call=Found.greet(\"a\")", "--call=Found.second/1",
               "--call=Safe.reread(1)", "--call=Safe.share(\"1\")", "--call=Safe.invert(%{a: 1})",
               "--call=Safe.huge(\"a\")", "--call=Safe.initial/1", "--call=Safe.lead/1",
               "--call=Safe.shrink(1.0, 2.0)", "--call=Safe.index(70.0, 1.8)");
  EXPECT(run.output, "Found.admin(\"admin\")", "Found.quit(\"q1\")", "Found.name(\"bOB\")",
         "Found.accent(\"É\")", "Found.bare(<<32, 194, 160, 97, 32>>)", "Found.price(2.46)",
         "Found.width(\"-907px\")", "Found.keys(%{admin: 3})", "Found.total(1, 100)",
         "Found.line(\"0\\n\")", "Found.pair(\"K=7\")", "Found.padded(\"42\")",
         "Found.greet(<<255>>)", "Found.greet(\"a very long name\")", "Found.second(<<194, 159>>)");
  json_t *result = command_parse(run.output);
  assert_string_equal(pw_json_string_at(result, "stopped_by"), "depth");
  assert_mentions(run.output, "no input is longer than 65536");
  json_decref(result);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(specs_and_binaries_give_the_calls_that_the_programs_name),
      cmocka_unit_test(everyday_code_is_searched_to_the_depth),
      cmocka_unit_test(without_a_spec_inputs_keep_the_types_of_their_seeds),
      cmocka_unit_test(a_stub_returns_any_of_its_values_and_a_concrete_function_is_not_searched),
      cmocka_unit_test(a_seed_outside_its_spec_is_run_and_results_are_held_to_theirs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

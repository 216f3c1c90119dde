/* The search finds each shape of input, and what it has found serves another size. */
#include "support/command.h"
#include "support/test.h"

static const char SHAPES[] = PW_SOURCE_FOLDER "/tests/worst/programs/shapes.c";

static const char *model_of(scratch *files, const json_t *result) {
  const json_t *lines = command_field(result, "model.text");
  const char *joined = "";
  for (size_t i = 0; i < json_array_size(lines); i++)
    joined = pw_arena_format(&files->arena, "%s%s\n", joined,
                             json_string_value(json_array_get(lines, i)));
  return joined;
}

static json_t *run(scratch *files, const char *call, const char *size, const char *option) {
  const char *saved =
      RUN(files, 0, "env", "PATHWISE_TUNE=worst_search_named_scale=1,worst_timing=0", PW_BINARY,
          "worst", SHAPES, "--call", call, "--size", size, option, "--verify-seconds=20",
          "--json=-")
          .output;
  scratch_write(files, "saved.json", saved);
  return command_parse(saved);
}

TEST(each_shape_is_found_and_reused) {
  static const struct {
    const char *call, *size, *other_size, *growth, *model;
  } cases[] = {{"options(string s[n])", "2000", "3001", "n^2", "word("},
               {"ticks(string s[n])", "6000", "9001", "n^1.5", "\"`\" * ("},
               {"nested(char s[n], n)", "31", "36", "exponential", "\")\" * "},
               {"macro(string s[n])", "1000", "1501", "n^2", "\"$\" * "},
               {"depths(int rows[n][2] in 0..n, n)", "600", "901", "n^2", "row after row"},
               {"vector(int operations[n] in 0..2, n)", "1024", "1500", "n^2", "] * "},
               {"vocabulary(string s[n])", "2000", "3001", "n^2", "the same slot"}};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    json_t *found = run(&files, cases[i].call, cases[i].size, "--method=search");
    json_t *reused = run(&files, cases[i].call, cases[i].other_size, "--from=saved.json");
    assert_mentions(model_of(&files, found), cases[i].model);
    assert_mentions(model_of(&files, reused), cases[i].model);
    assert_string_equal(pw_json_string_at(found, "growth"), cases[i].growth);
    assert_string_equal(pw_json_string_at(reused, "growth"), cases[i].growth);
    assert_true(json_integer_value(command_field(found, "search.covered")) > 0);
    assert_true(json_is_null(command_field(reused, "search")));
    json_decref(found), json_decref(reused);
  }
  scratch_close(&files);
}

TEST(an_exponential_input_stays_within_the_limit_that_would_refuse_it) {
  scratch files = scratch_open();
  json_t *result =
      command_parse(PATHWISE(&files, 0, "worst", SHAPES, "--call=nested(char s[n], n)",
                             "--size=1000", "--method=search", "--verify-seconds=0.1", "--json=-")
                        .output);
  size_t depth = 0;
  while (json_integer_value(json_array_get(command_field(result, "inputs.s"), depth)) == '(')
    depth++;
  assert_in_range(depth, 90, 100);
  json_decref(result);
  scratch_close(&files);
}

TEST(standard_input_is_searched_natively_too) {
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "#include <stdio.h>\n"
                "int main(void) {\n"
                "  int last = 0, open = 0, work = 0;\n"
                "  for (int c; (c = getchar()) != EOF; last = c)\n"
                "    if (last == '{' && c == '%') for (int i = ++open; i--;) work ^= i;\n"
                "  return work; }\n");
  json_t *result = command_parse(
      PATHWISE(&files, 0, "worst", "a.c", "--size=2000", "--method=search", "--json=-").output);
  assert_string_equal(json_string_value(command_field(result, "search.unit")), "edges");
  assert_mentions(model_of(&files, result), "%");
  assert_string_equal(pw_json_string_at(result, "growth"), "n^2");
  json_decref(result);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_shape_is_found_and_reused),
      cmocka_unit_test(an_exponential_input_stays_within_the_limit_that_would_refuse_it),
      cmocka_unit_test(standard_input_is_searched_natively_too)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

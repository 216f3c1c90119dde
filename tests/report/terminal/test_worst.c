#include "report/document/worst.h"
#include "report/terminal/worst.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

static uint64_t descending[] = {2, 1, 0};
static char *generator[] = {"a[i] > a[i+1] for i in 0..n-2"};

static pw_worst_result found_result(void) {
  return (pw_worst_result){.answer = {.found = true,
                                      .inputs = {3,
                                                 1,
                                                 {{"a", 32, true, .rank = 1, .dimensions = {3},
                                                   .count = 3, descending}}},
                                      .method = "generator",
                                      .growth = {PW_GROWTH_POWER, 2},
                                      .measured = 6100,
                                      .random = 3050,
                                      .predicted = 6100,
                                      .verified_size = 3,
                                      .verified_cost = 6100,
                                      .verified_random = 3050,
                                      .predicates = 1,
                                      .model_text = {generator, 1, 1},
                                      .satisfiability = "sat"},
                           .seconds = {0.1, 0.2, 0.3, 0.4}};
}

typedef struct report {
  pw_text json;
  pw_terminal terminal;
} report;

/* Renders from the saved text, to show that nothing else is needed. */
static report make_report(const pw_worst_result *result, const char *unit) {
  pw_worst_question question = {.call = "sort(int a[n], n)", .cost_unit = unit, .size = 3};
  json_t *document = pw_report_worst(&question, result);
  report made = {0};
  pw_json_write(document, &made.json);
  json_decref(document);
  document = json_loads(made.json.bytes, 0, NULL);
  assert_non_null(document);
  pw_terminal_show_worst(&made.terminal, document);
  json_decref(document);
  return made;
}

static void report_free(report *made) {
  pw_text_free(&made->json);
  pw_terminal_free(&made->terminal);
}

TEST(a_measured_result_shows_every_part) {
  pw_worst_result result = found_result();
  report made = make_report(&result, "instructions");
  assert_string_equal(
      made.terminal.text.bytes,
      "sort(int a[n], n) at n = 3\n\n"
      "Input    a[3] = [2, 1, 0]\n"
      "Cost     6,100 instructions, measured by running this input\n"
      "         2.00 times a random input's 3,050\n"
      "Bound    a lower bound on the worst case: a slower input may exist\n"
      "Growth   n^2\n"
      "Method   generator, 1 symbolic predicate; the prediction is satisfiable\n"
      "           a[i] > a[i+1] for i in 0..n-2\n"
      "Time     explore 0.10 s, model build 0.20 s, prediction 0.30 s, verify 0.40 s\n");
  const char *const fields[] = {"\"schema\": 1,",       "\"command\": \"worst\"",
                                "\"warnings\": []",     "\"a\": [2,1,0]",
                                "\"measured\": 6100,",  "\"predicted\": 6100,",
                                "\"verified_size\": 3", "\"satisfiability\": \"sat\""};
  for (size_t i = 0; i < PW_COUNT(fields); i++) assert_mentions(made.json.bytes, fields[i]);
  report_free(&made);
}

TEST(a_prediction_is_not_passed_off_as_a_measurement) {
  pw_worst_result result = found_result();
  result.answer.measured = result.answer.random = PW_NO_COST;
  result.answer.predicted = 1e30;
  result.answer.verified_size = 2;
  report made = make_report(&result, "calls:swap");
  assert_mentions(made.json.bytes, "\"measured\": null");
  assert_mentions(made.terminal.text.bytes,
                  "1e+30 calls of swap, predicted; this input was not run");
  assert_mentions(made.terminal.text.bytes, "at n = 2, the largest size really run: 6,100");
  report_free(&made);

  result.answer.verified_size = 0;
  made = make_report(&result, "bytes");
  assert_mentions(made.terminal.text.bytes, "no generated input was run");
  report_free(&made);
}

TEST(only_a_proven_result_is_called_the_worst_case) {
  pw_worst_result result = found_result();
  result.answer.proven = true;
  report made = make_report(&result, "instructions");
  assert_mentions(made.terminal.text.bytes, "the worst case: every path of this size");
  assert_null(strstr(made.terminal.text.bytes, "lower bound"));
  report_free(&made);
}

TEST(hot_lines_quote_their_source_safely) {
  scratch files = scratch_open();
  const char *file =
      scratch_write(&files, "caf\xe9.c", "\xef\xbb\xbfint x;\r\n\t y(\"\033c\"); \r\n");
  pw_line_cost lines[] = {
      {{file, 2}, 70, NULL}, {{file, 1}, 20, NULL}, {{file, 99}, 6, NULL}, {{NULL, 0}, 4, NULL}};
  pw_worst_result result = found_result();
  result.answer.hottest = (pw_profile){lines, PW_COUNT(lines), PW_COUNT(lines)};
  result.answer.profile_total = 100;
  report made = make_report(&result, "instructions");
  assert_mentions(made.terminal.text.bytes, "70%  caf\xc3\xa9.c:2");
  assert_mentions(made.terminal.text.bytes, "  y(\"\\x1bc\");\n");
  assert_mentions(made.terminal.text.bytes, "  int x;\n");
  assert_null(strchr(made.terminal.text.bytes, '\033'));
  report_free(&made);
  scratch_close(&files);
}

TEST(no_input_means_no_cost_and_no_method) {
  pw_worst_result result = {.answer.why_not = {"no model fits"}};
  report made = make_report(&result, NULL);
  const char *const fields[] = {"\"why_not\": \"no model fits\"", "\"inputs\": {}",
                                "\"measured\": null", "\"method\": null",
                                "\"growth\": \"unknown\""};
  for (size_t i = 0; i < PW_COUNT(fields); i++) assert_mentions(made.json.bytes, fields[i]);
  assert_mentions(made.terminal.text.bytes, "none found");
  report_free(&made);
}

TEST(real_time_is_shown_at_two_sizes) {
  static const struct {
    pw_timing timing;
    const char *row;
  } cases[] = {
      {{2, {{20000, 20000, 0.104}, {40000, 40000, 0.4}}}, "Takes    20 kB: 0.1 s, 40 kB: 0.4 s\n"},
      {{2, {{900, 900, 2e-7}, {999999, 999999, 123.4}}},
       "900 bytes: under 0.001 ms, 1 MB: 123 s\n"},
      {{2, {{4200, 0, 0.0112}, {8400, 0, 0.0999}}}, "n = 4,200: 11 ms, n = 8,400: 0.1 s\n"},
      {{2, {{5, 64, 0.0005}, {10, 64, 1.26}}}, "n = 5: 0.5 ms, n = 10: 1.3 s\n"},
      {{1, {{1500, 1500, 12.4}}}, "Takes    1.5 kB: 12 s\n"}};
  pw_worst_result result = found_result();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    result.answer.timing = cases[i].timing;
    report made = make_report(&result, "instructions");
    assert_mentions(made.terminal.text.bytes, cases[i].row);
    report_free(&made);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_measured_result_shows_every_part),
      cmocka_unit_test(a_prediction_is_not_passed_off_as_a_measurement),
      cmocka_unit_test(real_time_is_shown_at_two_sizes),
      cmocka_unit_test(only_a_proven_result_is_called_the_worst_case),
      cmocka_unit_test(hot_lines_quote_their_source_safely),
      cmocka_unit_test(no_input_means_no_cost_and_no_method),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

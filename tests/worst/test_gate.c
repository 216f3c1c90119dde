/* --max-growth passes only where growth was judged, and is judged past any bend. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/worst/programs/"
/* The times are ample, so that effort alone decides. */
#define WORST(files, status, file, call, ...)                                                      \
  command_parse(PATHWISE(files, status, "worst", file, "--call", call, "--verify-seconds=20",      \
                         "--json=-", __VA_ARGS__)                                                  \
                    .output)

static const char BENDS[] = PROGRAMS "bends.c";

typedef struct gate {
  const char *call, *size, *limit;
  int status;
  const char *growth; /* or NULL */
  const char *gap;    /* a part of one's text, if the status is 3 */
} gate;

static const char *listed(scratch *files, const json_t *result, const char *key) {
  char *text = json_dumps(command_field(result, key), 0);
  const char *kept = pw_arena_format(&files->arena, "%s", text);
  free(text);
  return kept;
}

static void check_gates(const char *file, const gate *gates, size_t count) {
  scratch files = scratch_open();
  for (const gate *each = gates; each < gates + count; each++) {
    json_t *result = WORST(&files, each->status, file, each->call, "--size", each->size,
                           "--max-growth", each->limit);
    if (each->growth) assert_string_equal(pw_json_string_at(result, "growth"), each->growth);
    if (each->gap) assert_mentions(listed(&files, result, "gaps"), each->gap);
    assert_int_equal(json_is_null(command_field(result, "max_growth.exceeded")), each->status == 3);
    assert_true(json_equal(command_field(result, "cost.predicted"),
                           command_field(result, "cost.measured")));
    if (each->status == 1)
      assert_int_equal(json_array_size(command_field(result, "timing.runs")), 2);
    json_decref(result);
  }
  scratch_close(&files);
}

TEST(growth_is_read_past_a_bend) {
  static const gate gates[] = {
      {"capped(int a[n], n, 150)", "200", "n", 0, "n", NULL},
      {"capped(int a[n], n, 1500)", "40000", "n", 0, "n", NULL},
      {"spill(n, 800)", "1000", "n log n", 1, "n^2", NULL},
      {"dearer(n, 800)", "1000", "n", 0, "n", NULL},
      {"refuse(n)", "900", "n log n", 1, "n^2", NULL},
      {"faint(n)", "10000", "n log n", 1, "n^2", NULL},
      {"grow(n)", "10000", "n", 0, "n", NULL},
      {"late(int a[n], n)", "70000", "n log n", 1, NULL, NULL},
  };
  check_gates(BENDS, gates, PW_COUNT(gates));
}

TEST(what_is_left_out_keeps_a_gate_from_passing) {
  static const gate gates[] = {
      {"cut(int a[n], n)", "500", "n", 3, "n", "call to undefined"},
      {"overrun(int a[n], n)", "1000", "n", 3, "n", "but was set aside"},
      {"first(int a[8], 8)", "500", "n", 3, "1", "no input of this call grows"},
      {"keyed", "500", "n", 3, "n", "is empty at every size"},
      {"first(int a[n], n)", "500", "1", 0, "1", NULL},
      {"find(int a[n], n, int key)", "1000", "log n", 0, "log n", NULL},
  };
  check_gates(BENDS, gates, PW_COUNT(gates));
}

TEST(the_vm_is_trusted_over_the_estimate) {
#ifdef PW_HAS_BEAM
  static const gate gates[] = {
      {"hidden:reverse(int list[n])", "1000", "n", 0, "n", NULL},
      {"hidden:match(string text[n])", "100", "n", 3, NULL, "a verb"},
      {"hidden:digest(string text[n])", "2000", "n", 3, "n", "does not count"},
      {"hidden:index(int list[n])", "1000", "n log n", 3, "n", "grows as n^2"},
  };
  check_gates(PROGRAMS "hidden.erl", gates, PW_COUNT(gates));
#else
  skip();
#endif
}

TEST(without_a_gate_a_gap_is_a_warning) {
  scratch files = scratch_open();
  json_t *result = WORST(&files, 0, BENDS, "cut(int a[n], n)", "--size=500");
  assert_int_equal(json_array_size(command_field(result, "gaps")), 0);
  assert_mentions(listed(&files, result, "warnings"), "call to undefined");
  assert_mentions(listed(&files, result, "bounds"), "lower bounds");
  assert_mentions(listed(&files, result, "bounds"), "growth from n = ");
  json_decref(result);
  scratch_close(&files);
}

TEST(a_report_with_a_gap_does_not_call_the_limit_kept) {
  scratch files = scratch_open();
  const char *report =
      PATHWISE(&files, 3, "worst", BENDS, "--call=cut(int a[n], n)", "--size=500", "--max-growth=n")
          .output;
  assert_mentions(report, "could not be judged");
  assert_null(strstr(report, "kept"));
  scratch_close(&files);
}

TEST(one_method_does_not_pass_a_gate_that_a_baseline_breaks) {
  scratch files = scratch_open();
  json_t *result =
      command_parse(RUN(&files, 3, "env", "PATHWISE_TUNE=worst_search_effort=1e7", PW_BINARY,
                        "worst", BENDS, "--call=scattered(int a[n], n)", "--size=2000",
                        "--method=search", "--max-growth=n", "--verify-seconds=20", "--json=-")
                        .output);
  assert_mentions(listed(&files, result, "gaps"), "not of the --method");
  json_decref(result);
  scratch_close(&files);
}

TEST(an_input_too_large_to_make_leaves_a_smaller_verified_size) {
#ifdef __SANITIZE_ADDRESS__
  skip(); /* freed memory stays resident */
#endif
  scratch files = scratch_open();
  json_t *result = WORST(&files, 3, PW_SOURCE_FOLDER "/examples/c/dijkstra.c",
                         "dijkstra(int w[n][n] in 1..100000, n, 0)", "--size=2000",
                         "--method=generator", "--memory=256");
  assert_mentions(pw_json_string_at(result, "why_not"), "--memory");
  assert_in_range(pw_json_number_at(result, "verified_size"), 50, 1000);
  assert_string_equal(pw_json_string_at(result, "growth"), "n^2");
  assert_true(json_is_integer(command_field(result, "cost.predicted")));
  json_decref(result);
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(growth_is_read_past_a_bend),
      cmocka_unit_test(what_is_left_out_keeps_a_gate_from_passing),
      cmocka_unit_test(the_vm_is_trusted_over_the_estimate),
      cmocka_unit_test(without_a_gate_a_gap_is_a_warning),
      cmocka_unit_test(a_report_with_a_gap_does_not_call_the_limit_kept),
      cmocka_unit_test(one_method_does_not_pass_a_gate_that_a_baseline_breaks),
      cmocka_unit_test(an_input_too_large_to_make_leaves_a_smaller_verified_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A result does not depend on the clock's speed. This program replaces the clock with one that
 * moves only when it is read, so nothing here is timed. */
#include "report/document/worst.h"
#include "support/test.h"

#include "base/tunables.h"
#include "support/lang/c_target.h"

#include <stdatomic.h>
#include <time.h>

static atomic_long now, tick; /* in seconds */

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *reading) {
  (void)clock;
  *reading = (struct timespec){.tv_sec = atomic_fetch_add(&now, atomic_load(&tick))};
  return 0;
}

/* No clock gets this far. */
static const double AMPLE_SECONDS = 1e12;

static const char PROGRAM[] =
    "void insert(int *a, int n) {\n"
    "  for (int i = 1; i < n; i++)\n"
    "    for (int j = i; j && a[j - 1] > a[j]; j--) { int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; "
    "}\n"
    "}\n"
    "void quick(int *a, int n) {\n"
    "  if (n < 2) return;\n"
    "  int pivot = a[n / 2], low = 0, t;\n"
    "  a[n / 2] = a[n - 1];\n"
    "  for (int i = 0; i < n - 1; i++)\n"
    "    if (a[i] < pivot || (a[i] == pivot && i % 2)) t = a[i], a[i] = a[low], a[low++] = t;\n"
    "  a[n - 1] = a[low], a[low] = pivot;\n"
    "  quick(a, low), quick(a + low + 1, n - low - 1);\n"
    "}\n"
    "int tags(const char *s) {\n"
    "  int found = 0;\n"
    "  for (; *s; s++)\n"
    "    if (s[0] == '<' && s[1] == '!')\n"
    "      for (const char *end = s; *end && *end != '>'; end++) found++;\n"
    "  return found;\n"
    "}\n";

/* The result and its notes, without the times that it reports. */
static json_t *analyse(c_target *program, long seconds_per_reading, unsigned jobs, double seconds) {
  tick = seconds_per_reading;
  pw_ledger ledger = {0};
  pw_worst_options options = {.size = 600,
                              .jobs = jobs,
                              .top = 1,
                              .max_growth = {PW_GROWTH_POWER, 1},
                              .verify_seconds = AMPLE_SECONDS,
                              .timeout = 60,
                              .budget = pw_budget_start(seconds, 0),
                              .ledger = &ledger};
  pw_worst_result result;
  assert_true(pw_worst_run(program->target, &options, &result, &program->error));
  tick = 0;
  /* Z3 is the one part whose queries have a limit in seconds. */
  assert_int_equal(result.solver.answered[PW_LAYER_Z3], 0);
  json_t *document = pw_report_worst(&(pw_worst_question){.size = options.size}, &result);
  json_object_del(document, "seconds");
  json_object_del(document, "timing");
  const json_t *loops = json_object_get(document, "findings");
  for (size_t i = 0; i < json_array_size(loops); i++)
    json_object_del(json_array_get(loops, i), "timing");
  json_object_set_new(document, "is_late", json_boolean(pw_ledger_has_gap(&ledger, PW_GAP_TIME)));
  for (size_t i = 0; i < pw_ledger_count(&ledger); i++)
    json_object_set_new(document, pw_ledger_at(&ledger, i).text, json_true());
  pw_worst_free(&result);
  pw_ledger_free(&ledger);
  return document;
}

/* Gives the result, which a stopped clock and a racing one must agree on. */
static json_t *analyse_at_both_speeds(const char *call) {
  c_target *program = c_target_new(PROGRAM);
  c_target_open(program, call);
  json_t *stopped = analyse(program, 0, 1, AMPLE_SECONDS);
  json_t *racing = analyse(program, 1, 3, AMPLE_SECONDS);
  char *first = json_dumps(stopped, JSON_SORT_KEYS), *second = json_dumps(racing, JSON_SORT_KEYS);
  assert_string_equal(first, second);
  assert_true(json_is_false(json_object_get(racing, "is_late")));
  free(first), free(second);
  json_decref(stopped);
  c_target_free(program);
  return racing;
}

TEST(each_method_wins_alike_at_any_speed) {
  static const char *const cases[][2] = {{"insert(int a[n], n)", "generator"},
                                         {"quick(int a[n], n)", "policy"},
                                         {"tags(string s[n])", NULL}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    json_t *result = analyse_at_both_speeds(cases[i][0]);
    assert_string_equal(json_string_value(json_object_get(result, "growth")), "n^2");
    if (cases[i][1])
      assert_string_equal(json_string_value(json_object_get(result, "method")), cases[i][1]);
    json_decref(result);
  }
}

TEST(limits_on_effort_fall_alike_at_any_speed) {
  pw_error error;
  assert_true(pw_tunables_set("worst_sweep_effort=1e6,worst_learn_effort=2e7,worst_race_making=4e6,"
                              "worst_short_try=1e7",
                              &error));
  json_t *result = analyse_at_both_speeds("quick(int a[n], n)");
  pw_tunables_reset();
  assert_non_null(json_object_get(
      result, "learning policies ended at its limit on effort, which grows with --timeout"));
  json_decref(result);
}

TEST(what_the_clock_cuts_short_is_a_gap) {
  c_target *program = c_target_new(PROGRAM);
  c_target_open(program, "quick(int a[n], n)");
  json_t *result = analyse(program, 1, 1, 1000);
  assert_true(json_is_true(json_object_get(result, "is_late")));
  assert_non_null(json_object_get(result, "learning policies was cut short; raise --timeout"));
  json_decref(result);
  c_target_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_method_wins_alike_at_any_speed),
      cmocka_unit_test(limits_on_effort_fall_alike_at_any_speed),
      cmocka_unit_test(what_the_clock_cuts_short_is_a_gap),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

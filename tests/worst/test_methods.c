/* What each method learns from small programs. */
#include "support/command.h"
#include "support/test.h"

#define PROGRAMS PW_SOURCE_FOLDER "/tests/worst/programs/"
#define EXAMPLES PW_SOURCE_FOLDER "/examples/c/"
#define WORST(files, status, file, call, ...)                                                      \
  command_parse(                                                                                   \
      PATHWISE(files, status, "worst", file, "--call", call, "--json", "-", __VA_ARGS__).output)

static const char *const edges = PROGRAMS "edges.c";
static const char *const scanner = PROGRAMS "scanner.c";
static const char *const insertion_sort = EXAMPLES "insertion_sort.c";

static const char *string_at(const json_t *result, const char *path) {
  return json_string_value(command_field(result, path));
}

static json_int_t number_at(const json_t *result, const char *path) {
  return json_integer_value(command_field(result, path));
}

static const char *lines_at(scratch *files, const json_t *result, const char *path) {
  const json_t *lines = command_field(result, path);
  const char *joined = "";
  for (size_t i = 0; i < json_array_size(lines); i++)
    joined = pw_arena_format(&files->arena, "%s%s%s", joined, i ? "; " : "",
                             json_string_value(json_array_get(lines, i)));
  return joined;
}

TEST(generators_say_what_a_person_would) {
  static const struct {
    const char *file, *call, *growth, *model;
  } cases[] = {
      {PROGRAMS "distinct.c", "unique(int a[n], n)", "n^2", "a[i] < a[i+1] for i in 0..n-2"},
      {PROGRAMS "gnome_double.c", "gnome(double a[n], n)", "n^2", "a[i] > a[i+1] for i in 0..n-2"},
      {PROGRAMS "heap_insert.c", "fill(int keys[n], n)", "n log n",
       "keys[i] > keys[i+1] for i in 0..n-2"},
      {PROGRAMS "intersect.c", "common(int a[n], int b[n], n)", "n^2",
       "a[i] == 0 for i in 0..n-1; b[i] == 1 for i in 0..n-1"},
      {PROGRAMS "lomuto.c", "quick(int a[n], 0, n - 1)", "n^2", "a[i] <= a[i+1] for i in 0..n-2"},
      {PROGRAMS "naive_search.c", "contains(string hay[2*n], string needle[n])", "n^2",
       " != needle[n-1]"},
      {PROGRAMS "palindrome.c", "palindrome(string s[n])", "n",
       "s[i] == s[n-i-1] for i in 0..(n-3)/2; where n % 2 == 1"},
      {PROGRAMS "words.c", "words(string s[n])", "n", "s[2*i] != ' ' for i in 0..(n-1)/2"},
      {PROGRAMS "edges.c", "count_to(int limit in 0..n)", "n", "limit > n-1"},
      {EXAMPLES "dijkstra.c", "dijkstra(int w[n][n] in 1..100000, n, 0)", "n^2",
       "$w[i][j] = $w[i+1][i] + w[i][j] for i in 2..n-2, j in 1..i-1"},
  };
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    json_t *result =
        WORST(&files, 0, cases[i].file, cases[i].call, "--size", "201", "--method", "generator");
    assert_mentions(lines_at(&files, result, "model.text"), cases[i].model);
    assert_string_equal(string_at(result, "growth"), cases[i].growth);
    assert_int_equal(number_at(result, "cost.measured"), number_at(result, "cost.predicted"));
    json_decref(result);
  }
  scratch_close(&files);
}

TEST(an_unsatisfiable_prediction_has_no_fallback_unless_the_method_is_auto) {
  scratch files = scratch_open();
  const char *call = "insertion_sort(int a[n] in 0..99, n)";
  json_t *result = WORST(&files, 3, insertion_sort, call, "--size", "500", "--method", "generator");
  assert_string_equal(string_at(result, "model.satisfiability"), "unsat");
  json_decref(result);
  result = WORST(&files, 0, insertion_sort, call, "--size", "500");
  assert_string_equal(string_at(result, "growth"), "n^2");
  assert_true(number_at(result, "cost.measured") > 2 * number_at(result, "cost.random"));
  json_decref(result);
  scratch_close(&files);
}

TEST(growth_comes_from_real_runs_where_the_interpreter_takes_another_path) {
  scratch files = scratch_open();
  json_t *result = WORST(&files, 3, PROGRAMS "aligned.c", "sum(int a[n], n)", "--size", "1000",
                         "--max-growth", "n");
  assert_string_equal(string_at(result, "growth"), "n");
  assert_mentions(lines_at(&files, result, "warnings"), "real runs alone");
  json_decref(result);
  scratch_close(&files);
}

TEST(every_method_agrees_with_exhaustion_at_a_small_size) {
  static const char *const methods[] = {"exhaustive", "generator", "policy"};
  scratch files = scratch_open();
  json_int_t most = 0;
  for (size_t i = 0; i < PW_COUNT(methods); i++) {
    json_t *result = WORST(&files, 0, insertion_sort, "insertion_sort(int a[n], n)", "--size", "5",
                           "--method", methods[i]);
    assert_string_equal(string_at(result, "method"), methods[i]);
    assert_int_equal(json_is_true(command_field(result, "proven")), i == 0);
    if (i == 0) most = number_at(result, "cost.measured");
    assert_int_equal(number_at(result, "cost.measured"), most);
    json_decref(result);
  }
  scratch_close(&files);
}

TEST(an_input_that_crashes_is_left_out_with_a_warning) {
  scratch files = scratch_open();
  json_t *result = WORST(&files, 0, edges, "tally(int a[n], n)", "--size", "100");
  assert_mentions(lines_at(&files, result, "model.text"), "a[i] != 7 for i in 0..n-1");
  assert_mentions(lines_at(&files, result, "warnings"),
                  "edges.c:15: the program fails: out-of-bounds");
  json_decref(result);
  scratch_close(&files);
}

TEST(exponential_cost_is_verified_at_a_smaller_size) {
  scratch files = scratch_open();
  json_t *result =
      WORST(&files, 0, edges, "fibonacci(n)", "--size", "80", "--verify-seconds", "0.2");
  assert_string_equal(string_at(result, "growth"), "exponential");
  assert_in_range(number_at(result, "verified_size"), 20, 45);
  assert_true(json_is_null(command_field(result, "cost.measured")));
  json_decref(result);
  scratch_close(&files);
}

TEST(a_loop_that_an_input_bounds_is_pointed_out) {
  scratch files = scratch_open();
  json_t *result = WORST(&files, 0, edges, "count_to(int limit)", "--size", "100");
  assert_mentions(lines_at(&files, result, "warnings"), "give it a range");
  json_decref(result);
  scratch_close(&files);
}

TEST(bytes_are_a_cost) {
  scratch files = scratch_open();
  json_t *result =
      WORST(&files, 0, edges, "allocate(char s[n], n)", "--size", "1000", "--cost", "bytes");
  assert_int_equal(number_at(result, "cost.measured"), 10 * 999 * 1000 / 2 + 1000);
  assert_string_equal(string_at(result, "growth"), "n^2");
  json_decref(result);
  scratch_close(&files);
}

TEST(the_search_spells_out_a_long_token_and_tells_hot_loops_apart) {
  scratch files = scratch_open();
  json_t *result = WORST(&files, 0, scanner, "scan(string s[n])", "--size", "3000", "--method",
                         "search", "--top", "2");
  const json_t *other = json_array_get(command_field(result, "others"), 0);
  assert_mentions(lines_at(&files, result, "model.text"), "s = \" \" * 299");
  assert_mentions(lines_at(&files, other, "model.text"), "<![CDATA[");
  assert_string_equal(string_at(result, "growth"), "n^2");
  assert_string_equal(string_at(other, "growth"), "n^2");
  json_decref(result);
  scratch_close(&files);
}

TEST(a_corpus_supplies_what_the_solver_cannot) {
  scratch files = scratch_open();
  scratch_write(&files, "sample.txt", "nothing\r\nsecret\r\n");
  json_t *result = WORST(&files, 0, scanner, "keyword(char s[n], n)", "--size", "3000", "--method",
                         "search", "--corpus", ".", "--timeout", "6");
  assert_string_equal(string_at(result, "growth"), "n^2");
  json_decref(result);
  scratch_close(&files);
}

TEST(the_gate_fails_with_an_input_that_can_be_measured_again) {
  scratch files = scratch_open();
  json_t *found = WORST(&files, 1, scanner, "scan(string s[n])", "--size", "2000", "--max-growth",
                        "O(n log n)", "--out", "slow");
  assert_true(json_is_true(command_field(found, "max_growth.exceeded")));
  json_t *again = WORST(&files, 0, scanner, "scan(string s[n])", "--input", "slow/s.bin");
  assert_string_equal(string_at(again, "method"), "input");
  assert_int_equal(number_at(again, "size"), 2000);
  assert_int_equal(number_at(again, "cost.measured"), number_at(found, "cost.measured"));
  json_t *fixed =
      WORST(&files, 0, scanner, "scan_once(string s[n])", "--input", "slow", "--max-growth", "n");
  assert_true(json_is_false(command_field(fixed, "max_growth.exceeded")));
  assert_mentions(PATHWISE(&files, 2, "worst", scanner, "--call", "scan(string s[n])", "--input",
                           "slow", "--size", "7")
                      .errors,
                  "2000 bytes");
  assert_mentions(
      PATHWISE(&files, 2, "worst", scanner, "--size", "7", "--max-growth", "fast").errors,
      "--max-growth takes");
  json_decref(found), json_decref(again), json_decref(fixed);
  scratch_close(&files);
}

TEST(a_saved_pattern_is_reused) {
  scratch files = scratch_open();
  PATHWISE(&files, 0, "worst", scanner, "--call", "scan(string s[n])", "--size", "500", "--method",
           "search", "--json", "saved.json");
  json_t *result =
      WORST(&files, 0, scanner, "scan(string s[n])", "--size", "4000", "--from", "saved.json");
  assert_mentions(lines_at(&files, result, "model.text"), "s = \" \" * 399");
  assert_int_equal(json_array_size(command_field(result, "samples")), 0);
  json_decref(result);
  scratch_close(&files);
}

TEST(keys_collide_under_probing_and_as_words) {
  static const char *const cases[][2] = {
      {PROGRAMS "open_addressing.c", "fill(unsigned keys[n], n)"},
      {PROGRAMS "word_table.c", "intern(unsigned char words[n][4], n)"}};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    json_t *result = WORST(&files, 0, cases[i][0], cases[i][1], "--size", "300", "--method",
                           "policy", "--timeout", "6");
    assert_string_equal(string_at(result, "growth"), "n^2");
    assert_true(number_at(result, "cost.measured") > 20 * number_at(result, "cost.random"));
    json_decref(result);
  }
  scratch_close(&files);
}

/* Each way is left to itself: a learned policy, the adversary, and the sieve for a hash. */
TEST(keys_may_be_computed) {
  static const char program[] = PROGRAMS "keys.c";
  static const struct {
    const char *call, *tuning, *winner;
  } cases[] = {
      {"packed(int a[n], n)", "worst_learn_effort=1e7,worst_learn_named_effort=1e7", "policy"},
      {"packed(int a[n], n)", "worst_learn_named_effort=0,worst_adversary_size=2", "adversary"},
      {"rows(unsigned char a[n][4], n)", "worst_learn_named_effort=0,worst_adversary_size=2",
       "adversary"},
      {"mixed(unsigned long a[n], n)",
       "worst_learn_named_effort=0,worst_key_guesses=0,worst_key_z3_attempts=0", "policy"}};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    const char *tuning =
        pw_arena_format(&files.arena, "PATHWISE_TUNE=worst_race_growth_size=1,%s", cases[i].tuning);
    json_t *result = command_parse(RUN(&files, 0, "env", tuning, PW_BINARY, "worst", program,
                                       "--call", cases[i].call, "--size=300", "--method=policy",
                                       "--timeout=600", "--json=-")
                                       .output);
    assert_string_equal(string_at(result, "learned.0.kind"), cases[i].winner);
    assert_string_equal(string_at(result, "growth"), "n^2");
    assert_true(number_at(result, "cost.measured") > 10 * number_at(result, "cost.random"));
    json_decref(result);
  }
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(generators_say_what_a_person_would),
      cmocka_unit_test(keys_may_be_computed),
      cmocka_unit_test(an_unsatisfiable_prediction_has_no_fallback_unless_the_method_is_auto),
      cmocka_unit_test(growth_comes_from_real_runs_where_the_interpreter_takes_another_path),
      cmocka_unit_test(every_method_agrees_with_exhaustion_at_a_small_size),
      cmocka_unit_test(an_input_that_crashes_is_left_out_with_a_warning),
      cmocka_unit_test(exponential_cost_is_verified_at_a_smaller_size),
      cmocka_unit_test(a_loop_that_an_input_bounds_is_pointed_out),
      cmocka_unit_test(bytes_are_a_cost),
      cmocka_unit_test(the_search_spells_out_a_long_token_and_tells_hot_loops_apart),
      cmocka_unit_test(a_corpus_supplies_what_the_solver_cannot),
      cmocka_unit_test(the_gate_fails_with_an_input_that_can_be_measured_again),
      cmocka_unit_test(a_saved_pattern_is_reused),
      cmocka_unit_test(keys_collide_under_probing_and_as_words),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

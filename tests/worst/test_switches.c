/* Heuristics decide how soon and by which method a slow input is found. Where several methods can
 * find one, switching some off changes no verdict. */
#include "support/command.h"
#include "support/test.h"

#define PROGRAMS PW_SOURCE_FOLDER "/tests/worst/programs/"

/* Those of generators, of policies, and of the search and the race. */
static const char *const SWITCHED_OFF[] = {
    "PATHWISE_TUNE=worst_sweep_size=0,worst_sampled_constant=0,worst_reduce=0,"
    "worst_narrow_constants=0,worst_narrow_small=0,worst_narrow_ordered=0,worst_name_values=0,"
    "worst_longest_period=1,worst_nest_reach=0,worst_guided_fallback_size=0,"
    "affine_narrowing=0,worst_key_sieve_tries=0",
    "PATHWISE_TUNE=worst_use_policy=0,worst_guided_size=0,worst_collision_size=0,"
    "worst_use_adversary=0,worst_timing=0,"
    "worst_history_steps=0,worst_backtracking_size=0,worst_learn_restarts=0,"
    "worst_search_text=0,worst_search_numbers=0",
    "PATHWISE_TUNE=worst_use_generator=0,worst_clue_steps=0,worst_uses_runners=0,worst_overtime=0,"
    "worst_polish_effort=0,worst_probe_share=0,worst_further_work=0,worst_"
    "brevity=0,"
    "worst_shorter_share=0,worst_unspoiled_share=0,worst_quiet_effort=0,worst_recent_parents=0,"
    "worst_proxy_size=0,worst_retire_score=0,worst_long_making_discount=1,"
    "worst_close_score=2,worst_bend_doublings=0,worst_bend_close_divisor=0",
};

TEST(no_switch_changes_a_verdict) {
  static const struct {
    const char *file, *call;
    int status;
    const char *growth;
  } cases[] = {
      {PROGRAMS "distinct.c", "unique(int a[n], n)", 1, "n^2"},
      {PROGRAMS "words.c", "words(string s[n])", 0, "n"},
  };
  scratch files = scratch_open();
  for (size_t off = 0; off < PW_COUNT(SWITCHED_OFF); off++)
    for (size_t i = 0; i < PW_COUNT(cases); i++) {
      json_t *result = command_parse(RUN(&files, cases[i].status, "env", SWITCHED_OFF[off],
                                         PW_BINARY, "worst", cases[i].file, "--call", cases[i].call,
                                         "--size=100", "--max-growth=n log n", "--json=-")
                                         .output);
      assert_string_equal(pw_json_string_at(result, "growth"), cases[i].growth);
      assert_true(json_is_true(command_field(result, "confirmed")));
      if (cases[i].status)
        assert_true(json_is_true(command_field(result, "max_growth.finding.confirmed")));
      json_decref(result);
    }
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(no_switch_changes_a_verdict)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

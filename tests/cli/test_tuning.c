/* PATHWISE_TUNE, the hidden override of the tunables. */
#include "support/command.h"
#include "support/test.h"

#ifdef PW_HAS_PHP
#define TUNED(settings, status, ...) RUN(*state, status, "env", settings, PW_BINARY, __VA_ARGS__)
#define ON "PATHWISE_TUNE="
#define OFF "PATHWISE_TUNE=variants_defer_exits=0,variants_most_nodes=2"

static int open_files(void **state) {
  scratch_setup(state);
  scratch_write(*state, "a.php", "<?php if (!$_GET['a']) die('<b>'); echo '<p>', $_GET['a'];\n");
  scratch_write(*state, "b.php", "<?php echo '<hr>';\n");
  return 0;
}

TEST(tuning_the_variants_changes_no_finding_and_is_recorded) {
#define CHECK "output", "a.php", "--check=xss", "--variants", "--json=-"
  json_t *on = command_parse(TUNED(ON, 1, CHECK).output);
  json_t *off = command_parse(TUNED(OFF, 1, CHECK).output);
  const char *const same[] = {"findings", "coverage", "gaps"};
  for (size_t i = 0; i < PW_COUNT(same); i++)
    assert_true(json_equal(command_field(on, same[i]), command_field(off, same[i])));
  assert_false(json_equal(command_field(on, "variants"), command_field(off, "variants")));
  assert_int_equal(json_array_size(command_field(on, "warnings")), 0);
  assert_mentions(json_string_value(command_field(off, "warnings.0")), "variants_defer_exits=0");
  json_decref(on);
  json_decref(off);
}

TEST(shards_that_were_tuned_differently_do_not_merge) {
  TUNED(ON, 0, "output", ".", "--shard=1/2", "--json=1.json");
  TUNED(OFF, 0, "output", ".", "--shard=2/2", "--json=2.json");
  assert_mentions(PATHWISE(*state, 2, "report", "1.json", "2.json").errors,
                  "differ in PATHWISE_TUNE");
}
#endif

TEST(an_unknown_tunable_is_refused) {
  assert_mentions(RUN(*state, 2, "env", "PATHWISE_TUNE=nothing=1", PW_BINARY, "--version").errors,
                  "unknown tunable 'nothing'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
#ifdef PW_HAS_PHP
      cmocka_unit_test_setup_teardown(tuning_the_variants_changes_no_finding_and_is_recorded,
                                      open_files, scratch_teardown),
      cmocka_unit_test_setup_teardown(shards_that_were_tuned_differently_do_not_merge, open_files,
                                      scratch_teardown),
#endif
      cmocka_unit_test_setup_teardown(an_unknown_tunable_is_refused, scratch_setup,
                                      scratch_teardown)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

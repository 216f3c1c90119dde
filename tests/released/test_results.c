/* Results that earlier releases stored still open, whole. Each folder of programs/ holds what one
 * release wrote and the sources that it read, and never changes. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

static int copy_release(void **state) {
  scratch_setup(state);
  RUN(*state, 0, "cp", "-R", PW_SOURCE_FOLDER "/tests/released/programs/0.1.0/.", ".");
  return 0;
}

static const char *stored(scratch *files, const char *name) {
  return pw_arena_format(&files->arena, "results/%s.json", name);
}

/* Warnings may have been added to, since they also list the gaps. */
static void assert_kept(json_t *old, const json_t *now, const char *name) {
  const char *key;
  json_t *value;
  json_object_foreach(old, key, value) {
    if (strcmp(key, "warnings") != 0 && !json_equal(value, json_object_get(now, key)))
      fail_msg("%s: `%s` has changed", name, key);
  }
  const json_t *warnings = json_object_get(old, "warnings");
  for (size_t i = 0; i < json_array_size(warnings); i++)
    assert_true(json_equal(json_array_get(warnings, i),
                           json_array_get(json_object_get(now, "warnings"), i)));
}

TEST(each_result_is_reported_whole_with_its_status) {
  static const struct {
    const char *name;
    int status;
    const char *shown;
  } results[] = {{"worst-c", 0, "n^2"},
                 {"worst-beam", 0, "n^2"},
                 {"worst-exceeded", 1, "n^2"},
                 {"bugs-c", 1, "done = 0, total = 0"},
                 {"bugs-beam", 1, "Checkout.total("},
                 {"bugs-erlang", 1, "frame:"},
                 {"bugs-clean", 0, "every feasible path was run"},
                 {"bugs-depth", 0, "complete up to 3 decisions"},
                 {"bugs-time", 3, "cut short (time)"},
                 {"bugs-unsupported", 3, "cut short (unsupported)"},
                 {"bugs-shard-1", 3, "shards are missing"},
                 {"output-checks", 1, "xss"}};
  for (size_t i = 0; i < PW_COUNT(results); i++) {
    const char *path = stored(*state, results[i].name);
    printed said = PATHWISE(*state, results[i].status, "report", path, "--json=now.json",
                            "--html=page.html", "--sarif=log.sarif");
    assert_mentions(said.output, results[i].shown);
    json_t *old = command_parse(scratch_read(*state, path, NULL));
    json_t *now = command_parse(scratch_read(*state, "now.json", NULL));
    assert_kept(old, now, path);
    assert_int_equal(json_array_size(command_field(now, "gaps")) != 0, results[i].status == 3);
    json_decref(old);
    json_decref(now);
  }
}

TEST(shards_merge) {
  scratch *files = *state;
  PATHWISE(files, 0, "report", stored(files, "output-shard-1"), stored(files, "output-shard-2"));
  PATHWISE(files, 3, "report", stored(files, "bugs-shard-1"), "--json=part.json");
  printed said = PATHWISE(files, 1, "report", "part.json", stored(files, "bugs-shard-2"));
  assert_mentions(said.output, "2 failures");
  assert_null(strstr(said.output, "shards are missing"));
}

TEST(what_was_learned_serves_a_new_size) {
  scratch *files = *state;
  assert_mentions(PATHWISE(files, 0, "worst", "examples/c/insertion_sort.c", "--from",
                           stored(files, "worst-c"), "--size=200")
                      .output,
                  "a[200] = [199, 198");
  assert_mentions(PATHWISE(files, 0, "worst", "examples/elixir/insertion.ex", "--from",
                           stored(files, "worst-beam"), "--size=200")
                      .output,
                  "n^2");
}

TEST(baselines_cover_their_findings) {
  scratch *files = *state;
  const printed runs[] = {
      PATHWISE(files, 0, "bugs", "examples/bugs/percent.c", "--call=percent(int done, int total)",
               "--baseline", stored(files, "bugs-c")),
      PATHWISE(files, 0, "bugs", "examples/elixir/checkout.ex", "--module=Checkout", "--depth=8",
               "--baseline", stored(files, "bugs-beam")),
      PATHWISE(files, 0, "output", "examples/php/profile.php", "--check=all", "--baseline",
               stored(files, "output-checks"))};
  for (size_t i = 0; i < PW_COUNT(runs); i++) assert_mentions(runs[i].output, "in the baseline");
}

#define WITH_RELEASE(test) cmocka_unit_test_setup_teardown(test, copy_release, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_RELEASE(each_result_is_reported_whole_with_its_status),
      WITH_RELEASE(shards_merge),
      WITH_RELEASE(what_was_learned_serves_a_new_size),
      WITH_RELEASE(baselines_cover_their_findings),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

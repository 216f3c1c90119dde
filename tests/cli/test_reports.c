/* The renderings of a result, saved results, and shards. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/cli/programs"
#define RECORD "bugs", "record.c", "--call", "record(unsigned char field[13], 13)", "--no-confirm"
#define SORT "worst", "insertion_sort.c", "--call", "insertion_sort(int a[n], n)", "--size", "40"

static const char SCHEMA[] = PW_SOURCE_FOLDER "/docs/result.schema.json";

/* A folder with the programs, and each command's result as COMMAND.json, .html and .sarif. */
static int analyse_all(void **state) {
  scratch *files = *state = pw_memory_new(1, sizeof *files);
  *files = scratch_open();
  RUN(files, 0, "cp", "-R", (PROGRAMS "/record.c"), (PROGRAMS "/site"),
      (PW_SOURCE_FOLDER "/examples/c/insertion_sort.c"), (PW_SOURCE_FOLDER "/tests/cli/browser/."),
      ".");
  PATHWISE(files, 1, SORT, "--max-growth=n", "--json=worst.json", "--html=worst.html",
           "--sarif=worst.sarif");
  PATHWISE(files, 1, RECORD, "--json=bugs.json", "--html=bugs.html", "--sarif=bugs.sarif");
  PATHWISE(files, 1, "output", "site", "--check=all", "--json=output.json", "--html=output.html",
           "--sarif=output.sarif");
  PATHWISE(files, 0, "output", "site", "--templates=*.tpl", "--html=templates.html");
  return 0;
}

static int clean_up(void **state) {
  scratch_close(*state);
  free(*state);
  return 0;
}

static json_t *load(scratch *files, const char *name) {
  return command_parse(scratch_read(files, name, NULL));
}

static const char *string_at(const json_t *document, const char *path) {
  return json_string_value(command_field(document, path));
}

static void assert_same(const json_t *left, const json_t *right, const char *path) {
  if (!json_equal(command_field(left, path), command_field(right, path)))
    fail_msg("the results differ in %s", path);
}

TEST(a_saved_result_renders_as_the_run_did) {
  static const char *const commands[] = {"worst", "bugs", "output"};
  static const char *const formats[] = {"json", "html", "sarif"};
  scratch *files = *state;
  for (size_t i = 0; i < PW_COUNT(commands); i++) {
    const char *saved = pw_arena_format(&files->arena, "%s.json", commands[i]);
    printed shown = PATHWISE(files, 1, "report", saved, "--json=again.json", "--html=again.html",
                             "--sarif=again.sarif");
    assert_true(strlen(shown.output) > 0);
    for (size_t j = 0; j < PW_COUNT(formats); j++)
      RUN(files, 0, "cmp", pw_arena_format(&files->arena, "again.%s", formats[j]),
          pw_arena_format(&files->arena, "%s.%s", commands[i], formats[j]));
  }
}

TEST(results_fit_the_schema) {
  scratch *files = *state;
  RUN(files, 0, "validate-json", "worst.json", SCHEMA);
  RUN(files, 0, "validate-json", "bugs.json", SCHEMA);
  RUN(files, 0, "validate-json", "output.json", SCHEMA);
  json_t *damaged = load(files, "bugs.json");
  pw_json_set(command_field(damaged, "findings.0"), "line", json_string("5"));
  assert_int_equal(json_dump_file(damaged, scratch_path(files, "damaged.json"), 0), 0);
  assert_mentions(RUN(files, 23, "validate-json", "damaged.json", SCHEMA).output,
                  "findings[0].line");
  json_decref(damaged);
}

#define FIRST "runs.0.results.0."
#define PLACE "locations.0.physicalLocation."
#define FLOW "codeFlows.0.threadFlows.0.locations."

TEST(sarif_has_each_kind_with_its_place_and_flow) {
  json_t *log = load(*state, "bugs.sarif");
  assert_string_equal(string_at(log, FIRST "ruleId"), "division-by-zero");
  assert_string_equal(string_at(log, "runs.0.tool.driver.rules.1.id"), "out-of-bounds");
  assert_int_equal(json_integer_value(command_field(log, FIRST PLACE "region.startLine")), 5);
  assert_string_equal(string_at(log, FIRST FLOW "0.location.message.text"), "record");
  assert_string_equal(string_at(log, FIRST FLOW "1.location.message.text"), "share");
  assert_mentions(string_at(log, FIRST "message.text"), "Not confirmed");
  json_decref(log);
  log = load(*state, "worst.sarif");
  assert_string_equal(string_at(log, FIRST "ruleId"), "max-growth");
  assert_mentions(string_at(log, FIRST "message.text"), "n^2");
  json_decref(log);
  log = load(*state, "output.sarif");
  assert_string_equal(string_at(log, "runs.0.results.1.ruleId"), "xss");
  assert_mentions(string_at(log, "runs.0.results.1." FLOW "0.location.message.text"), "$_GET");
  assert_string_equal(string_at(log, FIRST PLACE "artifactLocation.uri"), "site/index.php");
  json_decref(log);
}

static json_t *sarif_of(scratch *files, const char *source) {
  const char *path = scratch_write(files, "my #1.c", source);
  return command_parse(
      PATHWISE(files, 1, "bugs", path, "--call=f(int x)", "--no-confirm", "--sarif=-").output);
}

TEST(fingerprints_outlive_edits_and_tell_equal_lines_apart) {
  json_t *before = sarif_of(*state, "int f(int x) {\nx = 99 / x;\nx = 99 / x;\nreturn x; }");
  json_t *after = sarif_of(*state, "\n\nint f(int x) {\n  x=99/x;\n\n  x=99/x;\n  return x; }");
  assert_string_equal(string_at(after, FIRST PLACE "artifactLocation.uri"), "my%20%231.c");
  assert_same(before, after, FIRST "partialFingerprints");
  assert_same(before, after, "runs.0.results.1.partialFingerprints");
  assert_false(json_equal(command_field(after, FIRST "partialFingerprints"),
                          command_field(after, "runs.0.results.1.partialFingerprints")));
  json_decref(before);
  json_decref(after);
}

#define IN_THREE(files, status, ...)                                                               \
  RUN(files, status, "env", "HOME=.", "parallel", "-q", PW_BINARY, __VA_ARGS__, "--shard={}/3",    \
      "--json={}.json", ":::", "1", "2", "3")

/* Merges in two steps and out of order. The paths are NULL-terminated. */
static void assert_merges_to(scratch *files, const char *name, const char *const *paths) {
  assert_mentions(PATHWISE(files, 1, "report", "3.json", "2.json", "--json=some.json").output,
                  "only 2,3/3");
  PATHWISE(files, 1, "report", "some.json", "1.json", "--json=merged.json");
  RUN(files, 0, "validate-json", "merged.json", SCHEMA);
  json_t *whole = load(files, name), *merged = load(files, "merged.json");
  for (; *paths; paths++) assert_same(whole, merged, *paths);
  assert_same(whole, merged, "shard");
  assert_same(whole, merged, "complete");
  assert_int_equal(json_array_size(command_field(whole, "findings")),
                   json_array_size(command_field(merged, "findings")));
  json_decref(whole);
  json_decref(merged);
}

TEST(shards_of_a_c_search_merge_to_the_whole) {
  /* Its status is the number of jobs that did not exit with 0. */
  IN_THREE(*state, 3, RECORD);
  json_t *part = load(*state, "1.json");
  assert_in_range(json_integer_value(command_field(part, "paths")), 2000, 3500);
  json_decref(part);
  assert_merges_to(*state, "bugs.json",
                   (const char *const[]){"paths", "coverage", "entries", "findings.0.line",
                                         "findings.0.paths", "findings.1.paths", NULL});
}

TEST(shards_of_another_search_are_refused) {
  scratch *files = *state;
  scratch_write(files, "limit.h", "#define LIMIT 3\n");
  scratch_write(files, "limited.c", "#include \"limit.h\"\nint f(int x) { return x > LIMIT; }");
  PATHWISE(files, 0, "bugs", "limited.c", "--call=f(int x)", "--shard=1/2", "--json=a.json");
  PATHWISE(files, 0, "bugs", "limited.c", "--call=f(int x)", "--shard=2/2", "--json=b.json", "-DX");
  assert_mentions(PATHWISE(files, 2, "report", "a.json", "b.json").errors, "-D");
  scratch_write(files, "limit.h", "#define LIMIT 4\n");
  PATHWISE(files, 0, "bugs", "limited.c", "--call=f(int x)", "--shard=2/2", "--json=b.json");
  assert_mentions(PATHWISE(files, 2, "report", "a.json", "b.json").errors, "contents of limited.c");
}

TEST(shards_of_a_site_merge_to_the_whole) {
  IN_THREE(*state, 1, "output", "site", "--check=all", "--variants");
  assert_merges_to(*state, "output.json",
                   (const char *const[]){"literals", "files", "findings", "variants",
                                         "coverage.printed", "coverage.missed", NULL});
  PATHWISE(*state, 0, "output", "site", "--shard=9/9", "--json=empty.json");
  assert_mentions(PATHWISE(*state, 3, "report", "empty.json").output, "shards are missing");
}

TEST(a_large_model_loses_its_ways_to_fail_before_its_page) {
  scratch *files = *state;
  pw_text page = {0};
  pw_text_add(&page, "<?php\n");
  for (int i = 0; i < 1500; i++) pw_text_format(&page, "if ($_GET['k%d']) die('<b>%d');\n", i, i);
  pw_text_add(&page, "if ($_GET['a']) { if ($_GET['b']) echo '<main>'; }");
  scratch_write(files, "guarded.php", page.bytes);
  pw_text_free(&page);
  /* So many shards leave an entry the least room. */
  const char *json =
      PATHWISE(files, 0, "output", "guarded.php", "--variants", "--shard=1/999", "--json=-").output;
  assert_mentions(json, "[\"text\",\"<main>\"");
  assert_null(strstr(json, "[\"text\",\"<b>0\""));
}

#define REFUSES(files, words, ...)                                                                 \
  assert_mentions(PATHWISE(files, 2, "report", __VA_ARGS__).errors, words)

TEST(damaged_and_mismatched_files_are_refused) {
  scratch *files = *state;
  scratch_write(files, "cut.json", "{\"schema\": 1,\n\"comm");
  scratch_write(files, "bare.json",
                "{\"schema\":1, \"command\":\"bugs\", \"version\":\"1\", \"warnings\":[]}");
  PATHWISE(files, 0, "output", "site", "--shard=1/2", "--json=half.json");
  PATHWISE(files, 0, "output", "site", "--shard=2/4", "--json=quarter.json");
  REFUSES(files, "no result to read", "--json=-");
  REFUSES(files, "gone.json", "gone.json");
  REFUSES(files, "cut.json:2: not valid JSON", "cut.json");
  REFUSES(files, "bare.json: damaged: `findings`", "bare.json");
  REFUSES(files, "not a result of pathwise", "bugs.sarif");
  REFUSES(files, "differ in `command`", "half.json", "bugs.json");
  REFUSES(files, "output.json is a whole result", "half.json", "output.json");
  REFUSES(files, "shard 1/2 is also in", "half.json", "half.json");
  REFUSES(files, "one of 2 shards", "half.json", "quarter.json");
  REFUSES(files, "cannot both write", "half.json", "--html=x", "--sarif=x");
  REFUSES(files, "would overwrite", "half.json", "--html=half.json");
  REFUSES(files, "/dev/full", "half.json", "--html=/dev/full");
}

TEST(a_browser_clicks_through_each_report) {
  scratch *files = *state;
  /* Chromium does not start as root with its sandbox. */
  const char *sandbox = geteuid() == 0 ? "--no-sandbox" : NULL;
  const char *page =
      RUN(files, 0, "chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
          "--disable-background-networking", "--disable-component-update", "--disable-sync",
          "--disable-dev-shm-usage", "--user-data-dir=profile", "--allow-file-access-from-files",
          "--dump-dom", scratch_path(files, "clicks.html"), sandbox)
          .output;
  const char *log = strstr(page, "<pre id=\"log\">");
  assert_mentions(log ? log : page, "worst passed\nbugs passed\noutput passed\ntemplates passed\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_saved_result_renders_as_the_run_did),
      cmocka_unit_test(results_fit_the_schema),
      cmocka_unit_test(sarif_has_each_kind_with_its_place_and_flow),
      cmocka_unit_test(fingerprints_outlive_edits_and_tell_equal_lines_apart),
      cmocka_unit_test(shards_of_a_c_search_merge_to_the_whole),
      cmocka_unit_test(shards_of_another_search_are_refused),
      cmocka_unit_test(shards_of_a_site_merge_to_the_whole),
      cmocka_unit_test(a_large_model_loses_its_ways_to_fail_before_its_page),
      cmocka_unit_test(damaged_and_mismatched_files_are_refused),
      cmocka_unit_test(a_browser_clicks_through_each_report)};
  return cmocka_run_group_tests(tests, analyse_all, clean_up);
}

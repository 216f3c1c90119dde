/* What `pathwise output` leaves out shows in its verdict, and what it reads or finds is not lost.
 */
#include "base/os/files.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>
#include <sys/stat.h>

#define CLEAN "<?php echo '<p>ok</p>';"
#define FLAWED "<?php echo $_GET['x'];"

static scratch open_site(void) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "site", "elsewhere");
  scratch_write(&files, "site/a.php", CLEAN);
  return files;
}

/* The member of the saved result, as JSON text. */
static const char *saved(scratch *files, const char *member) {
  json_t *result = command_parse(scratch_read(files, "result.json", NULL));
  pw_text text = {0};
  pw_json_write(command_field(result, member), &text);
  const char *kept = pw_arena_copy(&files->arena, text.bytes, text.size - 1);
  pw_text_free(&text);
  json_decref(result);
  return kept;
}

/* The saved result must give the status of the run. */
#define OUTPUT(files, status, ...)                                                                 \
  (PATHWISE(files, status, "output", __VA_ARGS__, "--json=result.json"),                           \
   PATHWISE(files, status, "report", "result.json"))

static void write_repeated(scratch *files, const char *name, const char *start, const char *middle,
                           int count, const char *end) {
  pw_text text = {0};
  pw_text_add(&text, start);
  for (int i = 0; i < count; i++) pw_text_format(&text, middle, i, i);
  pw_text_add(&text, end);
  scratch_write(files, name, text.bytes);
  pw_text_free(&text);
}

TEST(a_clean_check_states_only_what_it_met) {
  scratch files = open_site();
  OUTPUT(&files, 0, "site", "--check=all");
  assert_string_equal(saved(&files, "assumptions"), "[]");
  assert_string_equal(saved(&files, "bounds"), "[]");
  assert_string_equal(saved(&files, "complete"), "true");
  scratch_write(&files, "site/b.php",
                "<?php include __DIR__ . '/gone.php'; nowhere(); echo $_SESSION['name'];");
  OUTPUT(&files, 0, "site", "--check=xss");
  const char *assumptions = saved(&files, "assumptions");
  assert_mentions(assumptions, "an include that was not found");
  assert_mentions(assumptions, "defined nowhere");
  assert_mentions(assumptions, "the session is trusted");
  assert_null(strstr(assumptions, "database"));
  assert_mentions(saved(&files, "warnings"), "here: gone.php");
  OUTPUT(&files, 1, "site", "--check=xss", "--untrusted=session");
  assert_null(strstr(saved(&files, "assumptions"), "session"));
  scratch_close(&files);
}

TEST(a_file_that_does_not_parse_is_a_gap_of_a_check) {
  scratch files = open_site();
  scratch_write(&files, "site/b.php", "<?php\nif (");
  OUTPUT(&files, 0, "site");
  assert_mentions(OUTPUT(&files, 3, "site", "--check=all").output, "b.php:2");
  assert_string_equal(saved(&files, "complete"), "false");
  OUTPUT(&files, 0, "site", "--check=all", "--exclude=b.php");
  scratch_write(&files, "site/b.php", "<?php include 'view.tpl';");
  scratch_write(&files, "site/view.tpl", "<?php if (");
  assert_mentions(OUTPUT(&files, 3, "site", "--check=all").output, "view.tpl:1");
  scratch_close(&files);
}

TEST(so_is_a_page_that_is_not_followed_to_its_end) {
  scratch files = open_site();
  write_repeated(&files, "site/b.php", "<?php\n", "function f%d() { $f = 'f' . (%d + 1); $f(); }\n",
                 700, "function f700() { echo $_GET['x']; } f0();");
  OUTPUT(&files, 0, "site");
  assert_mentions(OUTPUT(&files, 3, "site", "--check=xss").output, "calls that go too deep");
  scratch_close(&files);
}

TEST(so_is_an_undecided_suspect_until_it_is_accepted) {
  scratch files = open_site();
  write_repeated(&files, "site/b.php", "<?php echo wordwrap(''", " . urlencode($_GET['a%d%d'])", 40,
                 ", $_GET['width']);");
  assert_mentions(OUTPUT(&files, 3, "site", "--check=xss").output, "b.php:1: xss was suspected");
  RUN(&files, 0, "mv", "result.json", "accepted.json");
  OUTPUT(&files, 0, "site", "--check=xss", "--baseline=accepted.json");
  RUN(&files, 0, "validate-json", "result.json", PW_SOURCE_FOLDER "/docs/result.schema.json");
  scratch_close(&files);
}

TEST(links_that_may_hide_pages_are_named) {
  scratch files = open_site();
  scratch_write(&files, "elsewhere/x.php", FLAWED);
  RUN(&files, 0, "ln", "-s", "../elsewhere", "site/admin");
  RUN(&files, 0, "ln", "-s", "../elsewhere/x.php", "site/x.php");
  RUN(&files, 0, "ln", "-s", ".", "site/loop");
  RUN(&files, 0, "ln", "-s", "a.php", "site/alias.php");
  assert_mentions(OUTPUT(&files, 0, "site", "--check=all").output, "not followed: admin, x.php\n");
  OUTPUT(&files, 0, "site", "--check=all", "--exclude=admin", "--exclude=x.php");
  assert_string_equal(saved(&files, "bounds"), "[]");
  scratch_close(&files);
}

TEST(an_output_replaces_nothing_that_is_read) {
  static const char *const inputs[] = {"site/b.phtml",    "site/head.html", "site/foot.html",
                                       "elsewhere/c.PHP", "start",          "page"};
  scratch files = open_site();
  scratch_write(&files, "site/a.php",
                "<?php include 'head.html'; readfile('foot.html'); is_file('report.html');");
  for (size_t i = 0; i < PW_COUNT(inputs); i++) scratch_write(&files, inputs[i], "<p>");
  for (size_t i = 0; i < PW_COUNT(inputs); i++) {
    assert_mentions(PATHWISE(&files, 2, "output", "site", "--library=elsewhere", "--prepend=start",
                             "--match=page", "--html", inputs[i])
                        .errors,
                    "would overwrite");
    assert_string_equal(scratch_read(&files, inputs[i], NULL), "<p>");
  }
  for (int i = 0; i < 2; i++) PATHWISE(&files, 0, "output", "site", "--html=site/report.html");
  scratch_close(&files);
}

TEST(a_nul_hides_no_ignore_comment) {
  static const char page[] =
      "<?php /* \0 */\r\necho $_GET['a']; /* \0 */ // pathwise-ignore xss\r\n"
      "// pathwise-ignore xss\recho $_GET['b'];\n\necho $_GET['c'];";
  scratch files = open_site();
  assert_true(pw_files_write(scratch_path(&files, "site/a.php"), page, sizeof page - 1, NULL));
  OUTPUT(&files, 1, "site", "--check=xss");
  assert_string_equal(saved(&files, "findings.0.source"), "\"echo $_GET['c'];\"");
  assert_string_equal(saved(&files, "ignored.1.line"), "4");
  scratch_close(&files);
}

/* The second page needs the helper for a rare built-in, and this one ends the analysis. */
TEST(findings_outlive_a_crash_in_a_later_page) {
  scratch files = open_site();
  scratch_write(&files, "site/a.php", FLAWED);
  scratch_write(&files, "site/b.php", "<?php echo wordwrap('a b', 1);");
  assert_int_equal(
      chmod(scratch_write(&files, "elsewhere/php", "#!/bin/sh\nkill -KILL $PPID\n"), 0700), 0);
  const char *path = pw_arena_format(&files.arena, "PATH=%s", scratch_path(&files, "elsewhere"));
  RUN(&files, 1, "env", path, PW_BINARY, "output", "site", "--check=xss", "--jobs=1",
      "--json=result.json");
  assert_string_equal(saved(&files, "findings.0.file"), "\"a.php\"");
  assert_string_equal(saved(&files, "gaps.0.kind"), "\"crash\"");
  assert_string_equal(saved(&files, "entries.1.state"), "\"not-run\"");
  RUN(&files, 0, "validate-json", "result.json", PW_SOURCE_FOLDER "/docs/result.schema.json");
  RUN(&files, 3, "env", path, PW_BINARY, "output", "site");
  scratch_close(&files);
}

#define SECOND(files, ...)                                                                         \
  PATHWISE(files, 0, "output", "site", "--shard=2/2", "--json=2.json", __VA_ARGS__)
#define DIFFER_IN(files, words, ...)                                                               \
  (SECOND(files, __VA_ARGS__),                                                                     \
   assert_mentions(PATHWISE(files, 2, "report", "1.json", "2.json").errors, "differ in " words))

TEST(only_shards_of_one_question_merge) {
  scratch files = open_site();
  scratch_write(&files, "site/a.php", "<?php include 'head.html';");
  scratch_write(&files, "site/b.php", "<?php include 'head.html'; nowhere();");
  scratch_write(&files, "site/head.html", "<p>");
  scratch_write(&files, "elsewhere/c.php", CLEAN);
  PATHWISE(&files, 0, "output", "site", "--check=all", "--library=elsewhere", "--shard=1/2",
           "--json=1.json");
  assert_null(strstr(scratch_read(&files, "1.json", NULL), files.folder));
  SECOND(&files, "--check=html,xss", "--library=elsewhere", "--timeout=99", "--entry=*.php");
  assert_mentions(PATHWISE(&files, 0, "report", "1.json", "2.json").output, "defined nowhere");
  DIFFER_IN(&files, "--check", "--library=elsewhere");
  DIFFER_IN(&files, "--library", "--check=all");
  DIFFER_IN(&files, "--define", "--check=all", "--library=elsewhere", "--define=A=1");
  DIFFER_IN(&files, "their entry points", "--check=all", "--library=elsewhere", "--entry=a.php");
  scratch_write(&files, "elsewhere/c.php", FLAWED);
  DIFFER_IN(&files, "the files outside", "--check=all", "--library=elsewhere");
  scratch_write(&files, "site/head.html", "<br>");
  DIFFER_IN(&files, "the contents of head.html", "--check=all", "--library=elsewhere");
  scratch_write(&files, "site/a.php", CLEAN);
  DIFFER_IN(&files, "the contents of a.php", "--check=all", "--library=elsewhere");
  scratch_write(&files, "site/c.php", CLEAN);
  DIFFER_IN(&files, "their files: only one has c.php", "--check=all", "--library=elsewhere");
  scratch_close(&files);
}

TEST(a_gap_of_one_shard_is_a_gap_of_the_whole) {
  scratch files = open_site();
  scratch_write(&files, "site/b.php", "<?php include 'view.tpl';");
  scratch_write(&files, "site/view.tpl", "<?php if (");
  PATHWISE(&files, 0, "output", "site", "--check=all", "--shard=1/2", "--json=1.json");
  PATHWISE(&files, 3, "output", "site", "--check=all", "--shard=2/2", "--json=2.json");
  assert_mentions(PATHWISE(&files, 3, "report", "1.json", "2.json").output, "view.tpl:1");
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_clean_check_states_only_what_it_met),
      cmocka_unit_test(a_file_that_does_not_parse_is_a_gap_of_a_check),
      cmocka_unit_test(so_is_a_page_that_is_not_followed_to_its_end),
      cmocka_unit_test(so_is_an_undecided_suspect_until_it_is_accepted),
      cmocka_unit_test(links_that_may_hide_pages_are_named),
      cmocka_unit_test(an_output_replaces_nothing_that_is_read),
      cmocka_unit_test(a_nul_hides_no_ignore_comment),
      cmocka_unit_test(findings_outlive_a_crash_in_a_later_page),
      cmocka_unit_test(only_shards_of_one_question_merge),
      cmocka_unit_test(a_gap_of_one_shard_is_a_gap_of_the_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

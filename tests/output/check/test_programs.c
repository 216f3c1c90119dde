/* `pathwise output --check` on PHP programs, which mark each line that has a fault with "BUG KIND".
 */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/output/check/programs"
#define CHECK(files, status, ...)                                                                  \
  command_parse(PATHWISE(files, status, "output", ".", "--json", "-", __VA_ARGS__).output)

/* Such as "xss:3 xss:8 ". It lasts as long as the scratch folder. */
static const char *listed(scratch *files, const json_t *result, const char *field) {
  const json_t *list = command_field(result, field);
  const char *text = "";
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *finding = json_array_get(list, i);
    text = pw_arena_format(&files->arena, "%s%s:%.0f ", text, pw_json_string_at(finding, "kind"),
                           pw_json_number_at(finding, "line"));
  }
  return text;
}

static void expect(scratch *files, json_t *result, const char *findings, const char *field,
                   const char *others) {
  assert_string_equal(listed(files, result, "findings"), findings);
  if (field) assert_string_equal(listed(files, result, field), others);
  json_decref(result);
}

static void finds_the_marked_lines(void **state) {
  scratch files = scratch_open();
  const char *name = *state, *wanted = "";
  RUN(&files, 0, "cp", pw_arena_format(&files.arena, PROGRAMS "/%s", name), ".");
  int line = 1;
  for (const char *at = scratch_read(&files, name, NULL); *at; line += *at++ == '\n')
    if (strncmp(at, "// BUG ", 7) == 0)
      wanted = pw_arena_format(&files.arena, "%s%.*s:%d ", wanted, (int)strcspn(at + 7, " \n"),
                               at + 7, line);
  expect(&files, CHECK(&files, 1, "--check", strstr(name, "markup") ? "all" : "xss"), wanted, NULL,
         NULL);
  scratch_close(&files);
}

static void a_finding_has_its_taint_path_and_a_request(void **state) {
  (void)state;
  scratch files = scratch_open();
  scratch_write(
      &files, "index.php",
      "<?php\n$q = $_POST['q'];\n$q = strip_tags($q);\n"
      "if ($_GET['page'] === 'find' && (int)$_COOKIE['n'] > 7)\n  echo \"<input value='$q'>\";\n");
  json_t *result = CHECK(&files, 1, "--check", "xss", "--confirm");
  const json_t *finding = json_array_get(command_field(result, "findings"), 0);
  assert_string_equal(pw_json_string_at(finding, "context"), "a single-quoted attribute");
  assert_mentions(pw_json_string_at(finding, "condition"), "$_GET['page'] === 'find'");
  assert_string_equal(json_string_value(command_field(finding, "request.url")),
                      "/index.php?page=find");
  assert_string_equal(json_string_value(command_field(finding, "request.cookies.n")), "8");
  assert_string_equal(json_string_value(command_field(finding, "request.method")), "POST");
  assert_string_equal(listed(&files, finding, "flow"), ":2 :3 :5 ");
  assert_true(json_is_true(command_field(finding, "confirmed")));
  json_decref(result);
  assert_mentions(PATHWISE(&files, 1, "output", ".", "--check", "all").output,
                  "index.php:5: xss: $_POST['q'] is printed in");
  scratch_close(&files);
}

static void sources_and_sanitizers_can_be_declared(void **state) {
  (void)state;
  scratch files = scratch_open();
  scratch_write(
      &files, "index.php",
      "<?php\necho clean($_GET['a']);\necho '<a href=\"', clean($_GET['a']), '\">x</a>';\n"
      "echo $_SESSION['name'];\necho mysqli_fetch_row(mysqli_query($db, 'x'))[0];\n"
      "echo file_get_contents('/data');\necho trim(setting('a'));\n");
  expect(&files, CHECK(&files, 0, "--check", "xss"), "", "possible", "xss:2 xss:3 ");
  expect(&files, CHECK(&files, 1, "--check", "xss", "--sanitizer", "clean=html"), "xss:3 ",
         "possible", "");
  expect(&files, CHECK(&files, 0, "--check", "xss", "--sanitizer", "clean=url"), "", "possible",
         "");
  expect(&files, CHECK(&files, 1, "--check", "xss", "--untrusted", "session,files"), "xss:4 xss:6 ",
         NULL, NULL);
  expect(&files,
         CHECK(&files, 1, "--check", "xss", "--untrusted", "database", "--source", "setting"),
         "xss:5 xss:7 ", NULL, NULL);
  assert_mentions(PATHWISE(&files, 2, "output", ".", "--check", "sql").errors, "not 'sql'");
  assert_mentions(
      PATHWISE(&files, 2, "output", ".", "--check", "xss", "--sanitizer", "clean").errors,
      "NAME=CONTEXT");
  assert_mentions(PATHWISE(&files, 2, "output", ".", "--confirm").errors, "needs --check xss");
  scratch_close(&files);
}

static void a_database_is_also_reached_through_objects(void **state) {
  (void)state;
  scratch files = scratch_open();
  scratch_write(&files, "index.php",
                "<?php $db = new PDO('x'); $old = new mysqli('x');\n"
                "foreach ($db->query(\"select $_GET[a]\") as $row) echo $row['a'];\n"
                "echo $old->query('x')->fetch_object()->name;\n"
                "$old->prepare('x')->bind_result($name); echo $name;\n"
                "echo $db->query('x')->rowCount(), $old->insert_id;\n"
                "echo $db->quote($_GET['a']);\n");
  expect(&files, CHECK(&files, 1, "--check", "xss"), "xss:6 ", "possible", "");
  expect(&files, CHECK(&files, 1, "--check", "xss", "--untrusted", "database"),
         "xss:2 xss:3 xss:4 xss:6 ", "possible", "");
  scratch_close(&files);
}

static void an_undefined_validator_lowers_confidence(void **state) {
  (void)state;
  scratch files = scratch_open();
  scratch_write(&files, "index.php", "<?php if (is_name($_GET['a'])) echo '<p>', $_GET['a'];");
  expect(&files, CHECK(&files, 0, "--check", "xss"), "", "possible", "xss:1 ");
  expect(&files, CHECK(&files, 0, "--check", "xss", "--sanitizer", "is_name=all"), "", "possible",
         "");
  expect(&files, CHECK(&files, 1, "--check", "xss", "--sanitizer", "is_name=none"), "xss:1 ",
         "possible", "");
  scratch_close(&files);
}

static void a_fragment_is_judged_in_its_pages(void **state) {
  (void)state;
  scratch files = scratch_open();
  scratch_write(&files, "top.php", "<main>\n<nav>\n");
  scratch_write(&files, "bottom.php", "</main>\n");
  scratch_write(&files, "index.php",
                "<?php include 'top.php'; echo '</nav>'; include 'bottom.php';");
  expect(&files, CHECK(&files, 0, "--check", "html"), "", NULL, NULL);
  scratch_write(&files, "library.php", "<?php function site_name() { return 'x'; }");
  scratch_write(&files, "theme.php", "<div><?= site_name() ?>");
  scratch_write(&files, "feed.php", "<rss><link>x</link></rss>");
  expect(&files, CHECK(&files, 0, "--check", "html"), "", NULL, NULL);
  scratch_write(&files, "other.php", "<?php include 'top.php'; include 'bottom.php';");
  expect(&files, CHECK(&files, 1, "--check", "html"), "unclosed-tag:2 ", NULL, NULL);
  scratch_close(&files);
}

/* The page prints its input only if it finds itself confined, and writes only to the copy. */
static void confirming_runs_a_confined_copy(void **state) {
  (void)state;
  scratch files = scratch_open();
  const char *page =
      "<?php\nfile_put_contents('written', 'x');\n"
      "$open = getenv('DOCUMENT_ROOT') ? @file_get_contents('%s') : 0;\n"
      "foreach (['exec', 'proc_open', 'mail', 'fsockopen', 'stream_socket_client'] as $name)\n"
      "  $open = $open || in_array($name, get_defined_functions()['internal']);\n"
      "if (!$open) echo $_GET['a'];\nif (time() < 5) echo $_GET['b'];\n"
      "echo '<form action=\"', $_SERVER['PHP_SELF'], '\">';\n"
      "echo '<br onclick=\"f(\\'', htmlspecialchars($_GET['a']), '\\')\">';\n";
  const char *outside = scratch_write(&files, "outside.txt", "readable");
  const char *hole = strstr(page, "%s");
  scratch_write(
      &files, "index.php",
      pw_arena_format(&files.arena, "%.*s%s%s", (int)(hole - page), page, outside, hole + 2));
  expect(&files, CHECK(&files, 1, "--check", "xss", "--confirm"), "xss:6 xss:8 xss:9 ",
         "unconfirmed", "xss:7 ");
  RUN(&files, 1, "test", "-e", "written");
  scratch_close(&files);
}

/* Each line is judged alone, since a marker that another prints would confirm it too. */
static void requests_take_the_path_through_decoders_and_tests(void **state) {
  (void)state;
  static const char *const lines[] = {
      "echo base64_decode($_GET['a']);",
      "echo urldecode(strip_tags($_GET['a']));",
      "echo html_entity_decode(strip_tags($_GET['a']));",
      "echo json_decode($_COOKIE['a'], true)['b']['c'];",
      "echo explode(':', $_POST['a'])[1];",
      "if ((int)$_GET['a'] > 7) echo $_GET['a'];",
      "if (strpos($_GET['a'], 'id:') === 0) echo $_GET['a'];",
      "if (preg_match('~^https?://~', $_GET['a'])) echo $_GET['a'];",
      "if (trim($_GET['m'] ?? '') . 'Action' === 'findAction') echo $_GET['a'];",
      "if (filter_input(INPUT_GET, 'n', FILTER_VALIDATE_INT) === 3) echo $_POST['a'];",
      "echo getallheaders()['X-Name'];"};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(lines); i++) {
    scratch_write(&files, "index.php", pw_arena_format(&files.arena, "<?php %s", lines[i]));
    assert_mentions(PATHWISE(&files, 1, "output", ".", "--check", "xss", "--confirm").output,
                    "printed the marker where it takes effect");
  }
  scratch_close(&files);
}

static void comments_and_baselines_set_findings_aside(void **state) {
  (void)state;
  scratch files = scratch_open();
  scratch_write(&files, "index.php",
                "<?php\r\necho $_GET['a']; // pathwise-ignore xss\r\necho $_GET['b'];\r\n"
                "# pathwise-ignore duplicate-id, xss: a reason\r\necho $_GET['c'];\r\necho "
                "$_GET['d'], '# pathwise-ignore xss'; // pathwise-ignore stray-end-tag\r\n");
  PATHWISE(&files, 1, "output", ".", "--check", "all", "--json", "old.json");
  expect(&files, CHECK(&files, 1, "--check", "all"), "xss:3 xss:6 ", "ignored", "xss:2 xss:5 ");
  expect(&files, CHECK(&files, 0, "--check", "all", "--baseline", "old.json"), "", "known",
         "xss:3 xss:6 ");
  scratch_write(&files, "index.php",
                "<?php\n\necho $_GET['new'];\n    echo  $_GET['b'];\necho $_GET['b'];\n");
  expect(&files, CHECK(&files, 1, "--check", "all", "--baseline", "old.json"), "xss:3 xss:5 ",
         "known", "xss:4 ");
  assert_mentions(
      PATHWISE(&files, 2, "output", ".", "--check", "all", "--baseline", "index.php").errors,
      "index.php");
  scratch_close(&files);
}

#ifdef PW_HAS_C
static void they_serve_bugs_too(void **state) {
  (void)state;
  scratch files = scratch_open();
  scratch_write(&files, "a.c",
                "unsigned f(unsigned a, unsigned b) {\n  unsigned c = 9 / a; // pathwise-ignore "
                "division-by-zero\n  return c / b;\n}\n");
  PATHWISE(&files, 1, "bugs", "a.c", "--call", "f", "--no-confirm", "--json", "old.json");
  scratch_write(&files, "a.c", "\n\nunsigned f(unsigned c, unsigned b) {\n  return c / b;\n}\n");
  printed run = PATHWISE(&files, 0, "bugs", "a.c", "--call", "f", "--no-confirm", "--baseline",
                         "old.json", "--json", "-");
  expect(&files, command_parse(run.output), "", "known", "division-by-zero:4 ");
  expect(&files, command_parse(scratch_read(&files, "old.json", NULL)), "division-by-zero:3 ",
         "ignored", "division-by-zero:2 ");
  scratch_close(&files);
}
#endif

#define PROGRAM(name)                                                                              \
  { name, finds_the_marked_lines, NULL, NULL, name }

int main(void) {
  const struct CMUnitTest tests[] = {
      PROGRAM("escapes.php"),
      PROGRAM("aliases.php"),
      PROGRAM("contexts.php"),
      PROGRAM("conditions.php"),
      PROGRAM("idioms.php"),
      PROGRAM("flags.php"),
      PROGRAM("filters.php"),
      PROGRAM("allow_lists.php"),
      PROGRAM("whole_request.php"),
      PROGRAM("cleaners.php"),
      PROGRAM("server.php"),
      PROGRAM("session.php"),
      PROGRAM("urls.php"),
      PROGRAM("loops.php"),
      PROGRAM("sinks.php"),
      PROGRAM("templates.php"),
      PROGRAM("patterns.php"),
      PROGRAM("decoding.php"),
      PROGRAM("handlers.php"),
      PROGRAM("long_paths.php"),
      PROGRAM("markup.php"),
      PROGRAM("markup_switch.php"),
      PROGRAM("markup_ids.php"),
      PROGRAM("markup_loops.php"),
      PROGRAM("markup_lines.php"),
      PROGRAM("markup_conditions.php"),
      PROGRAM("markup_replaced.php"),
      PROGRAM("markup_lists.php"),
      PROGRAM("markup_widened.php"),
      PROGRAM("markup_flow.php"),
      cmocka_unit_test(a_finding_has_its_taint_path_and_a_request),
      cmocka_unit_test(sources_and_sanitizers_can_be_declared),
      cmocka_unit_test(a_database_is_also_reached_through_objects),
      cmocka_unit_test(an_undefined_validator_lowers_confidence),
      cmocka_unit_test(a_fragment_is_judged_in_its_pages),
      cmocka_unit_test(confirming_runs_a_confined_copy),
      cmocka_unit_test(requests_take_the_path_through_decoders_and_tests),
      cmocka_unit_test(comments_and_baselines_set_findings_aside),
#ifdef PW_HAS_C
      cmocka_unit_test(they_serve_bugs_too),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

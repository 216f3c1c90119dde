/* What `pathwise output` calls dead is proved, and it says what kept it from the rest. */
#include "lang/php/proof/hazard.h"
#include "support/command.h"
#include "support/needs.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define PROGRAMS PW_SOURCE_FOLDER "/tests/lang/php/programs/"

/* Each literal that holds "proved" must be certain, and no other. Files are a name and a text. */
static void check_site(const char *const *files_and_texts, const char *option) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "site");
  for (const char *const *at = files_and_texts; *at; at += 2)
    scratch_write(&files, pw_arena_format(&files.arena, "site/%s", at[0]), at[1]);
  json_t *result = command_parse(PATHWISE(&files, 0, "output", "site", option, "--json=-").output);
  const json_t *literals = command_field(result, "literals");
  bool has_doubtful = false;
  for (size_t i = 0; i < json_array_size(literals); i++) {
    const json_t *literal = json_array_get(literals, i);
    const char *text = pw_json_string_at(literal, "text");
    bool is_certain = json_is_true(json_object_get(literal, "certain"));
    if (is_certain != (strstr(text, "proved") != NULL))
      fail_msg("%s is %scertain in %s", text, is_certain ? "" : "not ", files_and_texts[1]);
    has_doubtful |= !is_certain && json_object_get(literal, "why");
  }
  if (has_doubtful) assert_true(json_array_size(command_field(result, "unseen")) > 0);
  json_decref(result);
  scratch_close(&files);
}

#define SITE(option, code, ...)                                                                    \
  check_site((const char *const[]){"index.php", "<?php echo '<p>'; " code, __VA_ARGS__}, option)
#define PAGE(code) SITE("--jobs=1", code, NULL)

TEST(the_text_alone_proves_some_whatever_is_unseen) {
  PAGE(
      "eval($_GET['code']); if (0 && $a) echo '<proved>'; elseif (true) f(); else echo '<proved>';"
      "function g() { echo '<g>'; if (g()) return 1; else exit; echo '<proved>'; }"
      "preg_replace('/<proved>/', '<x>', $b); $b == '<proved>' . $c; str_replace($d, '<y>', '<z>');"
      "exit; echo '<proved>'; function hoisted() { echo '<h>'; } ?><template>");
  PAGE("eval($_GET['code']); if (false) { in: echo '<entered>'; }");
  check_site(
      (const char *const[]){"index.php",
                            "<?php namespace A; echo '<p>'; eval($_GET['code']);"
                            "function trim($a, $b) { echo $b; } function f() { trim(1, '<b>'); }",
                            NULL},
      "--jobs=1");
}

TEST(a_run_that_saw_everything_proves_its_misses) {
  SITE("--entry=index.php",
       "$n = (int) $_GET['n']; if ($n > 5 && $n < 3) f(); function f() { echo '<proved>'; }"
       "$unused = '<proved>';",
       "old.php", "<?php echo '<proved>';", NULL);
}

TEST(names_prove_a_function_unused_where_the_run_cannot) {
  PAGE("try { $n = 1; } catch (Error $e) { caught(); } function caught() { echo '<c>'; }"
       "function unused() { also(); echo '<proved>'; } function also() { echo '<proved>'; }"
       "class A { function __wakeup() { echo '<w>'; } function old() { echo '<proved>'; } }");
  PAGE("try {} catch (Error $e) { $f = 'un' . 'used'; $f(); } function unused() { echo '<u>'; }");
}

#define UNUSED "function unused() { echo '<u>'; }"

TEST(whatever_is_unseen_leaves_a_miss_open) {
  PAGE("include 'gone.php';" UNUSED);
  PAGE("elsewhere();" UNUSED);
  PAGE("$_GET['f']();" UNUSED);
  PAGE("session_set_save_handler($_GET['f']);" UNUSED);
  PAGE("$ok = true; try { strlen($_GET['a']); } finally {} if (!$ok) echo '<no>';");
  PAGE("if (file_exists('optional.txt')) echo '<there>';");
  PAGE("if (PHP_OS !== 'Linux') echo '<other>';");
  PAGE("$admin = false; extract($_GET); if ($admin) echo '<admin>';");
  PAGE("$admin = false; ${$_GET['name']} = 1; if ($admin) echo '<admin>';");
  PAGE("$_SESSION['flash'] = '<saved>';");
  PAGE("class A { function m() { echo '<m>'; } } $_SESSION['a']->{$_GET['m']}();");
  SITE("--exclude=other.php", UNUSED, "other.php", "<?php require 'index.php'; unused();", NULL);
  SITE("--jobs=1", UNUSED, "broken.php", "<?php unused(", NULL);
}

TEST(what_the_server_may_also_run_leaves_a_miss_open) {
  SITE("--jobs=1", UNUSED, ".user.ini", "auto_append_file=/srv/footer.php", NULL);
  SITE("--jobs=1", UNUSED, "old.php5", "<?php require 'index.php'; unused();", NULL);
  SITE("--jobs=1", "function unused() { echo '<proved>'; }", ".htaccess", "Options -Indexes", NULL);
}

static double number_in(const char *json, const char *path) {
  json_t *result = command_parse(json);
  double number = json_number_value(command_field(result, path));
  json_decref(result);
  return number;
}

/* Each line of served.txt is a query, and code that prints <served> for it where the site has
 * gained an opt.txt. Each needs a hazard of its own. */
TEST(nothing_that_php_serves_is_certain) {
  needs_program("php");
  scratch files = scratch_open();
  scratch_write(&files, "outside.php", "<?php hook();");
  char *lines = (char *)RUN(&files, 0, "cat", PROGRAMS "served.txt").output;
  for (char *line, *code; (line = strsep(&lines, "\n")) && (code = strchr(line, ' '));) {
    *code++ = 0;
    const char *site = pw_arena_format(&files.arena, "site%zu", strlen(lines));
    RUN(&files, 0, "mkdir", site);
    const char *page = scratch_write(&files, pw_arena_format(&files.arena, "%s/index.php", site),
                                     pw_arena_format(&files.arena, "<?php echo '<p>'; %s", code));
    if (number_in(PATHWISE(&files, 0, "output", site, "--json=-").output, "coverage.certain"))
      fail_msg("something is certain in %s", code);
    scratch_write(&files, pw_arena_format(&files.arena, "%s/opt.txt", site), "");
    assert_mentions(RUN(&files, 0, "php", "-n", "-d", "session.save_path=.", "-r",
                        "parse_str($argv[2], $_GET); chdir(dirname($argv[1])); ob_start();"
                        "require $argv[1];",
                        page, line + 1)
                        .output,
                    "<served>");
  }
  scratch_close(&files);
}

/* PATHWISE_PHP_CALLS=N tries so many calls of each. */
TEST(the_built_ins_that_are_no_hazard_reach_all_that_php_does) {
  needs_program("php");
  scratch files = scratch_open();
  const char *calls = getenv("PATHWISE_PHP_CALLS");
  const char *writer = PROGRAMS "builtin_pages.php";
  const char *served = RUN(&files, 0, "php", writer, ".", "1", calls ? calls : "3",
                           pw_php_tracking_builtins, pw_php_exact_builtins)
                           .output;
  assert_true(strlen(served) > 1000);
  json_t *result = command_parse(PATHWISE(&files, 0, "output", ".", "--json=-").output);
  const json_t *literals = command_field(result, "literals");
  for (size_t i = 0; i < json_array_size(literals); i++) {
    const json_t *literal = json_array_get(literals, i);
    const char *file = pw_json_string_at(literal, "file"), *why = pw_json_string_at(literal, "why");
    const char *name = pw_arena_copy(&files.arena, file, (size_t)(strrchr(file, '_') - file));
    bool may_leak = !strcmp(why, "discarded") && pw_php_hazard_of_builtin(name).kind;
    if (*why && strcmp(why, "lost") != 0 && !may_leak &&
        strstr(served, pw_json_string_at(literal, "text")))
      fail_msg("%s/%s:%.0f is served, but %s", files.folder, file,
               pw_json_number_at(literal, "line"), why);
  }
  json_decref(result);
  scratch_close(&files);
}

TEST(a_fragment_that_is_run_alone_proves_nothing) {
  SITE("--jobs=1", "", "view.php", "<?php if (isset($error)) echo '<error>';", NULL);
  SITE("--jobs=1", "", "view.php", "<?php defined('APP') or die; echo '<view>';", NULL);
  SITE("--jobs=1", "$error = null; include 'view.php';", "view.php",
       "<?php if (isset($error)) echo '<proved>';", NULL);
}

TEST(only_all_the_shards_together_prove_anything) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "site");
  scratch_write(&files, "site/a.php", "<?php echo '<a>'; function unused() { echo '<u>'; }");
  scratch_write(&files, "site/b.php", "<?php echo '<b>';");
  PATHWISE(&files, 0, "output", "site", "--shard=1/2", "--json=1.json");
  PATHWISE(&files, 0, "output", "site", "--shard=2/2", "--json=2.json");
  assert_true(number_in(scratch_read(&files, "1.json", NULL), "coverage.certain") == 0);
  assert_true(number_in(PATHWISE(&files, 0, "report", "1.json", "2.json", "--json=-").output,
                        "coverage.certain") == 1);
  scratch_close(&files);
}

TEST(the_statement_that_ends_the_pages_is_named_with_the_way_past_it) {
  scratch files = scratch_open();
  RUN(&files, 0, "mkdir", "site");
  scratch_write(&files, "site/start.php",
                "<?php function fail() { if (true) exit('no'); }\nif (!defined('KEY')) fail();");
  scratch_write(&files, "site/a.php", "<?php require 'start.php'; echo '<a>';");
  scratch_write(&files, "site/b.php", "<?php require 'start.php'; echo '<b>';");
  const char *report = PATHWISE(&files, 3, "output", "site", "--json=result.json").output;
  assert_mentions(report, "start.php:2 ends 2 of 3 entry points early");
  assert_mentions(report, "--define KEY=VALUE");
  assert_mentions(report, "no entry point prints any markup");
  assert_null(strstr(report, "dead"));
  RUN(&files, 0, "validate-json", "result.json", PW_SOURCE_FOLDER "/docs/result.schema.json");
  assert_null(strstr(PATHWISE(&files, 0, "output", "site", "--define=KEY=1").output, "early"));
  scratch_close(&files);
}

TEST(a_match_through_unknowns_alone_says_so) {
  scratch files = scratch_open();
  scratch_write(&files, "a.php",
                "<?php echo isset($_GET['a']) ? $_GET['a'] . ' ' : '<p>page</p>';");
  scratch_write(&files, "junk", "any sentence at all ");
  scratch_write(&files, "page", "<p>page</p>");
  assert_mentions(PATHWISE(&files, 0, "output", "a.php", "--match=junk").output,
                  "only through unknowns");
  assert_null(
      strstr(PATHWISE(&files, 0, "output", "a.php", "--match=page").output, "only through"));
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_text_alone_proves_some_whatever_is_unseen),
      cmocka_unit_test(a_run_that_saw_everything_proves_its_misses),
      cmocka_unit_test(names_prove_a_function_unused_where_the_run_cannot),
      cmocka_unit_test(whatever_is_unseen_leaves_a_miss_open),
      cmocka_unit_test(what_the_server_may_also_run_leaves_a_miss_open),
      cmocka_unit_test(nothing_that_php_serves_is_certain),
      cmocka_unit_test(the_built_ins_that_are_no_hazard_reach_all_that_php_does),
      cmocka_unit_test(a_fragment_that_is_run_alone_proves_nothing),
      cmocka_unit_test(only_all_the_shards_together_prove_anything),
      cmocka_unit_test(the_statement_that_ends_the_pages_is_named_with_the_way_past_it),
      cmocka_unit_test(a_match_through_unknowns_alone_says_so)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What `pathwise output` calls dead is proved, and it says what kept it from the rest. */
#include "support/command.h"
#include "support/test.h"

#include <string.h>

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

TEST(a_fragment_that_is_run_alone_proves_nothing) {
  SITE("--jobs=1", "", "view.php", "<?php if (isset($error)) echo '<error>';", NULL);
  SITE("--jobs=1", "", "view.php", "<?php defined('APP') or die; echo '<view>';", NULL);
  SITE("--jobs=1", "$error = null; include 'view.php';", "view.php",
       "<?php if (isset($error)) echo '<proved>';", NULL);
}

static double number_in(const char *json, const char *path) {
  json_t *result = command_parse(json);
  double number = json_number_value(command_field(result, path));
  json_decref(result);
  return number;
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
      cmocka_unit_test(a_fragment_that_is_run_alone_proves_nothing),
      cmocka_unit_test(only_all_the_shards_together_prove_anything),
      cmocka_unit_test(the_statement_that_ends_the_pages_is_named_with_the_way_past_it),
      cmocka_unit_test(a_match_through_unknowns_alone_says_so)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

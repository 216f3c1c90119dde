/* The heuristics of `output`: what each is for, and that an ordinary page's verdict needs none. */
#include "support/command.h"
#include "support/test.h"

#define TUNED(files, settings, status, ...)                                                        \
  RUN(files, status, "env", pw_arena_format(&(files)->arena, "PATHWISE_TUNE=%s", settings),        \
      PW_BINARY, "output", __VA_ARGS__)

static const char *const switched_off[] = {
    "bdd_shares_emptiness=0",   "bdd_inexact_depth=0",           "bdd_free_steps=1e12",
    "balance_free_steps=1e12",  "check_late_step_weight=1",      "check_unsure_path_steps=0",
    "check_loop_id_steps=0",    "markup_states_with_ids=8",      "match_dominance_depth=0",
    "match_prune_least_code=0", "match_prune_largest_page=0",    "match_inlined_nodes=0",
    "builtin_peels_loops=0",    "builtin_splits_empty_length=0", "builtin_runs_before_jit=0",
    "builtin_variants=1"};

TEST(switching_a_heuristic_off_changes_no_verdict) {
  scratch files = scratch_open();
  scratch_write(
      &files, "a.php",
      "<?php $list = '';\n"
      "foreach ($_GET['list'] as $item) $list .= (int)$item . ', ';\n"
      "if (count($_POST)) echo '<div id=\"form\">';\n"
      "if (preg_match('/^[a-z]+$/', $_GET['a'])) echo $_GET['a'];\n"
      "if (strlen($_GET['b']) > 3) echo '<a title=\"', strip_tags($_GET['b']), '\"></a>';\n"
      "echo '<p>', rtrim($list, ', '), '</p>';\n");
  scratch_write(&files, "real.html", "<p>1, 2</p>");
  scratch_write(&files, "false.html", "<p>1</div>");
#define CHECK "a.php", "--check", "all", "--json", "-"
  json_t *on = command_parse(TUNED(&files, "", 1, CHECK).output);
  assert_int_equal(json_array_size(command_field(on, "findings")), 2);
  for (size_t i = 0; i < PW_COUNT(switched_off); i++) {
    json_t *off = command_parse(TUNED(&files, switched_off[i], 1, CHECK).output);
    assert_int_equal(json_array_size(command_field(off, "findings")), 2);
    const char *const same[] = {"findings.0.fingerprint", "findings.1.fingerprint", "coverage",
                                "gaps"};
    for (size_t k = 0; k < PW_COUNT(same); k++)
      assert_true(json_equal(command_field(on, same[k]), command_field(off, same[k])));
    json_decref(off);
    TUNED(&files, switched_off[i], 0, "a.php", "--match", "real.html");
    TUNED(&files, switched_off[i], 1, "a.php", "--match", "false.html");
  }
  json_decref(on);
  scratch_close(&files);
}

TEST(heuristics_for_one_shape_of_code_serve_it) {
  static const struct {
    const char *off, *code, *option;
    int status; /* with the heuristic; without, it is the other of 0 and 1 */
  } cases[] = {{"bdd_shares_emptiness=0", "if (count($_POST)) echo '<b>'; if ($_POST) echo '</b>';",
                "--check=html", 0},
               {"builtin_splits_empty_length=0",
                "if (strlen($_GET['a']) > 0) echo '<b>'; if ($_GET['a'] != '') echo '</b>';",
                "--check=html", 0},
               {"builtin_peels_loops=0",
                "$s = ''; foreach ($_GET['a'] as $x) $s .= '<b>' . (int)$x . '</b>, '; echo "
                "rtrim($s, ', ');",
                "--match=comma.html", 1}};
  scratch files = scratch_open();
  scratch_write(&files, "comma.html", "<b>1</b>, ");
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    scratch_write(&files, "a.php", pw_arena_format(&files.arena, "<?php %s", cases[i].code));
    TUNED(&files, "", cases[i].status, "a.php", cases[i].option);
    TUNED(&files, cases[i].off, !cases[i].status, "a.php", cases[i].option);
  }
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(switching_a_heuristic_off_changes_no_verdict),
                                     cmocka_unit_test(heuristics_for_one_shape_of_code_serve_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

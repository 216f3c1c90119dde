/* The order and the limits of the search. */
#include "base/system.h"
#include "support/scripted.h"
#include "support/test.h"

#include <string.h>

typedef PW_VECTOR(int64_t) numbers;

static void note(pw_machine *run, int64_t number) {
  if (!pw_path_ended(run->path) && !run->path->is_concrete)
    PW_PUSH(*(numbers *)(uintptr_t)run->program->parameter,
            number); // NOLINT(performance-no-int-to-ptr)
}

/* Hunts, and gives what the script noted. */
static numbers hunt_for_notes(scripted *program) {
  numbers notes = {0};
  program->parameter = (uintptr_t)&notes;
  scripted_hunt(program);
  return notes;
}

static void expect(scripted *program, uint32_t depth, uint64_t paths, const char *ending) {
  program->options.depth = depth;
  assert_int_equal(scripted_hunt(program)->tally.paths, paths);
  assert_string_equal(scripted_ending(program), ending);
}

/* A search that would never end is interrupted by its own script, once the goal is met. */
static void reach_goal(pw_machine *run) {
  if (pw_path_ended(run->path)) return;
  script_fail(run, 1, "the goal");
  *(atomic_int *)run->program->options.budget.interrupted = 1;
}

static void expect_goal(script *body, size_t entry_count) {
  static const char *const entries[] = {"first", "second"};
  atomic_int interrupted = 0;
  scripted program;
  scripted_open(&program, body);
  program.target.entries = entries;
  program.target.entry_count = entry_count;
  program.options.budget = pw_budget_start(60, 0);
  program.options.budget.interrupted = &interrupted;
  const pw_bugs_result *result = scripted_hunt(&program);
  assert_int_equal(result->findings.count, 1);
  assert_int_equal(result->findings.items[0].witness->finding.verdict, PW_VERDICT_CONFIRMED);
  assert_string_equal(scripted_ending(&program), "time");
  scripted_close(&program);
}

static void seeded(pw_machine *run) {
  pw_term x = script_input(run, 70), y = script_input(run, -3);
  int64_t choice = pw_path_choose_from(run->path, 1, 3, 2);
  bool is_large = script_branch(run, 2, script_less(run, script_number(run, 50), x));
  note(run, 100 * choice + (is_large ? 10 : 0) + script_branch(run, 3, script_equal(run, y, -3)));
}

TEST(the_first_path_is_the_seeds) {
  scripted program;
  scripted_open(&program, seeded);
  for (program.options.depth = 0; program.options.depth <= 3; program.options.depth += 3) {
    numbers notes = hunt_for_notes(&program);
    assert_int_equal(notes.count, 12);
    assert_int_equal(notes.items[0], 211);
    PW_RELEASE(notes);
  }
  scripted_close(&program);
}

/* Seeds 1 to 3 prefer the bits of 5, 7 and 12. */
static void four_bits(pw_machine *run) {
  static const int64_t seeds[] = {0, 5, 7, 12};
  int64_t number = 0;
  for (uint32_t i = 0; i < 4; i++) {
    pw_term bit = pw_term_variable(run->path->terms, PW_SORT_INTEGER, 0, i);
    pw_path_seed(run->path, bit, script_number(run, seeds[run->path->seed] >> i & 1));
    PW_PUSH(run->variables, bit);
  }
  for (uint32_t i = 0; i < 4; i++)
    number += (int64_t)script_branch(run, i, script_equal(run, run->variables.items[i], 1)) << i;
  note(run, number);
}

TEST(seeds_that_share_a_search_come_first_and_no_path_is_run_twice) {
  scripted program;
  scripted_open(&program, four_bits);
  program.target.seed_count = 3;
  program.options.want_corpus = true;
  numbers notes = hunt_for_notes(&program);
  assert_int_equal(notes.count, 16);
  unsigned seen = 0;
  for (size_t i = 0; i < notes.count; i++) {
    seen |= 1U << notes.items[i];
    if (i == 2) assert_int_equal(seen, 1 << 5 | 1 << 7 | 1 << 12);
  }
  assert_int_equal(seen, 0xffff);
  /* The seeds leave only one side of the third branch to cover. */
  assert_int_equal(program.result.corpus.count, 4);
  PW_RELEASE(notes);
  scripted_close(&program);
}

static void four_decisions_among_forced_ones(pw_machine *run) {
  for (uint32_t i = 0; i < 4; i++) {
    pw_term x = script_input(run, 0);
    bool is_small = script_branch(run, 1, script_less(run, x, script_number(run, 10)));
    script_branch(run, 2, script_less(run, x, script_number(run, is_small ? 20 : 5)));
  }
}

TEST(depth_counts_only_questions_with_two_answers) {
  scripted program;
  scripted_open(&program, four_decisions_among_forced_ones);
  expect(&program, 4, 16, "complete");
  expect(&program, 3, 8, "depth");
  program.options.jobs = 3;
  expect(&program, 3, 8, "depth");
  expect(&program, 1, 2, "depth");
  scripted_close(&program);
}

static void switch_then_check(pw_machine *run) {
  pw_term x = script_input(run, 0), y = script_input(run, 1);
  for (int64_t i = 0; i < 5 && !script_branch(run, 1, script_equal(run, x, i)); i++)
    pw_path_join(run->path);
  pw_term is_zero = script_equal(run, y, 0);
  pw_path_check(run->path, 2, pw_term_not(run->path->terms, is_zero), PW_END_DIVISION_BY_ZERO);
}

TEST(joined_questions_and_checks_cost_no_depth) {
  scripted program;
  scripted_open(&program, switch_then_check);
  expect(&program, 1, 12, "complete");
  assert_int_equal(program.result.findings.items[0].paths, 6);
  scripted_close(&program);
}

static void count_down(pw_machine *run) {
  pw_term x = script_input(run, 30);
  for (int64_t i = 0; !script_branch(run, 1, script_equal(run, x, i)); i++) {
    if (pw_path_ended(run->path)) return;
    if (i == 20) script_fail(run, 1, "far down");
  }
}

static void count_for_ever(pw_machine *run) {
  pw_term x = script_input(run, -1);
  for (int64_t i = 0; !pw_path_ended(run->path); i++)
    if (script_branch(run, 1, script_equal(run, x, i))) return;
}

TEST(past_the_depth_a_path_runs_on_but_not_for_ever) {
  scripted program;
  scripted_open(&program, count_down);
  expect(&program, 3, 4, "depth");
  assert_string_equal(program.result.findings.items[0].witness->call, "-1");
  program.body = count_for_ever;
  expect(&program, 3, 4, "depth");
  scripted_close(&program);
}

/* The seed takes a branch that the solver, without Z3, can leave but not come back to. */
static void lucky_seed(pw_machine *run) {
  pw_terms *terms = run->path->terms;
  pw_solver_settings(run->path->executor->solver)->query_seconds = 0;
  pw_term x = script_input(run, 100003), y = script_input(run, 700001);
  pw_term sum = pw_term_binary(terms, PW_OP_ADD, pw_term_binary(terms, PW_OP_MULTIPLY, x, x),
                               pw_term_binary(terms, PW_OP_MULTIPLY, y, y));
  if (script_branch(run, 3, script_less(run, script_number(run, 0), x)) &&
      script_branch(run, 4, script_less(run, script_number(run, 0), y)) &&
      script_branch(run, 1, script_equal(run, sum, 100003LL * 100003 + 700001LL * 700001)))
    script_branch(run, 2, script_equal(run, script_input(run, 0), 1));
}

TEST(what_lies_behind_a_branch_that_only_the_seed_solves_is_still_searched) {
  scripted program;
  scripted_open(&program, lucky_seed);
  expect(&program, 0, 5, "complete");
  expect(&program, 5, 5, "complete");
  scripted_close(&program);
}

static void narrowed(pw_machine *run) {
  pw_term x = script_input(run, 7);
  script_branch(run, 1, script_equal(run, script_input(run, 0), 1));
  script_branch(run, 1, script_equal(run, script_input(run, 0), 1));
  if (run->program->parameter) pw_path_assume(run->path, script_equal(run, x, 7));
  pw_path_narrow(run->path, "crypto:hash/2");
  pw_term value = pw_path_concretize(run->path, 2, x);
  pw_path_narrow(run->path, NULL);
  if (!run->path->is_concrete) assert_int_equal(pw_term_bits(run->path->terms, value), 7);
}

TEST(narrowing_counts_only_if_it_hides_a_path_within_the_depth) {
  scripted program;
  scripted_open(&program, narrowed);
  expect(&program, 1, 2, "depth");
  program.parameter = true;
  expect(&program, 0, 4, "complete");
  assert_false(scripted_warned(&program, "crypto"));
  program.parameter = false;
  expect(&program, 0, 4, "unsupported");
  expect(&program, 2, 4, "unsupported");
  assert_true(scripted_warned(&program, "crypto:hash/2"));
  scripted_close(&program);
}

static void any_value(pw_machine *run) {
  note(run, (int64_t)pw_term_bits(run->path->terms,
                                  pw_path_concretize(run->path, 1, script_input(run, 1000))));
}

static void large_values(pw_machine *run) {
  pw_terms *terms = run->path->terms;
  pw_term x = script_input(run, 0), base = script_number(run, INT64_MAX);
  script_bound(run, x, 1, 5);
  pw_term square = pw_term_binary(terms, PW_OP_MULTIPLY, base, base);
  pw_path_concretize(run->path, 1, pw_term_binary(terms, PW_OP_ADD, x, square));
  script_branch(run, 2, script_equal(run, script_input(run, 0), 1));
}

static void many_values(pw_machine *run) {
  pw_term x = script_input(run, 0);
  script_bound(run, x, -100, 199);
  pw_path_concretize(run->path, 1, x);
}

TEST(values_are_tried_from_the_seed_and_then_the_smallest) {
  scripted program;
  scripted_open(&program, any_value);
  numbers notes = hunt_for_notes(&program);
  const int64_t first[] = {1000, 0, 1, -1, 2, -2};
  assert_memory_equal(notes.items, first, sizeof first);
  assert_string_equal(scripted_ending(&program), "unsupported");
  PW_RELEASE(notes);
  program.body = many_values;
  expect(&program, 1, 300, "complete");
  program.body = large_values;
  expect(&program, 0, 10, "complete");
  scripted_close(&program);
}

static void spin(pw_machine *run) {
  while (!pw_path_ended(run->path)) pw_path_poll(run->path);
}

static void goal_behind_endless_paths(pw_machine *run) {
  for (uint32_t i = 0; i < 6; i++)
    if (!script_branch(run, 1, script_equal(run, script_input(run, 0), 9))) spin(run);
  reach_goal(run);
}

static void long_paths(pw_machine *run) {
  script_branch(run, 1, script_equal(run, script_input(run, 0), 9));
  for (unsigned i = 0; i < 100000 && !pw_path_ended(run->path); i++) pw_path_poll(run->path);
  script_branch(run, 2, script_equal(run, script_input(run, 0), 9));
}

TEST(an_endless_path_starves_no_other_and_a_long_one_is_finished) {
  expect_goal(goal_behind_endless_paths, 0);
  scripted program;
  scripted_open(&program, long_paths);
  expect(&program, 0, 4, "complete");
  scripted_close(&program);
}

static void branch_freely(pw_machine *run, unsigned times) {
  while (times--) script_branch(run, 1, script_equal(run, script_input(run, 0), 1));
}

static void goal_amid_many_paths(pw_machine *run) {
  branch_freely(run, 40);
  bool is_met = script_branch(run, 2, script_equal(run, script_input(run, 0), 5)) &&
                script_branch(run, 3, script_equal(run, script_input(run, 0), 6));
  branch_freely(run, 40);
  if (is_met) reach_goal(run);
}

static void goal_in_the_second_entry(pw_machine *run) {
  branch_freely(run, run->path->entry ? 0 : 60);
  if (run->path->entry && script_branch(run, 1, script_equal(run, script_input(run, 0), 1)))
    reach_goal(run);
}

/* One of 2^60 walks never falls back. */
static void goal_at_a_distant_state(pw_machine *run) {
  int64_t place = 0;
  for (int64_t i = 0; i < 60 && !pw_path_ended(run->path); i++) {
    pw_path_state(run->path, (uint64_t)(place << 8 | i));
    bool steps = script_branch(run, 1, script_equal(run, script_input(run, 0), 1));
    place = steps == (place % 3 == 0) ? place + 1 : 0;
  }
  if (place == 60) reach_goal(run);
}

TEST(the_search_reaches_what_blind_search_would_not) {
  expect_goal(goal_amid_many_paths, 0);
  expect_goal(goal_in_the_second_entry, 2);
  expect_goal(goal_at_a_distant_state, 0);
}

static void one_greedy_path(pw_machine *run) {
  if (script_branch(run, 1, script_equal(run, script_input(run, 0), 0)))
    while (!pw_path_ended(run->path)) {
      memset(pw_arena_new(&run->heap, 1, 1 << 20), 1, 1 << 20);
      pw_path_poll(run->path);
    }
  branch_freely(run, 3);
  script_fail(run, 1, "after the greedy path");
}

TEST(a_path_that_takes_all_the_memory_is_the_only_one_lost) {
#ifdef __SANITIZE_ADDRESS__
  skip(); /* freed memory stays resident */
#endif
  scripted program;
  scripted_open(&program, one_greedy_path);
  program.options.budget.memory = pw_system_resident_memory() + (64 << 20);
  expect(&program, 0, 8, "memory");
  assert_int_equal(program.result.findings.count, 1);
  scripted_close(&program);
}

static void unsupported_in_one_entry(pw_machine *run) {
  run->lines[run->path->entry + 1] = true;
  if (script_branch(run, 1, script_equal(run, script_input(run, 0), 0)) && run->path->entry == 1)
    pw_path_end(run->path, PW_END_UNSUPPORTED, "call to remove");
}

TEST(entries_are_tallied_apart_and_can_be_sharded) {
  static const char *const entries[] = {"a", "b", "c"};
  scripted program;
  scripted_open(&program, unsupported_in_one_entry);
  program.target.entries = entries;
  program.target.entry_count = PW_COUNT(entries);
  program.options.jobs = 2;
  expect(&program, 0, 5, "unsupported");
  assert_true(scripted_warned(&program, "call to remove"));
  for (size_t i = 0; i < 3; i++)
    assert_int_equal(program.result.entries.items[i].tally.cuts != 0, i == 1);
  assert_int_equal(program.result.coverage.lines.count, 7);
  for (size_t i = 0; i < 7; i++)
    assert_int_equal(program.result.coverage.lines.items[i].hit, i < 3);
  program.options.shard_count = 2;
  expect(&program, 0, 4, "complete");
  assert_string_equal(program.result.entries.items[1].name, "c");
  scripted_close(&program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_first_path_is_the_seeds),
      cmocka_unit_test(seeds_that_share_a_search_come_first_and_no_path_is_run_twice),
      cmocka_unit_test(depth_counts_only_questions_with_two_answers),
      cmocka_unit_test(joined_questions_and_checks_cost_no_depth),
      cmocka_unit_test(past_the_depth_a_path_runs_on_but_not_for_ever),
      cmocka_unit_test(what_lies_behind_a_branch_that_only_the_seed_solves_is_still_searched),
      cmocka_unit_test(narrowing_counts_only_if_it_hides_a_path_within_the_depth),
      cmocka_unit_test(values_are_tried_from_the_seed_and_then_the_smallest),
      cmocka_unit_test(an_endless_path_starves_no_other_and_a_long_one_is_finished),
      cmocka_unit_test(the_search_reaches_what_blind_search_would_not),
      cmocka_unit_test(a_path_that_takes_all_the_memory_is_the_only_one_lost),
      cmocka_unit_test(entries_are_tallied_apart_and_can_be_sharded),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

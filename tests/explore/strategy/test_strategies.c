/* The exhaustive and concolic settings of the replay engine, on scripts over two declared inputs.
 */
#include "explore/strategy/concolic.h"
#include "explore/strategy/exhaustive.h"
#include "support/scripted.h"
#include "support/test.h"

static pw_term element(pw_machine *run, uint32_t index) {
  return pw_term_variable(run->path->terms, PW_SORT_INTEGER, 0, index);
}

static pw_inputs two_numbers(int64_t low, int64_t high) {
  pw_inputs inputs = {.count = 1};
  inputs.items[0] = (pw_input){.name = "a",
                               .sort = PW_SORT_INTEGER,
                               .is_signed = true,
                               .bounded = true,
                               .low = low,
                               .high = high,
                               .rank = 1,
                               .dimensions = {2},
                               .count = 2};
  return inputs;
}

static pw_executor *open_script(scripted *program, script *body) {
  scripted_open(program, body);
  return pw_executor_new(&program->target,
                         &(pw_solver_options){program->options.budget, 10, false});
}

static void count_cost(void *costs, pw_executor *executor, const pw_outcome *outcome) {
  (void)executor;
  ++*pw_map_at(costs, outcome->cost);
}

/* Each path of these scripts has a cost of its own. */
static pw_exhaustion exhaust(script *body, int64_t low, int64_t high) {
  scripted program;
  pw_executor *executor = open_script(&program, body);
  pw_inputs inputs = two_numbers(low, high);
  pw_map costs = {0};
  pw_exhaustion result = pw_exhaust(executor, &inputs, count_cost, &costs);
  assert_int_equal(costs.count, result.paths);
  pw_map_free(&costs);
  pw_executor_free(executor);
  scripted_close(&program);
  return result;
}

static void take_value(pw_machine *run) {
  pw_path *path = run->path;
  path->outcome.cost = pw_term_bits(path->terms, pw_path_concretize(path, 1, element(run, 0)));
}

static void ask_everything(pw_machine *run) {
  pw_path *path = run->path;
  pw_path_assume(path, script_less(run, script_number(run, 0), element(run, 1)));
  bool is_less = script_branch(run, 2, script_less(run, element(run, 0), element(run, 1)));
  take_value(run);
  uint32_t choice = pw_path_choose_from(path, 3, 3, 1);
  path->outcome.cost = (path->outcome.cost * 2 + is_less) * 3 + choice;
}

TEST(every_combination_of_answers_is_one_path) {
  pw_exhaustion result = exhaust(ask_everything, 0, 3);
  /* With a[1] in 1..3, a[0] can be less at 0, 1 and 2, and not less at 1, 2 and 3. */
  assert_int_equal(result.paths, (3 + 3) * 3);
  assert_int_equal(result.stopped_by, PW_END_NONE);
}

TEST(values_near_zero_are_all_tried_and_giving_up_on_others_is_reported) {
  pw_error error;
  assert_true(pw_tunables_set("exhaustive_most_values=10", &error));
  pw_exhaustion near = exhaust(take_value, 0, 99), far = exhaust(take_value, 100000, 100099);
  pw_tunables_reset();
  assert_int_equal(near.paths, 100);
  assert_int_equal(near.stopped_by, PW_END_NONE);
  assert_int_equal(far.paths, 11);
  assert_int_equal(far.stopped_by, PW_END_UNSUPPORTED);
}

static void branch_past_a_broken_guard(pw_machine *run) {
  pw_term first = element(run, 0);
  pw_path_guard(run->path, 1, script_equal(run, first, 99), PW_END_SIGNED_OVERFLOW, first);
  run->path->outcome.cost = script_branch(run, 2, script_equal(run, first, 1));
}

TEST(a_guard_that_cannot_hold_is_passed_again_on_replay) {
  pw_exhaustion result = exhaust(branch_past_a_broken_guard, 0, 3);
  assert_int_equal(result.paths, 2);
  assert_int_equal(result.stopped_by, PW_END_NONE);
}

TEST(a_flipped_input_keeps_the_answers_before_and_changes_that_one) {
  scripted program;
  pw_executor *executor = open_script(&program, ask_everything);
  pw_inputs values = two_numbers(0, 9), flipped = values;
  values.items[0].values = (uint64_t[]){4, 7};
  pw_concolic concolic = {0};
  assert_int_equal(pw_concolic_follow(&concolic, executor, &values).cost, (4 * 2 + 1) * 3 + 1);
  assert_int_equal(concolic.replayer.stack.count, 3);
  const pw_question *value = &concolic.replayer.stack.items[2];
  assert_int_equal(value->kind, PW_QUESTION_VALUE);
  pw_term is_nine = pw_term_binary(executor->terms, PW_OP_EQUAL, value->asked,
                                   pw_term_constant(executor->terms, PW_SORT_INTEGER, 9));
  assert_false(pw_concolic_flip(&concolic, 2, is_nine, &flipped));
  assert_true(pw_concolic_flip(&concolic, 2,
                               pw_replayer_constraint(&concolic.replayer, value, false), &flipped));
  const uint64_t *found = flipped.items[0].values;
  assert_true(found[0] != 4 && found[0] < found[1]);
  assert_int_equal(pw_concolic_follow(&concolic, executor, &flipped).cost,
                   (found[0] * 2 + 1) * 3 + 1);
  pw_inputs_free(&flipped);
  pw_concolic_free(&concolic);
  pw_executor_free(executor);
  scripted_close(&program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_combination_of_answers_is_one_path),
      cmocka_unit_test(values_near_zero_are_all_tried_and_giving_up_on_others_is_reported),
      cmocka_unit_test(a_guard_that_cannot_hold_is_passed_again_on_replay),
      cmocka_unit_test(a_flipped_input_keeps_the_answers_before_and_changes_that_one),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Random programs, searched symbolically and by trying every input. */
#include "base/random.h"
#include "base/tunables.h"
#include "support/scripted.h"
#include "support/test.h"

#include <string.h>

enum { PROGRAMS = 120, INPUTS = 3, VALUES = 6, ALL_INPUTS = VALUES * VALUES * VALUES, STEPS = 10 };

typedef enum action { BRANCH, CHECK, CONCRETIZE, ASSUME, REPORT_STATE, ACTION_COUNT } action;

/* What a program does next depends on all the answers so far, which `history` hashes. */
typedef struct step {
  action action;
  unsigned left, right;
  int64_t offset;
} step;

static step step_after(uint64_t history) {
  pw_random random = {history};
  uint64_t action = pw_random_below(&random, 2 * ACTION_COUNT);
  unsigned left = (unsigned)pw_random_below(&random, INPUTS);
  unsigned right = (left + 1 + (unsigned)pw_random_below(&random, INPUTS - 1)) % INPUTS;
  int64_t offset = (int64_t)pw_random_below(&random, VALUES) - 2;
  return (step){action < ACTION_COUNT ? action : BRANCH, left, right, offset};
}

/* The history at the end, or 0 if an assumption fails. */
static uint64_t run_concretely(uint64_t history, const int64_t *inputs) {
  for (unsigned i = 0; i < STEPS; i++) {
    step next = step_after(history);
    bool holds = inputs[next.left] < inputs[next.right] + next.offset;
    if (next.action == ASSUME && !holds) return 0;
    if (next.action == CHECK && !holds) break;
    history = pw_hash_mix(history, next.action == CONCRETIZE ? (uint64_t)inputs[next.left]
                                                             : next.action == BRANCH && holds);
  }
  return history;
}

static uint64_t take_step(pw_machine *run, uint32_t site, step next) {
  pw_path *path = run->path;
  const pw_term *inputs = run->variables.items;
  pw_term sum =
      pw_term_binary(path->terms, PW_OP_ADD, inputs[next.right], script_number(run, next.offset));
  pw_term condition = script_less(run, pw_path_known(path, inputs[next.left]), sum);
  if (next.action == CHECK) pw_path_check(path, site, condition, PW_END_ASSERTION);
  if (next.action == ASSUME) pw_path_assume(path, condition);
  if (next.action == REPORT_STATE) pw_path_state(path, site);
  if (next.action == CONCRETIZE)
    return pw_term_bits(path->terms, pw_path_concretize(path, site, inputs[next.left]));
  return next.action == BRANCH && script_branch(run, site, condition);
}

/* Every path fails, so that every path is listed. */
static void run_symbolically(pw_machine *run) {
  uint64_t history = run->program->parameter;
  for (unsigned i = 0; i < INPUTS; i++) script_bound(run, script_input(run, i), 0, VALUES - 1);
  for (uint32_t i = 0; i < STEPS && !pw_path_ended(run->path); i++)
    history = pw_hash_mix(history, take_step(run, i, step_after(history)));
  script_fail(run, 1, "the end");
}

static size_t collect_histories(uint64_t program, pw_map *histories) {
  for (int64_t i = 0; i < ALL_INPUTS; i++) {
    int64_t inputs[INPUTS] = {i % VALUES, i / VALUES % VALUES, i / VALUES / VALUES};
    uint64_t history = run_concretely(program, inputs);
    if (history) pw_map_at(histories, history);
  }
  return histories->count;
}

/* Returns a hash of the inputs. */
static uint64_t expect_each_path_once(scripted *program) {
  pw_map histories = {0};
  const pw_bugs_result *result = scripted_hunt(program);
  assert_string_equal(scripted_ending(program), "complete");
  assert_int_equal(result->tally.paths, collect_histories(program->parameter, &histories));
  assert_int_equal(result->failing.count, histories.count);
  uint64_t hash = 0;
  for (size_t i = 0; i < result->failing.count; i++) {
    char *next = (char *)result->failing.items[i]->call;
    hash += pw_hash_bytes(next, strlen(next));
    int64_t inputs[INPUTS];
    for (unsigned k = 0; k < INPUTS; k++) inputs[k] = strtoll(next, &next, 10);
    uint64_t *times = pw_map_find(&histories, run_concretely(program->parameter, inputs));
    assert_non_null(times);
    assert_int_equal(++*times, 1);
  }
  pw_map_free(&histories);
  return hash;
}

static const char PLAIN_ORDER[] = "search_postpones_repeats=0,search_longest_streak=0,"
                                  "search_edge_tries=0,frontier_most_favoured=0";

TEST(every_path_is_run_once_and_gives_the_same_input_however_it_is_searched) {
  for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
    scripted program;
    scripted_open(&program, run_symbolically);
    program.parameter = seed;
    program.options.max_inputs = ALL_INPUTS;
    uint64_t alone = expect_each_path_once(&program);
    assert_true(pw_tunables_set(PLAIN_ORDER, &(pw_error){0}));
    assert_int_equal(expect_each_path_once(&program), alone);
    pw_tunables_reset();
    program.options.jobs = 3;
    assert_int_equal(expect_each_path_once(&program), alone);
    program.options.depth = STEPS;
    assert_int_equal(expect_each_path_once(&program), alone);
    scripted_close(&program);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_path_is_run_once_and_gives_the_same_input_however_it_is_searched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

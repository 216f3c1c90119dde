/* The tactics that solve a whole query, on random terms. Trying every value one by one is the
 * oracle where there are few, and elsewhere a point at which the constraints are known to hold. */
#include "solve/constraint/slice.h"
#include "solve/domain/interval.h"
#include "solve/incremental.h"
#include "solve/portfolio.h"
#include "solve/tactic/bisect.h"
#include "solve/tactic/bit_blast.h"
#include "solve/tactic/enumerate.h"
#include "solve/tactic/int_blast.h"
#include "support/random_terms.h"
#include "support/test.h"

enum { MOST_ROOTS = 256, EFFORT = 1 << 16, MINUTE = 60 * 1000 * 1000 };

typedef struct trial {
  term_source source;
  pw_store store;
  pw_portfolio portfolio;
  pw_slice slice;
  pw_query query;
} trial;

static trial open_trial(const pw_sort *sorts, size_t count) {
  trial run = {.source = {pw_terms_new(), {1}, sorts, count}};
  pw_store_init(&run.store, run.source.terms,
                &(pw_solver_options){pw_budget_start(3600, SIZE_MAX), 0, false});
  return run;
}

static void close_trial(trial *run) {
  pw_query_free(&run->query);
  pw_slice_free(&run->slice);
  pw_portfolio_free(&run->portfolio);
  pw_store_free(&run->store);
  pw_terms_free(run->source.terms);
}

/* Gives each variable a random bound or two, which makes circuits narrow. */
static void draw_domains(trial *run) {
  pw_terms *terms = run->source.terms;
  pw_store_reset(&run->store);
  for (size_t i = 0; i < run->source.sort_count * RANDOM_VARIABLES * 2; i++) {
    pw_sort sort = run->source.sorts[i % run->source.sort_count];
    if (sort == PW_SORT_BOOL || (sort > 64 && !pw_sort_is_float(sort))) continue;
    pw_term variable = pw_term_variable(terms, sort, sort, random_below(&run->source, 2));
    pw_op less = pw_sort_is_float(sort) ? PW_OP_FLOAT_LESS
                                        : PW_OP_SIGNED_LESS + random_below(&run->source, 2);
    pw_term bound = pw_term_binary(terms, less, variable, random_constant(&run->source, sort));
    run->store.model.moves.count = 0;
    pw_incremental_add(&run->store, NULL,
                       random_below(&run->source, 2) ? bound : pw_term_not(terms, bound));
  }
}

static void pose_slice(trial *run) {
  pw_query_free(&run->query);
  run->query = pw_query_new(&run->store, &run->portfolio.backends, &run->slice.constraints, NULL);
}

static void pose(trial *run, pw_term constraint) {
  assert_true(pw_slice_component(&run->store, constraint, MOST_ROOTS, &run->slice));
  pose_slice(run);
}

static bool has_solution(trial *run, size_t variable) {
  const pw_dag *dag = run->query.dag;
  if (variable == dag->variables.count) return pw_query_is_satisfied(&run->query);
  pw_sort sort = pw_term_sort(run->source.terms, dag->variables.items[variable]);
  for (uint64_t bits = 0; bits <= pw_sort_mask(sort); bits++) {
    run->query.values[variable] = (pw_value){bits, PW_NO_TERM};
    if (has_solution(run, variable + 1)) return true;
  }
  return false;
}

static pw_answer solve(trial *run, pw_tactic *tactic, size_t effort) {
  pw_answer answer = tactic(&run->query, effort);
  if (answer == PW_SAT) assert_true(pw_query_is_satisfied(&run->query));
  return answer;
}

static pw_term has_its_value(trial *run, pw_term term) {
  pw_terms *terms = run->source.terms;
  pw_term value =
      pw_value_term(terms, pw_term_sort(terms, term), pw_model_evaluate(&run->store, term));
  return pw_term_binary(terms, PW_OP_EQUAL, term, value);
}

TEST(circuits_and_columns_agree_with_trying_each_value) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 1, 2, 4};
  trial run = open_trial(sorts, PW_COUNT(sorts));
  unsigned answers[3] = {0};
  for (unsigned round = 0; round < 3000; round++) {
    draw_domains(&run);
    pw_term wanted = random_term(&run.source, 4, 1 + round % 3).raw;
    pose(&run,
         pw_term_binary(run.source.terms, PW_OP_EQUAL, wanted, random_constant(&run.source, 4)));
    pw_answer blasted = solve(&run, pw_bit_blast_solve, SIZE_MAX);
    pw_answer expected = has_solution(&run, 0) ? PW_SAT : PW_UNSAT;
    assert_int_equal(blasted, expected);
    assert_int_equal(solve(&run, pw_enumerate_solve, SIZE_MAX / 2), expected);
    answers[expected]++;
  }
  assert_true(answers[PW_SAT] > 500 && answers[PW_UNSAT] > 500);
  close_trial(&run);
}

/* That a random term has the value that it has at some point within the domains. */
static pw_term draw_truth(trial *run, unsigned depth) {
  pw_sort sort = run->source.sorts[random_below(&run->source, (unsigned)run->source.sort_count)];
  draw_domains(run);
  return has_its_value(run, random_term(&run->source, sort, depth).raw);
}

TEST(wide_circuits_refute_nothing_that_holds) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 8, 13, 32, 64, 70};
  trial run = open_trial(sorts, PW_COUNT(sorts));
  unsigned solved = 0;
  for (unsigned round = 0; round < 600; round++) {
    pose(&run, draw_truth(&run, 1 + round % 2));
    pw_answer answer = solve(&run, pw_bit_blast_solve, EFFORT);
    assert_int_not_equal(answer, PW_UNSAT);
    solved += answer == PW_SAT;
  }
  assert_true(solved > 500);
  close_trial(&run);
}

TEST(integers_refute_nothing_that_holds) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 1, 8, 32, 64, 70};
  trial run = open_trial(sorts, PW_COUNT(sorts));

  unsigned asked = 0;
  for (unsigned round = 0; round < 400; round++) {
    pose(&run, draw_truth(&run, 1 + round % 2));
    /* With the variables fixed, nothing is hard for Z3. */
    for (size_t i = 0; i < run.query.dag->variables.count; i++)
      PW_PUSH(run.slice.constraints, has_its_value(&run, run.query.dag->variables.items[i]));
    pose_slice(&run);
    pw_answer answer = solve(&run, pw_int_blast_solve, MINUTE);
    assert_int_not_equal(answer, PW_UNSAT);
    asked += answer == PW_SAT;
  }
  assert_true(asked > 50);
  close_trial(&run);
}

TEST(ranges_of_floats_refute_nothing_that_holds) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 8, 32, 64, PW_SORT_FLOAT, PW_SORT_DOUBLE};
  trial run = open_trial(sorts, PW_COUNT(sorts));
  unsigned solved = 0;
  for (unsigned round = 0; round < 3000; round++) {
    pw_term truth = draw_truth(&run, 1 + round % 3);
    assert_int_equal(pw_interval_of(&run.store, truth).high, 1);
    pose(&run, truth);
    pw_answer answer = solve(&run, pw_bisect_solve, EFFORT / 8);
    assert_int_not_equal(answer, PW_UNSAT);
    solved += answer == PW_SAT;
  }
  assert_true(solved > 500);
  close_trial(&run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(circuits_and_columns_agree_with_trying_each_value),
      cmocka_unit_test(wide_circuits_refute_nothing_that_holds),
      cmocka_unit_test(integers_refute_nothing_that_holds),
      cmocka_unit_test(ranges_of_floats_refute_nothing_that_holds)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The methods that solve a whole query, on random terms. Trying every value one by one is the
 * oracle where there are few, and elsewhere a point at which the constraints are known to hold. */
#include "solve/bisect.h"
#include "solve/blast.h"
#include "solve/domain.h"
#include "solve/enumerate.h"
#include "solve/export.h"
#include "solve/integers.h"
#include "solve/prover.h"
#include "support/random_terms.h"
#include "support/test.h"

enum { MOST_VARIABLES = 32, MOST_ROOTS = 256, EFFORT = 1 << 16 };

typedef struct trial {
  term_source source;
  pw_solver *solver;
  pw_term_list constraints;
  uint32_t roots[MOST_ROOTS];
  pw_value values[MOST_VARIABLES];
} trial;

static trial open_trial(const pw_sort *sorts, size_t count) {
  trial run = {.source = {pw_terms_new(), {1}, sorts, count}};
  run.solver = pw_solver_new(run.source.terms,
                             &(pw_solver_options){pw_budget_start(3600, SIZE_MAX), 0, false});
  return run;
}

static void close_trial(trial *run) {
  PW_RELEASE(run->constraints);
  pw_solver_free(run->solver);
  pw_terms_free(run->source.terms);
}

/* Gives each variable a random bound or two, which makes circuits narrow. */
static void draw_domains(trial *run) {
  pw_terms *terms = run->source.terms;
  pw_solver_reset(run->solver);
  for (size_t i = 0; i < run->source.sort_count * RANDOM_VARIABLES * 2; i++) {
    pw_sort sort = run->source.sorts[i % run->source.sort_count];
    if (sort == PW_SORT_BOOL || (sort > 64 && !pw_sort_is_float(sort))) continue;
    pw_term variable = pw_term_variable(terms, sort, sort, random_below(&run->source, 2));
    pw_op less = pw_sort_is_float(sort) ? PW_OP_FLOAT_LESS
                                        : PW_OP_SIGNED_LESS + random_below(&run->source, 2);
    pw_term bound = pw_term_binary(terms, less, variable, random_constant(&run->source, sort));
    pw_solver_add(run->solver, random_below(&run->source, 2) ? bound : pw_term_not(terms, bound));
  }
}

static void pose(trial *run, pw_term constraint) {
  pw_slice slice = {0};
  assert_true(pw_export_component(run->solver, constraint, MOST_ROOTS - 1, &slice));
  PW_RELEASE(run->constraints);
  PW_RELEASE(slice.vertices);
  run->constraints = slice.constraints;
  pw_listing_clear(&run->solver->listing);
  for (size_t i = 0; i < run->constraints.count; i++)
    run->roots[i] =
        pw_listing_add(&run->solver->listing, run->source.terms, run->constraints.items[i]);
  for (size_t i = 0; i < MOST_VARIABLES; i++) run->values[i] = (pw_value){0};
}

static bool is_satisfied(trial *run) {
  pw_solver *solver = run->solver;
  PW_RESERVE(solver->step_values, solver->listing.steps.count);
  pw_listing_run(&solver->listing, solver->terms, run->values, solver->step_values.items);
  for (size_t i = 0; i < run->constraints.count; i++)
    if (!solver->step_values.items[run->roots[i]].bits) return false;
  return true;
}

static bool has_solution(trial *run, size_t variable) {
  const pw_listing *listing = &run->solver->listing;
  if (variable == listing->variables.count) return is_satisfied(run);
  pw_sort sort = pw_term_sort(run->source.terms, listing->variables.items[variable]);
  for (uint64_t bits = 0; bits <= pw_sort_mask(sort); bits++) {
    run->values[variable] = (pw_value){bits, PW_NO_TERM};
    if (has_solution(run, variable + 1)) return true;
  }
  return false;
}

static pw_answer checked(trial *run, pw_answer answer) {
  if (answer == PW_SAT) assert_true(is_satisfied(run));
  return answer;
}

#define SOLVE(run, method, ...)                                                                    \
  checked(run, method((run)->solver, (run)->roots, (run)->constraints.count, __VA_ARGS__,          \
                      (run)->values))

TEST(circuits_and_columns_agree_with_trying_each_value) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 1, 2, 4};
  trial run = open_trial(sorts, PW_COUNT(sorts));
  unsigned answers[3] = {0};
  for (unsigned round = 0; round < 3000; round++) {
    draw_domains(&run);
    pw_term wanted = random_term(&run.source, 4, 1 + round % 3).raw;
    pose(&run,
         pw_term_binary(run.source.terms, PW_OP_EQUAL, wanted, random_constant(&run.source, 4)));
    pw_answer blasted = SOLVE(&run, pw_blast_solve, SIZE_MAX);
    pw_answer expected = has_solution(&run, 0) ? PW_SAT : PW_UNSAT;
    assert_int_equal(blasted, expected);
    assert_int_equal(SOLVE(&run, pw_enumerate_solve, 0, SIZE_MAX / 2), expected);
    answers[expected]++;
  }
  assert_true(answers[PW_SAT] > 500 && answers[PW_UNSAT] > 500);
  close_trial(&run);
}

/* That a random term has the value that it has at some point within the domains. */
static pw_term draw_truth(trial *run, unsigned depth) {
  pw_sort sort = run->source.sorts[random_below(&run->source, (unsigned)run->source.sort_count)];
  draw_domains(run);
  pw_term term = random_term(&run->source, sort, depth).raw;
  return pw_term_binary(run->source.terms, PW_OP_EQUAL, term, pw_solver_value(run->solver, term));
}

TEST(wide_circuits_refute_nothing_that_holds) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 8, 13, 32, 64, 70};
  trial run = open_trial(sorts, PW_COUNT(sorts));
  unsigned solved = 0;
  for (unsigned round = 0; round < 600; round++) {
    pose(&run, draw_truth(&run, 1 + round % 2));
    pw_answer answer = SOLVE(&run, pw_blast_solve, EFFORT);
    assert_int_not_equal(answer, PW_UNSAT);
    solved += answer == PW_SAT;
  }
  assert_true(solved > 500);
  close_trial(&run);
}

TEST(integers_refute_nothing_that_holds) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 1, 8, 32, 64, 70};
  trial run = open_trial(sorts, PW_COUNT(sorts));
  run.solver->z3 = pw_z3_new();
  unsigned asked = 0;
  for (unsigned round = 0; round < 400; round++) {
    pose(&run, draw_truth(&run, 1 + round % 2));
    /* With the variables fixed, nothing is hard for Z3. */
    pw_listing *listing = &run.solver->listing;
    for (size_t i = 0; i < listing->variables.count; i++) {
      pw_term variable = listing->variables.items[i];
      pw_term same = pw_term_binary(run.source.terms, PW_OP_EQUAL, variable,
                                    pw_solver_value(run.solver, variable));
      run.roots[run.constraints.count] = pw_listing_add(listing, run.source.terms, same);
      PW_PUSH(run.constraints, same);
    }
    pw_answer answer = pw_integers_solve(run.solver, run.roots, run.constraints.count,
                                         &run.solver->options.budget, run.values);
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
    assert_int_equal(pw_range_of(run.solver, truth).high, 1);
    pose(&run, truth);
    pw_answer answer = SOLVE(&run, pw_bisect_solve, EFFORT / 8);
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

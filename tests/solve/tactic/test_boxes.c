/* Arithmetic on doubles with Z3 switched off: what has a model is never refuted. */
#include "base/random.h"
#include "solve/solver.h"
#include "support/test.h"
#include "term/dag.h"

#include <float.h>
#include <math.h>

enum { VARIABLES = 2, ROUNDS = 3000, CONSTRAINTS = 4 };

static const double numbers[] = {0,      -0.0,  1,       -1,       0.5,      2.5, -3,
                                 1e-300, 1e300, DBL_MAX, -DBL_MAX, INFINITY, NAN};

static pw_term number(pw_terms *terms, double value) {
  return pw_value_term(terms, PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, value));
}

static pw_term variable(pw_terms *terms, uint32_t index) {
  return pw_term_variable(terms, PW_SORT_DOUBLE, 0, index);
}

static pw_solver *solver_without_z3(pw_terms *terms) {
  return pw_solver_new(terms, &(pw_solver_options){pw_budget_start(3600, SIZE_MAX), 0, false});
}

static pw_term formula(pw_terms *terms, pw_random *random, unsigned depth) {
  uint64_t kind = pw_random_below(random, depth ? 6 : 3);
  if (kind == 0) return number(terms, numbers[pw_random_below(random, PW_COUNT(numbers))]);
  if (kind < 3) return variable(terms, (uint32_t)pw_random_below(random, VARIABLES));
  pw_term left = formula(terms, random, depth - 1);
  if (kind == 3) return pw_term_unary(terms, PW_OP_FLOAT_NEGATE + pw_random_below(random, 7), left);
  pw_term right = formula(terms, random, depth - 1);
  return pw_term_binary(terms, PW_OP_FLOAT_ADD + pw_random_below(random, 4), left, right);
}

static bool holds(pw_terms *terms, pw_term condition, const pw_value *point) {
  pw_dag dag = {0};
  pw_value values[64];
  for (uint32_t i = 0; i < VARIABLES; i++) pw_dag_add(&dag, terms, variable(terms, i));
  uint32_t root = pw_dag_add(&dag, terms, condition);
  pw_dag_evaluate(&dag, terms, point, values);
  pw_dag_free(&dag);
  return values[root].bits;
}

TEST(constraints_that_hold_at_a_point_are_not_refuted) {
  pw_terms *terms = pw_terms_new();
  pw_solver *solver = solver_without_z3(terms);
  pw_random random = {1};
  for (unsigned round = 0; round < ROUNDS; round++) {
    pw_value point[VARIABLES];
    for (size_t i = 0; i < VARIABLES; i++)
      point[i] =
          pw_value_from_real(PW_SORT_DOUBLE, numbers[pw_random_below(&random, PW_COUNT(numbers))]);
    for (unsigned i = 0; i < CONSTRAINTS; i++) {
      pw_term left = formula(terms, &random, i), right = formula(terms, &random, i / 2);
      pw_term test =
          pw_term_binary(terms, PW_OP_FLOAT_EQUAL + pw_random_below(&random, 3), left, right);
      if (!holds(terms, test, point)) test = pw_term_not(terms, test);
      assert_int_not_equal(pw_solver_add(solver, test), PW_UNSAT);
    }
    pw_solver_reset(solver);
  }
  pw_solver_free(solver);
  pw_terms_free(terms);
}

TEST(a_quotient_by_a_large_number_does_not_overflow) {
  pw_terms *terms = pw_terms_new();
  pw_solver *solver = solver_without_z3(terms);
  pw_term most = number(terms, DBL_MAX), least = number(terms, -DBL_MAX);
  for (uint32_t i = 0; i < VARIABLES; i++) {
    pw_solver_add(solver, pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, least, variable(terms, i)));
    pw_solver_add(solver, pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, variable(terms, i), most));
  }
  pw_term size = pw_term_unary(terms, PW_OP_FLOAT_ABS, variable(terms, 1));
  assert_int_equal(
      pw_solver_add(solver, pw_term_binary(terms, PW_OP_FLOAT_LESS, number(terms, 1), size)),
      PW_SAT);
  pw_term quotient =
      pw_term_binary(terms, PW_OP_FLOAT_DIVIDE, variable(terms, 0), variable(terms, 1));
  assert_int_equal(pw_solver_add(solver, pw_term_binary(terms, PW_OP_FLOAT_LESS, most, quotient)),
                   PW_UNSAT);
  pw_solver_free(solver);
  pw_terms_free(terms);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(constraints_that_hold_at_a_point_are_not_refuted),
      cmocka_unit_test(a_quotient_by_a_large_number_does_not_overflow)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

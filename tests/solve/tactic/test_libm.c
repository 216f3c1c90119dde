/* The functions of libm: their intervals against their values, and what bisection solves. */
#include "base/random.h"
#include "solve/domain/float_interval.h"
#include "solve/solver.h"
#include "support/test.h"
#include "term/value.h"

#include <float.h>

enum { ROUNDS = 4000 };

static pw_term number(pw_terms *terms, double value) {
  return pw_value_term(terms, PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, value));
}

static double any_double(pw_random *random) {
  static const double edges[] = {0,       1,       2, 3, 0.5, M_PI_2, M_PI, 710, DBL_TRUE_MIN,
                                 DBL_MAX, INFINITY};
  double size = pw_random_below(random, 2) ? edges[pw_random_below(random, PW_COUNT(edges))]
                                           : ldexp((double)pw_random_below(random, 1000),
                                                   (int)pw_random_below(random, 24) - 16);
  return pw_random_below(random, 3) ? size : -size;
}

/* One that holds the point: the point alone, a short one, or one that reaches to another number. */
static pw_float_interval around(pw_random *random, double point) {
  double ends[2];
  for (unsigned i = 0; i < 2; i++) {
    uint64_t kind = pw_random_below(random, 4);
    ends[i] = kind == 0   ? any_double(random)
              : kind == 1 ? point + (double)pw_random_below(random, 9) / 2 - 2
                          : point;
  }
  return pw_float_interval_around(point, point, ends[0], ends[1]);
}

TEST(an_interval_holds_each_result) {
  pw_terms *terms = pw_terms_new();
  pw_random random = {1};
  for (pw_op op = 0; op < PW_OP_COUNT; op++)
    for (unsigned round = 0; pw_op_is_libm(op) && round < ROUNDS; round++) {
      double a = any_double(&random), b = any_double(&random);
      pw_term term = pw_term_ops[op].arity == 1
                         ? pw_term_unary(terms, op, number(terms, a))
                         : pw_term_binary(terms, op, number(terms, a), number(terms, b));
      double result = pw_value_real(PW_SORT_DOUBLE, pw_value_of(terms, term));
      pw_float_interval first = around(&random, a), second = around(&random, b);
      pw_float_interval range = pw_float_interval_apply(op, first, second);
      if (isnan(result) ? !range.may_be_nan : !(range.low <= result && result <= range.high))
        fail_msg("%s of %g in %g..%g and %g in %g..%g is %g, outside %g..%g", pw_term_ops[op].name,
                 a, first.low, first.high, b, second.low, second.high, result, range.low,
                 range.high);
    }
  pw_terms_free(terms);
}

TEST(bisection_decides_conditions_on_an_unbounded_integer) {
  pw_terms *terms = pw_terms_new();
  pw_solver *solver =
      pw_solver_new(terms, &(pw_solver_options){pw_budget_start(600, SIZE_MAX), 60, false});
  pw_term count = pw_term_variable(terms, PW_SORT_INTEGER, 0, 0);
  pw_term real = pw_term_convert(terms, PW_OP_SIGNED_TO_FLOAT, PW_SORT_DOUBLE, count);
  pw_term product = pw_term_binary(terms, PW_OP_FLOAT_MULTIPLY, real,
                                   pw_term_unary(terms, PW_OP_FLOAT_LOG2, real));
  assert_int_equal(
      pw_solver_add(solver, pw_term_binary(terms, PW_OP_SIGNED_LESS,
                                           pw_term_constant(terms, PW_SORT_INTEGER, 0), count)),
      PW_SAT);
  assert_int_equal(pw_solver_add(solver, pw_term_binary(terms, PW_OP_SIGNED_LESS, count,
                                                        pw_term_constant(terms, PW_SORT_INTEGER,
                                                                         INT64_C(1) << 50))),
                   PW_SAT);
  assert_int_equal(
      pw_solver_add(solver, pw_term_binary(terms, PW_OP_FLOAT_EQUAL, product, number(terms, 1000))),
      PW_UNSAT);
  double wanted = 123456789 * log2(123456789);
  assert_int_equal(pw_solver_add(solver, pw_term_binary(terms, PW_OP_FLOAT_EQUAL, product,
                                                        number(terms, wanted))),
                   PW_SAT);
  assert_int_equal(pw_solver_bits(solver, count), 123456789);
  pw_solver_free(solver);
  pw_terms_free(terms);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_interval_holds_each_result),
      cmocka_unit_test(bisection_decides_conditions_on_an_unbounded_integer)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

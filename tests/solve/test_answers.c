/* Limits, the cache, and values at the edges of what the cheap layers can hold. */
#include "base/memory.h"
#include "base/system.h"
#include "solve/solver.h"
#include "support/test.h"
#include "term/value.h"

typedef struct fixture {
  pw_terms *terms;
  pw_solver *solver;
} fixture;

static int open_fixture(void **state) {
  fixture *made = *state = pw_memory_new(1, sizeof *made);
  made->terms = pw_terms_new();
  made->solver =
      pw_solver_new(made->terms, &(pw_solver_options){pw_budget_start(600, SIZE_MAX), 60, false});
  return 0;
}

static int close_fixture(void **state) {
  fixture *made = *state;
  pw_solver_free(made->solver);
  pw_terms_free(made->terms);
  free(made);
  return 0;
}

#define TERMS (((fixture *)*state)->terms)
#define SOLVER (((fixture *)*state)->solver)
#define VARIABLE(sort, index) pw_term_variable(TERMS, sort, 0, index)
#define NUMBER(sort, value) pw_term_constant(TERMS, sort, (uint64_t)(value))
#define APPLY(op, left, right) pw_term_binary(TERMS, PW_OP_##op, left, right)
#define EXPECT(answer, constraint) assert_int_equal(pw_solver_add(SOLVER, constraint), answer)
#define ANSWERED(layer) (pw_solver_statistics(SOLVER)->answered[PW_LAYER_##layer])

/* Asks for the factors of a product of two 61-bit and 64-bit primes. */
static void expect_no_factors(void **state) {
  pw_term x = VARIABLE(64, 0), y = VARIABLE(64, 1);
  EXPECT(PW_SAT, APPLY(UNSIGNED_LESS, x, y));
  size_t mark = pw_solver_mark(SOLVER);
  pw_term product = APPLY(MULTIPLY, pw_term_convert(TERMS, PW_OP_ZERO_EXTEND, 128, x),
                          pw_term_convert(TERMS, PW_OP_ZERO_EXTEND, 128, y));
  pw_wide target = (pw_wide)2305843009213693951U * 18446744073709551557U;
  EXPECT(PW_UNKNOWN, APPLY(EQUAL, product, pw_term_wide(TERMS, 128, target)));
  assert_int_equal(pw_solver_mark(SOLVER), mark);
  assert_true(pw_solver_bits(SOLVER, x) < pw_solver_bits(SOLVER, y));
}

static pw_term square_is_two(void **state, uint32_t index) {
  return APPLY(EQUAL, APPLY(MULTIPLY, VARIABLE(32, index), VARIABLE(32, index)), NUMBER(32, 2));
}

TEST(a_hard_query_is_unknown_and_z3_recovers) {
  pw_solver_settings(SOLVER)->query_seconds = 0.1;
  expect_no_factors(state);
  pw_solver_settings(SOLVER)->query_seconds = 60;
  EXPECT(PW_UNSAT, square_is_two(state, 5));
  assert_int_equal(pw_solver_statistics(SOLVER)->unknown, 1);
}

TEST(an_interrupt_stops_real_work) {
  static const atomic_int interrupted = 1;
  pw_solver_settings(SOLVER)->budget.interrupted = &interrupted;
  expect_no_factors(state);
}

TEST(the_limit_on_memory_stops_real_work) {
  pw_solver_settings(SOLVER)->budget.memory = pw_system_resident_memory() + (1 << 20);
  pw_solver_settings(SOLVER)->query_seconds = 1e6;
  expect_no_factors(state);
  assert_true(pw_budget_left(&pw_solver_settings(SOLVER)->budget) > 0);
}

TEST(without_z3_the_answer_is_unknown) {
  pw_solver_settings(SOLVER)->query_seconds = 0;
  EXPECT(PW_UNKNOWN, square_is_two(state, 0));
  assert_int_equal(ANSWERED(Z3), 0);
}

TEST(the_cache_ignores_names_and_outlives_sweeps) {
  for (uint32_t i = 0; i < 10; i++) {
    EXPECT(PW_UNSAT, square_is_two(state, i));
    pw_solver_keep(SOLVER);
    pw_terms_sweep(TERMS);
  }
  assert_int_equal(ANSWERED(BITS), 1);
  assert_int_equal(ANSWERED(CACHE), 9);
}

TEST(integers_have_no_bound) {
  pw_term x = VARIABLE(PW_SORT_INTEGER, 0), y = VARIABLE(PW_SORT_INTEGER, 1);
  pw_term large = NUMBER(PW_SORT_INTEGER, INT64_MAX), huge = APPLY(MULTIPLY, large, large);
  EXPECT(PW_SAT, APPLY(SIGNED_LESS, x, y));
  size_t mark = pw_solver_mark(SOLVER);
  EXPECT(PW_SAT, APPLY(SIGNED_LESS, huge, x));
  EXPECT(PW_UNSAT, APPLY(SIGNED_LESS, y, large));
  pw_solver_keep(SOLVER);
  pw_terms_sweep(TERMS);
  assert_true(pw_solver_bits(SOLVER, APPLY(SIGNED_LESS, x, y)));
  pw_solver_undo(SOLVER, mark);
  EXPECT(PW_SAT, APPLY(EQUAL, y, NUMBER(PW_SORT_INTEGER, 0)));
  assert_true(pw_solver_bits(SOLVER, APPLY(SIGNED_LESS, x, y)));
}

TEST(integers_are_solved_through_their_bits) {
  pw_term x = VARIABLE(PW_SORT_INTEGER, 0), y = VARIABLE(PW_SORT_INTEGER, 1);
  pw_term mixed = APPLY(XOR, pw_term_extract(TERMS, x, 0, 128), pw_term_extract(TERMS, y, 0, 128));
  pw_term whole = pw_term_convert(TERMS, PW_OP_SIGN_EXTEND, PW_SORT_INTEGER, mixed);
  pw_solver_settings(SOLVER)->query_seconds = 0;
  EXPECT(PW_SAT, APPLY(EQUAL, whole, NUMBER(PW_SORT_INTEGER, 12345)));
  assert_int_equal(pw_solver_bits(SOLVER, x) ^ pw_solver_bits(SOLVER, y), 12345);
  pw_solver_settings(SOLVER)->query_seconds = 60;
  pw_term low = pw_term_extract(TERMS, VARIABLE(PW_SORT_INTEGER, 2), 0, 32);
  EXPECT(PW_UNSAT, APPLY(EQUAL, APPLY(ADD, low, low), NUMBER(32, 12345)));
}

TEST(integers_are_solved_through_floats) {
  pw_term x[3];
  for (uint32_t i = 0; i < 3; i++) {
    pw_term integer = VARIABLE(PW_SORT_INTEGER, i);
    EXPECT(PW_SAT, APPLY(SIGNED_LESS, NUMBER(PW_SORT_INTEGER, 100), integer));
    x[i] = pw_term_convert(TERMS, PW_OP_SIGNED_TO_FLOAT, PW_SORT_DOUBLE, integer);
  }
  pw_term three = NUMBER(PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, 3).bits);
  pw_term third = APPLY(FLOAT_DIVIDE, APPLY(FLOAT_ADD, x[0], x[1]), three);
  EXPECT(PW_SAT, APPLY(FLOAT_LESS, x[2], third));
  EXPECT(PW_SAT, APPLY(FLOAT_LESS, APPLY(FLOAT_MULTIPLY, x[0], three), third));
  EXPECT(PW_SAT, APPLY(FLOAT_EQUAL, pw_term_unary(TERMS, PW_OP_FLOAT_FLOOR, third), x[2]));
}

TEST(floats_are_round_where_they_can_be) {
  pw_term x = VARIABLE(PW_SORT_DOUBLE, 0), y = VARIABLE(PW_SORT_DOUBLE, 1);
  pw_term half = pw_value_term(TERMS, PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, 0.5));
  EXPECT(PW_SAT, APPLY(FLOAT_LESS, x, y));
  assert_int_equal(pw_solver_bits(SOLVER, y), pw_value_from_real(PW_SORT_DOUBLE, 1).bits);
  EXPECT(PW_SAT, APPLY(FLOAT_AT_MOST, half, x));
  size_t mark = pw_solver_mark(SOLVER);
  EXPECT(PW_SAT, APPLY(FLOAT_AT_MOST, y, NUMBER(PW_SORT_DOUBLE, pw_term_bits(TERMS, half) + 1)));
  assert_int_equal(pw_solver_value(SOLVER, x), half);
  pw_solver_undo(SOLVER, mark);
  EXPECT(PW_UNSAT, APPLY(FLOAT_AT_MOST, y, half));
  assert_int_equal(ANSWERED(Z3), 0);
}

TEST(bounds_decide_arithmetic_without_z3) {
  pw_solver_settings(SOLVER)->query_seconds = 0;
  pw_term a = VARIABLE(32, 0), b = VARIABLE(32, 1), difference = APPLY(SUBTRACT, a, b);
  EXPECT(PW_SAT, APPLY(UNSIGNED_LESS, a, NUMBER(32, 1000000)));
  EXPECT(PW_SAT, APPLY(UNSIGNED_LESS, b, NUMBER(32, 1000000)));
  EXPECT(PW_UNSAT, pw_term_not(TERMS, APPLY(SUBTRACT_FITS, a, b)));
  EXPECT(PW_SAT, APPLY(SIGNED_LESS, NUMBER(32, 0), difference));
  EXPECT(PW_UNSAT, APPLY(SIGNED_LESS, a, b));
  EXPECT(PW_SAT, APPLY(EQUAL, a, NUMBER(32, 1)));
  EXPECT(PW_SAT, APPLY(EQUAL, b, NUMBER(32, 0)));
  EXPECT(PW_UNSAT, APPLY(EQUAL, APPLY(ADD, a, b), NUMBER(32, 1000)));
}

TEST(a_variable_differs_from_its_own_sum) {
  pw_term x = VARIABLE(32, 0), step = VARIABLE(32, 1);
  EXPECT(PW_SAT, APPLY(UNSIGNED_LESS, x, NUMBER(32, 10)));
  EXPECT(PW_SAT, APPLY(UNSIGNED_LESS, APPLY(SUBTRACT, step, NUMBER(32, 1)), NUMBER(32, 4)));
  EXPECT(PW_UNSAT, APPLY(EQUAL, x, APPLY(ADD, step, x)));
}

TEST(bounds_on_a_derived_variable_reach_other_terms) {
  pw_solver_settings(SOLVER)->query_seconds = 0;
  for (uint32_t i = 0; i < 3; i++)
    EXPECT(PW_SAT, APPLY(UNSIGNED_LESS, VARIABLE(32, i), NUMBER(32, 1000000)));
  pw_term part = VARIABLE(32, 1);
  EXPECT(PW_SAT, APPLY(UNSIGNED_LESS, NUMBER(32, 5), APPLY(ADD, VARIABLE(32, 0), part)));
  EXPECT(PW_SAT, APPLY(EQUAL, part, NUMBER(32, 0)));
  EXPECT(PW_UNSAT, APPLY(EQUAL, APPLY(MULTIPLY, part, VARIABLE(32, 2)), NUMBER(32, 1000)));
}

TEST(a_difference_may_be_said_to_fit_afterwards) {
  pw_solver_settings(SOLVER)->query_seconds = 0;
  pw_term a = VARIABLE(32, 0), b = VARIABLE(32, 1);
  EXPECT(PW_SAT, APPLY(SIGNED_LESS, NUMBER(32, 0), APPLY(SUBTRACT, a, b)));
  EXPECT(PW_SAT, APPLY(SUBTRACT_FITS, a, b));
  EXPECT(PW_UNSAT, APPLY(SIGNED_LESS, a, b));
}

TEST(forced_values_are_known) {
  pw_term x = VARIABLE(32, 0), slot = APPLY(AND, VARIABLE(32, 1), NUMBER(32, 15));
  pw_term twice = APPLY(ADD, x, x);
  assert_int_equal(pw_solver_known(SOLVER, twice), twice);
  EXPECT(PW_SAT, APPLY(EQUAL, x, NUMBER(32, 21)));
  EXPECT(PW_SAT, APPLY(EQUAL, slot, NUMBER(32, 9)));
  assert_int_equal(pw_solver_known(SOLVER, twice), NUMBER(32, 42));
  assert_int_equal(pw_solver_known(SOLVER, slot), NUMBER(32, 9));
  pw_solver_reset(SOLVER);
  assert_int_equal(pw_solver_bits(SOLVER, x), 0);
  assert_int_equal(pw_solver_known(SOLVER, slot), slot);
}

/* Nothing is stored, and the whole chain is never walked again. */
TEST(a_fixed_variable_decides_conditions_of_any_length) {
  pw_solver_settings(SOLVER)->query_seconds = 0;
  pw_term x = VARIABLE(32, 0), mixed = x;
  uint32_t expected = 27;
  EXPECT(PW_SAT, APPLY(EQUAL, x, NUMBER(32, expected)));
  size_t mark = pw_solver_mark(SOLVER);
  for (unsigned turn = 0; turn < 100000; turn++) {
    mixed = APPLY(XOR, APPLY(MULTIPLY, mixed, NUMBER(32, 33)), x);
    expected = expected * 33 ^ 27;
    EXPECT(PW_SAT, APPLY(EQUAL, mixed, NUMBER(32, expected)));
    EXPECT(PW_UNSAT, APPLY(UNSIGNED_LESS, mixed, NUMBER(32, expected)));
  }
  assert_int_equal(pw_solver_mark(SOLVER), mark);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_fixture, close_fixture)

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(a_hard_query_is_unknown_and_z3_recovers),
      CASE(an_interrupt_stops_real_work),
      CASE(the_limit_on_memory_stops_real_work),
      CASE(without_z3_the_answer_is_unknown),
      CASE(the_cache_ignores_names_and_outlives_sweeps),
      CASE(integers_have_no_bound),
      CASE(integers_are_solved_through_their_bits),
      CASE(integers_are_solved_through_floats),
      CASE(floats_are_round_where_they_can_be),
      CASE(bounds_decide_arithmetic_without_z3),
      CASE(a_variable_differs_from_its_own_sum),
      CASE(a_difference_may_be_said_to_fit_afterwards),
      CASE(bounds_on_a_derived_variable_reach_other_terms),
      CASE(forced_values_are_known),
      CASE(a_fixed_variable_decides_conditions_of_any_length),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

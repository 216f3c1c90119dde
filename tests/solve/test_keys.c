/* What a caller gets that wants any one model: narrowed keys, and a graph that is kept small. Z3 is
 * off, so only difference logic can order this many keys. */
#include "base/random.h"
#include "base/tunables.h"
#include "solve/solver.h"
#include "support/test.h"

enum { KEYS = 120, ROOM = 256 };

typedef struct problem {
  pw_terms *terms;
  pw_solver *solver;
  pw_term_list given;
} problem;

static problem open_problem(void) {
  pw_terms *terms = pw_terms_new();
  pw_solver_options options = {.budget = pw_budget_start(3600, SIZE_MAX)};
  return (problem){.terms = terms, .solver = pw_solver_new(terms, &options)};
}

static void close_problem(problem *self) {
  for (size_t i = 0; i < self->given.count; i++)
    assert_true(pw_solver_bits(self->solver, self->given.items[i]));
  PW_RELEASE(self->given);
  pw_solver_free(self->solver);
  pw_terms_free(self->terms);
}

static pw_answer add(problem *self, pw_term constraint) {
  pw_answer answer = pw_solver_add_narrowing(self->solver, constraint, ROOM);
  if (answer == PW_SAT) PW_PUSH(self->given, constraint);
  return answer;
}

static pw_term by_constant(pw_terms *terms, pw_op op, pw_term term, uint64_t constant) {
  return pw_term_binary(terms, op, term,
                        pw_term_constant(terms, pw_term_sort(terms, term), constant));
}

typedef enum shape { SHIFTED, WRAPPING, REMAINDER, TWO_VARIABLES, SHAPES } shape;

static pw_term make_key(pw_terms *terms, shape kind, uint32_t index) {
  pw_term variable = pw_term_variable(terms, 32, 0, index);
  uint64_t tie_breaker = index * 37 % KEYS;
  if (kind == REMAINDER) return by_constant(terms, PW_OP_UNSIGNED_REMAINDER, variable, 200);
  if (kind == WRAPPING)
    return by_constant(terms, PW_OP_ADD, by_constant(terms, PW_OP_MULTIPLY, variable, 1000),
                       tie_breaker);
  pw_term high = by_constant(terms, PW_OP_SHIFT_LEFT,
                             pw_term_convert(terms, PW_OP_SIGN_EXTEND, 64, variable), 32);
  if (kind == SHIFTED) return by_constant(terms, PW_OP_OR, high, tie_breaker);
  return pw_term_binary(
      terms, PW_OP_OR, high,
      pw_term_convert(terms, PW_OP_ZERO_EXTEND, 64, pw_term_variable(terms, 32, 1, index)));
}

TEST(every_pivot_can_be_the_least_key_and_few_arcs_are_kept) {
  assert_true(pw_tunables_set("reduction_arcs=64", &(pw_error){0}));
  for (shape kind = 0; kind < SHAPES; kind++) {
    problem self = open_problem();
    pw_term keys[KEYS];
    for (uint32_t i = 0; i < KEYS; i++) keys[i] = make_key(self.terms, kind, i);
    for (size_t pivot = 0; pivot < KEYS; pivot++)
      for (size_t i = pivot + 1; i < KEYS; i++)
        assert_int_equal(
            add(&self, pw_term_binary(self.terms, PW_OP_UNSIGNED_LESS, keys[pivot], keys[i])),
            PW_SAT);
    assert_int_equal(
        add(&self, pw_term_binary(self.terms, PW_OP_UNSIGNED_LESS, keys[KEYS - 1], keys[0])),
        PW_UNSAT);
    pw_term_list kept = {0};
    pw_solver_export(self.solver, &kept);
    assert_in_range(kept.count, KEYS - 1, 20 * KEYS);
    PW_RELEASE(kept);
    close_problem(&self);
  }
  pw_tunables_reset();
}

/* A solver that drops no arc is the oracle. Most orderings are not strict, so there are cycles. */
TEST(dropping_arcs_changes_no_answer) {
  assert_true(pw_tunables_set("reduction_arcs=2,reduction_growth=2", &(pw_error){0}));
  pw_random random = {0};
  for (unsigned round = 0; round < 300; round++) {
    problem self = open_problem();
    pw_solver *whole = pw_solver_new(self.terms, pw_solver_settings(self.solver));
    uint64_t variables = 4 + round % 12;
    for (unsigned step = 0; step < 200; step++) {
      pw_term left =
          pw_term_variable(self.terms, 32, 0, (uint32_t)pw_random_below(&random, variables));
      pw_term right =
          pw_term_variable(self.terms, 32, 0, (uint32_t)pw_random_below(&random, variables));
      pw_term less = pw_term_binary(self.terms, PW_OP_SIGNED_LESS, left, right);
      if (pw_random_below(&random, 2 + round % 7)) less = pw_term_not(self.terms, less);
      assert_int_equal(add(&self, less), pw_solver_add(whole, less));
    }
    pw_solver_free(whole);
    close_problem(&self);
  }
  pw_tunables_reset();
}

TEST(a_hash_is_not_narrowed) {
  problem self = open_problem();
  pw_term first = pw_term_variable(self.terms, 32, 0, 0),
          second = pw_term_variable(self.terms, 32, 0, 1);
  add(&self, pw_term_binary(self.terms, PW_OP_UNSIGNED_LESS,
                            by_constant(self.terms, PW_OP_MULTIPLY, second, 0x41c64e6d),
                            by_constant(self.terms, PW_OP_MULTIPLY, first, 0x41c64e6d)));
  assert_int_equal(add(&self, by_constant(self.terms, PW_OP_EQUAL, first, 1000000)), PW_SAT);
  close_problem(&self);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_pivot_can_be_the_least_key_and_few_arcs_are_kept),
      cmocka_unit_test(dropping_arcs_changes_no_answer),
      cmocka_unit_test(a_hash_is_not_narrowed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

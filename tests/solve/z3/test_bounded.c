/* Integers put to Z3 as bit-vectors. */
#include "base/random.h"
#include "solve/solver.h"
#include "solve/z3/backend.h"
#include "support/test.h"

enum { VARIABLES = 2, WIDTH = 17, ROUNDS = 300 };

typedef struct bench {
  pw_terms *terms;
  pw_random random;
} bench;

static pw_term integer(bench *self, int64_t number) {
  return pw_term_constant(self->terms, PW_SORT_INTEGER, (uint64_t)number);
}

static pw_term variable(bench *self, uint64_t index) {
  return pw_term_variable(self->terms, PW_SORT_INTEGER, 1000, (uint32_t)index);
}

static pw_term with(bench *self, pw_op op, pw_term left, int64_t right) {
  return pw_term_binary(self->terms, op, left, integer(self, right));
}

/* At or beside a power of two, or its negative. */
static int64_t edge(bench *self) {
  int64_t power = INT64_C(1) << pw_random_below(&self->random, WIDTH);
  int64_t number = power - (int64_t)pw_random_below(&self->random, 3);
  return pw_random_below(&self->random, 2) ? PW_MIN(number, (1 << (WIDTH - 1)) - 1) : -number;
}

static pw_term expression(bench *self, unsigned depth) {
  pw_terms *terms = self->terms;
  pw_random *random = &self->random;
  if (!depth) return variable(self, pw_random_below(random, VARIABLES));
  pw_term a = expression(self, depth - 1);
  pw_term b = pw_random_below(random, 2) ? expression(self, depth - 1) : integer(self, edge(self));
  pw_op extension = PW_OP_ZERO_EXTEND + pw_random_below(random, 2);
  pw_term less = pw_term_binary(terms, PW_OP_SIGNED_LESS, a, b);
  switch (pw_random_below(random, 12)) {
  case 0: return pw_term_unary(terms, PW_OP_NEGATE, a);
  case 1: return pw_term_if(terms, less, a, b);
  case 2: return pw_term_convert(terms, extension, PW_SORT_INTEGER, less);
  case 3:
    return pw_term_convert(terms, extension, PW_SORT_INTEGER,
                           pw_term_extract(terms, a, (unsigned)pw_random_below(random, 24), 12));
  case 4:
  case 5: return pw_term_binary(terms, PW_OP_AND + pw_random_below(random, 3), a, b);
  default: return pw_term_binary(terms, PW_OP_ADD + pw_random_below(random, 5), a, b);
  }
}

TEST(words_compute_what_integers_do) {
  bench self = {pw_terms_new(), {1}};
  pw_z3 *z3 = pw_z3_new();
  pw_budget budget = pw_budget_start(600, SIZE_MAX);
  for (unsigned round = 0; round < ROUNDS; round++) {
    pw_dag dag = {0};
    uint32_t roots[VARIABLES + 1];
    pw_value given[VARIABLES], found[VARIABLES], steps[256];
    for (unsigned i = 0; i < VARIABLES; i++) {
      int64_t number = edge(&self);
      given[i] = pw_value_of(self.terms, integer(&self, number));
      roots[i] = pw_dag_add(&dag, self.terms, with(&self, PW_OP_EQUAL, variable(&self, i), number));
    }
    pw_term term = expression(&self, 1 + round % 3);
    uint32_t at = pw_dag_add(&dag, self.terms, term);
    pw_dag_evaluate(&dag, self.terms, given, steps);
    pw_term value = pw_value_term(self.terms, PW_SORT_INTEGER, steps[at]);
    roots[VARIABLES] =
        pw_dag_add(&dag, self.terms, pw_term_binary(self.terms, PW_OP_EQUAL, term, value));
    pw_z3_query query = {&dag, roots, VARIABLES + 1, PW_FLOATS_EXACT, WIDTH};
    assert_int_equal(pw_z3_solve(z3, self.terms, &query, &budget, found, &(uint64_t){0}), PW_SAT);
    for (unsigned i = 0; i < VARIABLES; i++) assert_int_equal(found[i].bits, given[i].bits);
    pw_dag_free(&dag);
  }
  pw_z3_free(z3);
  pw_terms_free(self.terms);
}

TEST(a_solution_wider_than_any_word_is_not_refuted) {
  bench self = {pw_terms_new(), {1}};
  pw_solver *solver =
      pw_solver_new(self.terms, &(pw_solver_options){pw_budget_start(600, SIZE_MAX), 60, false});
  pw_term x = variable(&self, 0), high = x;
  for (unsigned i = 0; i < 2; i++) high = with(&self, PW_OP_SIGNED_DIVIDE, high, INT64_C(1) << 40);
  assert_int_equal(pw_solver_add(solver, with(&self, PW_OP_SIGNED_LESS, x, -5)), PW_SAT);
  pw_term both =
      pw_term_binary(self.terms, PW_OP_ADD, high, with(&self, PW_OP_SIGNED_REMAINDER, x, 256));
  assert_int_equal(pw_solver_add(solver, with(&self, PW_OP_EQUAL, both, -1000)), PW_SAT);
  pw_solver_free(solver);
  pw_terms_free(self.terms);
}

TEST(what_z3_is_told_of_bitwise_operators_is_true) {
  static const int64_t numbers[] = {-6, -3, -1, 0, 3, 6};
  bench self = {pw_terms_new(), {1}};
  pw_z3 *z3 = pw_z3_new();
  pw_budget budget = pw_budget_start(600, SIZE_MAX);
  pw_term x = variable(&self, 0), y = variable(&self, 1);
  for (size_t pair = 0; pair < PW_COUNT(numbers) * PW_COUNT(numbers); pair++) {
    int64_t a = numbers[pair / PW_COUNT(numbers)], b = numbers[pair % PW_COUNT(numbers)];
    pw_term facts[] = {
        with(&self, PW_OP_EQUAL, x, a), with(&self, PW_OP_EQUAL, y, b),
        with(&self, PW_OP_EQUAL, pw_term_binary(self.terms, PW_OP_AND, x, y), a & b),
        with(&self, PW_OP_EQUAL, pw_term_binary(self.terms, PW_OP_OR, y, x), a | b),
        with(&self, PW_OP_EQUAL, pw_term_binary(self.terms, PW_OP_XOR, x, y), a ^ b)};
    pw_dag dag = {0};
    uint32_t roots[PW_COUNT(facts)];
    for (size_t i = 0; i < PW_COUNT(facts); i++) roots[i] = pw_dag_add(&dag, self.terms, facts[i]);
    pw_z3_query query = {&dag, roots, PW_COUNT(facts), PW_FLOATS_EXACT, 0};
    pw_value found[VARIABLES];
    assert_int_equal(pw_z3_solve(z3, self.terms, &query, &budget, found, &(uint64_t){0}), PW_SAT);
    pw_dag_free(&dag);
  }
  pw_z3_free(z3);
  pw_terms_free(self.terms);
}

/* Positive numbers that share no bit need a column each, above those of the constants. */
TEST(bitwise_operators_get_as_many_bits_as_their_comparisons_need) {
  enum { NUMBERS = 3, LEAST_BITS = 70 };
  bench self = {pw_terms_new(), {1}};
  pw_terms *terms = self.terms;
  pw_solver *solver =
      pw_solver_new(terms, &(pw_solver_options){pw_budget_start(600, SIZE_MAX), 60, false});
  pw_term mask = pw_term_wide(terms, PW_SORT_INTEGER, ((pw_wide)1 << LEAST_BITS) - 1),
          all = PW_TRUE;
  for (unsigned i = 0; i < NUMBERS; i++) {
    pw_term x = variable(&self, i);
    all = pw_term_binary(terms, PW_OP_AND, all, pw_term_binary(terms, PW_OP_SIGNED_LESS, mask, x));
    all = pw_term_binary(terms, PW_OP_AND, all,
                         with(&self, PW_OP_EQUAL, pw_term_binary(terms, PW_OP_AND, x, mask), 0));
    pw_term shared = pw_term_binary(terms, PW_OP_AND, x, variable(&self, (i + 1) % NUMBERS));
    all = pw_term_binary(terms, PW_OP_AND, all, with(&self, PW_OP_EQUAL, shared, 0));
  }
  assert_int_equal(pw_solver_add(solver, all), PW_SAT);
  pw_term either = pw_term_binary(terms, PW_OP_XOR, variable(&self, 0), variable(&self, 1));
  pw_term third = pw_term_binary(terms, PW_OP_AND, either, variable(&self, 2));
  assert_int_equal(pw_solver_add(solver, pw_term_not(terms, with(&self, PW_OP_EQUAL, third, 0))),
                   PW_UNSAT);
  pw_solver_free(solver);
  pw_terms_free(terms);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(words_compute_what_integers_do),
      cmocka_unit_test(bitwise_operators_get_as_many_bits_as_their_comparisons_need),
      cmocka_unit_test(what_z3_is_told_of_bitwise_operators_is_true),
      cmocka_unit_test(a_solution_wider_than_any_word_is_not_refuted)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

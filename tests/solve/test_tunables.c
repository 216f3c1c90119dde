/* Switching off any one heuristic of the terms or the solver changes no answer. Each problem has
 * the shape that some of them are for. */
#include "base/memory.h"
#include "base/tunables.h"
#include "solve/solver.h"
#include "support/test.h"
#include "term/value.h"

typedef struct fixture {
  pw_terms *terms;
  pw_solver *solver;
} fixture;

#define VARIABLE(sort, index) pw_term_variable(self->terms, sort, 0, index)
#define NUMBER(sort, value) pw_term_constant(self->terms, sort, (uint64_t)(value))
#define REAL(value) NUMBER(PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, value).bits)
#define APPLY(op, left, right) pw_term_binary(self->terms, PW_OP_##op, left, right)
#define WIDEN(sort, term) pw_term_convert(self->terms, PW_OP_ZERO_EXTEND, sort, term)
#define NOT(condition) pw_term_not(self->terms, condition)
#define EXPECT(answer, constraint) assert_int_equal(add(self, constraint), answer)

static pw_answer add(const fixture *self, pw_term constraint) {
  pw_answer answer = pw_solver_add(self->solver, constraint);
  if (answer == PW_SAT) assert_true(pw_solver_bits(self->solver, constraint));
  return answer;
}

static void bound(const fixture *self, pw_term term, int low, int high) {
  pw_sort sort = pw_term_sort(self->terms, term);
  EXPECT(PW_SAT, NOT(APPLY(SIGNED_LESS, term, NUMBER(sort, low))));
  EXPECT(PW_SAT, NOT(APPLY(SIGNED_LESS, NUMBER(sort, high), term)));
}

/* Each value goes between the two before it, so long chains are pushed again and again. */
static void insert_in_the_middle(const fixture *self) {
  pw_term low = VARIABLE(32, 0), high = VARIABLE(32, 1);
  for (uint32_t i = 2; i < 600; i++) {
    EXPECT(PW_SAT, APPLY(SIGNED_LESS, low, VARIABLE(32, i)));
    EXPECT(PW_SAT, APPLY(SIGNED_LESS, VARIABLE(32, i), high));
    *(i % 2 ? &low : &high) = VARIABLE(32, i);
  }
  EXPECT(PW_UNSAT, APPLY(SIGNED_LESS, VARIABLE(32, 1), VARIABLE(32, 0)));
}

static void shortest_paths(const fixture *self) {
  for (uint32_t i = 0; i < 3; i++) bound(self, VARIABLE(32, i), 1, 1000);
  pw_term path = APPLY(ADD, VARIABLE(32, 0), VARIABLE(32, 1));
  EXPECT(PW_SAT, APPLY(SIGNED_LESS, path, VARIABLE(32, 2)));
  EXPECT(PW_UNSAT, APPLY(SIGNED_LESS, VARIABLE(32, 2), VARIABLE(32, 0)));
}

static void pigeonholes(const fixture *self) {
  for (uint32_t i = 0; i < 4; i++) {
    bound(self, VARIABLE(32, i), 0, 2);
    for (uint32_t k = 0; k < i; k++)
      EXPECT(k == 2 ? PW_UNSAT : PW_SAT, NOT(APPLY(EQUAL, VARIABLE(32, i), VARIABLE(32, k))));
  }
}

static void ordered_masks(const fixture *self) {
  for (uint32_t i = 0; i < 3; i++)
    EXPECT(i == 2 ? PW_UNSAT : PW_SAT,
           APPLY(UNSIGNED_LESS, APPLY(AND, VARIABLE(32, i), NUMBER(32, 0xff0)),
                 APPLY(AND, VARIABLE(32, (i + 1) % 3), NUMBER(32, 0xff0))));
}

static void header_bytes(const fixture *self) {
  pw_term high = APPLY(SHIFT_LEFT, WIDEN(32, VARIABLE(8, 0)), NUMBER(32, 8));
  pw_term word = APPLY(OR, high, WIDEN(32, VARIABLE(8, 1)));
  EXPECT(PW_SAT, APPLY(EQUAL, word, NUMBER(32, 0x4d5a)));
  pw_term is_small = APPLY(UNSIGNED_LESS, VARIABLE(8, 0), NUMBER(8, 9));
  pw_term flag = pw_term_if(self->terms, is_small, NUMBER(32, 1), NUMBER(32, 2));
  EXPECT(PW_UNSAT, APPLY(EQUAL, flag, NUMBER(32, 1)));
}

static void checksum(const fixture *self) {
  pw_term sum = NUMBER(16, 1);
  for (uint32_t i = 2; i < 50; i++)
    sum = APPLY(XOR, APPLY(XOR, sum, WIDEN(16, VARIABLE(8, i))),
                APPLY(SHIFT_LEFT, sum, NUMBER(16, 3)));
  EXPECT(PW_SAT, APPLY(EQUAL, APPLY(CONCAT, VARIABLE(8, 0), VARIABLE(8, 1)), sum));
  EXPECT(PW_SAT, APPLY(EQUAL, VARIABLE(8, 9), NUMBER(8, 'x')));
  EXPECT(PW_SAT, APPLY(EQUAL, sum, NUMBER(16, 0x1234)));
  EXPECT(PW_UNSAT, APPLY(EQUAL, VARIABLE(8, 0), NUMBER(8, 0x13)));
}

static void hashes(const fixture *self) {
  pw_term hash = VARIABLE(16, 0);
  for (unsigned round = 0; round < 6; round++)
    hash = APPLY(MULTIPLY, APPLY(XOR, hash, APPLY(SHIFT_RIGHT, hash, NUMBER(16, 7))),
                 NUMBER(16, 0x9e37));
  EXPECT(PW_SAT, APPLY(EQUAL, APPLY(AND, hash, NUMBER(16, 0xff)), NUMBER(16, 77)));
  EXPECT(PW_UNSAT, APPLY(EQUAL, APPLY(MULTIPLY, VARIABLE(32, 1), VARIABLE(32, 1)), NUMBER(32, 2)));
}

static void floats(const fixture *self) {
  pw_term x = VARIABLE(PW_SORT_DOUBLE, 0), size = pw_term_unary(self->terms, PW_OP_FLOAT_ABS, x);
  EXPECT(PW_SAT, APPLY(FLOAT_LESS, size, REAL(1)));
  EXPECT(PW_SAT, APPLY(FLOAT_LESS, REAL(1.25), APPLY(FLOAT_ADD, x, REAL(1))));
  EXPECT(PW_UNSAT, APPLY(FLOAT_LESS, REAL(4), APPLY(FLOAT_ADD, x, REAL(1))));
}

static void integers(const fixture *self) {
  pw_term x = VARIABLE(PW_SORT_INTEGER, 0), y = VARIABLE(PW_SORT_INTEGER, 1),
          z = VARIABLE(PW_SORT_INTEGER, 2);
  bound(self, x, 2, 100);
  bound(self, y, 2, 100);
  EXPECT(PW_SAT, APPLY(EQUAL, APPLY(MULTIPLY, x, y), NUMBER(PW_SORT_INTEGER, 391)));
  pw_term field = APPLY(SIGNED_REMAINDER, APPLY(SIGNED_DIVIDE, z, NUMBER(PW_SORT_INTEGER, 256)),
                        NUMBER(PW_SORT_INTEGER, 256));
  EXPECT(PW_SAT, APPLY(EQUAL, field, NUMBER(PW_SORT_INTEGER, 165)));
  pw_term real = pw_term_convert(self->terms, PW_OP_SIGNED_TO_FLOAT, PW_SORT_DOUBLE, x);
  EXPECT(PW_UNSAT, APPLY(FLOAT_LESS, real, REAL(10)));
}

static void deferred_residues(const fixture *self) {
  for (uint32_t i = 0; i < 8; i++) {
    pw_term residue = APPLY(UNSIGNED_REMAINDER, VARIABLE(32, i), NUMBER(32, 4));
    pw_solver_defer(self->solver, APPLY(EQUAL, residue, NUMBER(32, 3)));
    pw_solver_defer(self->solver, APPLY(SIGNED_LESS, VARIABLE(32, i), VARIABLE(32, i + 1)));
  }
  assert_int_equal(pw_solver_settle(self->solver), PW_SAT);
  for (uint32_t i = 0; i < 8; i++)
    assert_int_equal(pw_solver_bits(self->solver, VARIABLE(32, i)) % 4, 3);
}

static void solve_all(void **state) {
  static void (*const problems[])(const fixture *) = {
      insert_in_the_middle, shortest_paths, pigeonholes, ordered_masks,
      header_bytes,         hashes,         floats,      integers,
      deferred_residues,    checksum};
  pw_tunables_reset();
  assert_true(pw_tunables_set(*state, &(pw_error){0}));
  fixture self = {.terms = pw_terms_new()};
  self.solver =
      pw_solver_new(self.terms, &(pw_solver_options){pw_budget_start(3600, SIZE_MAX), 60, false});
  for (size_t i = 0; i < PW_COUNT(problems); i++) {
    pw_solver_reset(self.solver);
    problems[i](&self);
  }
  pw_solver_free(self.solver);
  pw_terms_free(self.terms);
}

#define OFF(tunable)                                                                               \
  { .name = #tunable, .test_func = solve_all, .initial_state = #tunable "=0" }

int main(void) {
  const struct CMUnitTest tests[] = {
      {.name = "defaults", .test_func = solve_all, .initial_state = ""},
      OFF(term_tree_nodes),
      OFF(term_comparison_rewrites),
      OFF(term_lookup_cells),
      OFF(term_join_bytes_nodes),
      {.name = "bytes_nodes", .test_func = solve_all, .initial_state = "bytes_nodes=1"},
      OFF(domain_round_floats),
      OFF(linear_sums),
      OFF(affine_depth),
      OFF(repair_pivots),
      OFF(relabel),
      OFF(batch_unary_steps),
      OFF(disequality_splits),
      OFF(local_attempts),
      OFF(field_assignments),
      OFF(refine_rounds),
      OFF(refine_restoring),
      OFF(enumerate_hash),
      OFF(slice_neighbourhood),
      OFF(cache_nodes),
      OFF(portfolio_enumerate_first),
      OFF(portfolio_abstraction),
      OFF(portfolio_boxes),
      OFF(portfolio_sample_first),
      OFF(portfolio_pin),
      OFF(portfolio_gauss),
      OFF(portfolio_bit_blast_first),
      OFF(portfolio_climb_first),
      OFF(portfolio_bisect),
      OFF(portfolio_enumerate_second),
      OFF(portfolio_int_blast),
      OFF(portfolio_bit_blast_last),
      OFF(portfolio_smt_first),
      OFF(portfolio_enumerate_last),
      OFF(portfolio_smt),
      OFF(portfolio_climb_last),
      OFF(portfolio_sample_last),
      OFF(z3_relax_floats),
      OFF(z3_bounded),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The SAT solver on random 3-SAT near its threshold, against trying every assignment. */
#include "base/random.h"
#include "solve/sat/cdcl.h"
#include "support/test.h"

enum { VARIABLES = 12, CLAUSES = 56, ROUNDS = 300 };

typedef struct formula {
  pw_sat_literal clauses[CLAUSES][3];
} formula;

/* Variable i + 1 has bit i of the assignment. */
static bool holds(const formula *given, unsigned assignment) {
  for (unsigned i = 0; i < CLAUSES; i++) {
    bool is_met = false;
    for (unsigned k = 0; k < 3; k++) {
      pw_sat_literal literal = given->clauses[i][k];
      is_met |= (assignment >> (literal / 2 - 1) & 1) != (literal & 1);
    }
    if (!is_met) return false;
  }
  return true;
}

static formula draw(pw_sat *sat, pw_random *random) {
  pw_sat_reset(sat);
  for (unsigned i = 0; i < VARIABLES; i++) pw_sat_variable(sat, pw_random_below(random, 2), true);
  formula drawn;
  for (unsigned i = 0; i < CLAUSES; i++) {
    pw_sat_literal *clause = drawn.clauses[i];
    for (unsigned k = 0, used = 0; k < 3; k++) {
      do clause[k] = 2 + (pw_sat_literal)pw_random_below(random, 2 * VARIABLES);
      while (used >> clause[k] / 2 & 1);
      used |= 1U << clause[k] / 2;
    }
    pw_sat_clause(sat, clause[0], clause[1], clause[2]);
  }
  return drawn;
}

TEST(it_agrees_with_trying_every_assignment) {
  pw_sat *sat = pw_sat_new();
  pw_random random = {1};
  pw_budget budget = pw_budget_start(3600, SIZE_MAX);
  unsigned satisfiable = 0;
  for (unsigned round = 0; round < ROUNDS; round++) {
    formula given = draw(sat, &random);
    unsigned first = 0, model = 0;
    while (first < 1 << VARIABLES && !holds(&given, first)) first++;
    bool has_model = first < 1 << VARIABLES;
    assert_int_equal(pw_sat_solve(sat, SIZE_MAX, &budget), has_model ? PW_SAT : PW_UNSAT);
    for (unsigned i = 0; i < VARIABLES; i++) model |= (unsigned)pw_sat_value(sat, 2 * i + 2) << i;
    assert_int_equal(holds(&given, model), has_model);
    satisfiable += has_model;
  }
  assert_in_range(satisfiable, ROUNDS / 5, ROUNDS - ROUNDS / 5);
  pw_sat_free(sat);
}

TEST(without_effort_the_answer_is_unknown) {
  pw_sat *sat = pw_sat_new();
  draw(sat, &(pw_random){1});
  pw_budget budget = pw_budget_start(3600, SIZE_MAX);
  assert_int_equal(pw_sat_solve(sat, 0, &budget), PW_UNKNOWN);
  pw_sat_free(sat);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_agrees_with_trying_every_assignment),
                                     cmocka_unit_test(without_effort_the_answer_is_unknown)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

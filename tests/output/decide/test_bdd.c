/* BDDs and the decider, against truth tables. */
#include "base/random.h"
#include "output/decide/decider.h"
#include "support/page_models.h"
#include "support/test.h"

enum { FLAGS = 6, ROUNDS = 300 };

/* A condition, with a bit for each assignment of the flags under which it holds. */
typedef struct formula {
  const pw_page_condition *condition;
  uint64_t table;
} formula;

typedef struct generator {
  page_builder builder;
  pw_random random;
  formula flags[FLAGS];
  pw_bdd_manager bdds;
} generator;

static generator *start(uint64_t seed) {
  generator *self = pw_memory_new(1, sizeof *self);
  self->random = (pw_random){seed};
  pw_bdd_start(&self->bdds);
  for (int i = 0; i < FLAGS; i++) {
    self->flags[i].condition = page_flag(&self->builder, "flag");
    for (uint64_t row = 0; row < 1 << FLAGS; row++) self->flags[i].table |= (row >> i & 1) << row;
  }
  return self;
}

static void finish(generator *self) {
  pw_bdd_free(&self->bdds);
  pw_arena_free(&self->builder.arena);
  free(self);
}

static formula random_formula(generator *self, unsigned depth) {
  formula made = self->flags[pw_random_below(&self->random, FLAGS)];
  if (depth) {
    formula left = random_formula(self, depth - 1);
    formula right = random_formula(self, (unsigned)pw_random_below(&self->random, depth));
    made = (formula){page_logic(&self->builder, left.condition, right.condition),
                     left.table & right.table};
  }
  if (pw_random_below(&self->random, 2)) return made;
  return (formula){page_logic(&self->builder, made.condition, NULL), ~made.table};
}

TEST(conditions_have_one_bdd_exactly_if_they_have_one_table) {
  generator *self = start(1);
  formula formulas[ROUNDS];
  pw_bdd bdds[ROUNDS];
  unsigned equal = 0;
  for (int i = 0; i < ROUNDS; i++) {
    formulas[i] = random_formula(self, 3);
    bdds[i] = pw_bdd_of(&self->bdds, formulas[i].condition);
    assert_int_equal(bdds[i] == PW_BDD_FALSE, formulas[i].table == 0);
    assert_int_equal(bdds[i] == PW_BDD_TRUE, formulas[i].table == UINT64_MAX);
    for (int k = 0; k < i; k++) {
      assert_int_equal(bdds[i] == bdds[k], formulas[i].table == formulas[k].table);
      equal += bdds[i] == bdds[k];
    }
  }
  assert_true(equal > 0);
  finish(self);
}

TEST(a_bdd_that_grows_too_tall_becomes_an_inexact_variable) {
  generator *self = start(0);
  pw_bdd all = PW_BDD_TRUE;
  unsigned exact = 0;
  for (; !pw_bdd_is_inexact(&self->bdds, all) && exact < 1000; exact++)
    all = pw_bdd_and(&self->bdds, all, pw_bdd_fresh(&self->bdds, false));
  assert_in_range(exact, 10, 255);
  assert_int_equal(self->bdds.nodes.items[all].height, 1);
  finish(self);
}

/* The rows of the table that agree with the decider's trail. */
static uint64_t rows_of_trail(const generator *self, const pw_decider *decider) {
  uint64_t rows = UINT64_MAX;
  for (size_t i = 0; i < decider->trail.count; i++) {
    pw_page_fact outcome = decider->trail.items[i].outcome;
    for (int k = 0; k < FLAGS; k++)
      if (self->flags[k].condition == outcome.atom)
        rows &= outcome.holds ? self->flags[k].table : ~self->flags[k].table;
  }
  return rows;
}

TEST(the_decider_satisfies_exactly_the_satisfiable_clauses) {
  unsigned answers[PW_DECIDER_UNKNOWN + 1] = {0};
  for (uint64_t seed = 0; seed < ROUNDS; seed++) {
    generator *self = start(seed);
    pw_decider decider = {.rules = &(pw_taint_rules){.policy = &(pw_taint_policy){0}},
                          .bdds = &self->bdds};
    uint32_t clauses[4];
    uint64_t table = UINT64_MAX;
    for (uint32_t i = 0; i < PW_COUNT(clauses); i++) {
      formula next = random_formula(self, 2);
      PW_PUSH(decider.clauses,
              (pw_decider_clause){pw_bdd_of(&self->bdds, next.condition), true, 0});
      clauses[i] = i + 1;
      table &= next.table;
    }
    pw_decider_answer answer = pw_decider_solve(&decider, clauses, PW_COUNT(clauses), NULL);
    assert_int_equal(answer, table ? PW_DECIDER_SAT : PW_DECIDER_UNSAT);
    if (table) assert_int_equal(rows_of_trail(self, &decider) & ~table, 0);
    answers[answer]++;
    pw_decider_free(&decider);
    finish(self);
  }
  assert_true(answers[PW_DECIDER_SAT] > 0 && answers[PW_DECIDER_UNSAT] > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(conditions_have_one_bdd_exactly_if_they_have_one_table),
      cmocka_unit_test(a_bdd_that_grows_too_tall_becomes_an_inexact_variable),
      cmocka_unit_test(the_decider_satisfies_exactly_the_satisfiable_clauses)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

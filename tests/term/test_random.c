/* The simplifier against the evaluator, and the evaluator against Z3, both through its API and
 * through SMT-LIB text. */
#include "solve/z3/backend.h"
#include "support/random_terms.h"
#include "support/test.h"
#include "term/smtlib.h"
#include "term/value.h"

#include <string.h>
#include <z3.h>

static const pw_sort all_sorts[] = {
    PW_SORT_BOOL, 1, 8, 8, 16, 32, 32, 64, 65, 128, PW_SORT_INTEGER, PW_SORT_FLOAT, PW_SORT_DOUBLE};

typedef struct trial {
  term_source source;
  pw_dag dag;
  pw_value variables[256], values[4096];
} trial;

static trial *start(uint64_t seed) {
  trial *run = pw_memory_new(1, sizeof *run);
  run->source = (term_source){pw_terms_new(), {seed}, all_sorts, PW_COUNT(all_sorts)};
  return run;
}

static void finish(trial *run) {
  pw_dag_free(&run->dag);
  pw_terms_free(run->source.terms);
  free(run);
}

static term_pair next_term(trial *run, unsigned depth) {
  pw_sort sort = random_below(&run->source, 2)
                     ? PW_SORT_BOOL
                     : all_sorts[random_below(&run->source, PW_COUNT(all_sorts))];
  term_pair pair = random_term(&run->source, sort, 1 + random_below(&run->source, depth));
  pw_dag_clear(&run->dag);
  pw_dag_add(&run->dag, run->source.terms, pair.raw);
  pw_dag_add(&run->dag, run->source.terms, pair.simple);
  assert_true(run->dag.nodes.count <= PW_COUNT(run->values));
  return pair;
}

static void evaluate_at_random(trial *run) {
  pw_terms *terms = run->source.terms;
  for (size_t i = 0; i < run->dag.variables.count; i++) {
    pw_sort sort = pw_term_sort(terms, run->dag.variables.items[i]);
    run->variables[i] = pw_value_of(terms, random_constant(&run->source, sort));
  }
  pw_dag_evaluate(&run->dag, terms, run->variables, run->values);
}

static pw_term value_of(trial *run, pw_term term) {
  pw_terms *terms = run->source.terms;
  return pw_value_term(terms, pw_term_sort(terms, term),
                       run->values[pw_dag_add(&run->dag, terms, term)]);
}

static void fail_on(const pw_terms *terms, const pw_term *shown, size_t count) {
  pw_text script = {0};
  pw_smtlib_write(terms, shown, count, NULL, 0, &script);
  fail_msg("%s", pw_text_string(&script));
}

TEST(simplifying_keeps_the_value) {
  trial *run = start(1);
  size_t changed = 0;
  for (unsigned round = 0; round < 150000; round++) {
    term_pair pair = next_term(run, 4);
    changed += pair.raw != pair.simple;
    for (unsigned sample = 0; sample < 6 && pair.raw != pair.simple; sample++) {
      evaluate_at_random(run);
      if (value_of(run, pair.raw) != value_of(run, pair.simple))
        fail_on(run->source.terms, (pw_term[]){pair.raw, pair.simple}, 2);
    }
    if (pw_terms_need_sweep(run->source.terms)) pw_terms_sweep(run->source.terms);
  }
  assert_true(changed > 50000);
  assert_true(pw_terms_peek(run->source.terms)->limit < 20000);
  finish(run);
}

/* A random term with constants for variables, and no folding, said to differ from our value for it.
 */
static pw_term next_falsehood(trial *run) {
  pw_terms *terms = run->source.terms;
  pw_term term = next_term(run, 2).raw;
  evaluate_at_random(run);
  pw_term ground[PW_COUNT(run->values)];
  uint32_t last = pw_dag_add(&run->dag, terms, term);
  for (uint32_t at = 0; at <= last; at++) {
    pw_node step = run->dag.nodes.items[at];
    /* Z3 5 may never finish rounding an integer that it must first solve for, such as a quotient.
     */
    if (step.op == PW_OP_SIGNED_TO_FLOAT && step.from == PW_SORT_INTEGER)
      ground[step.words[0]] = pw_value_term(terms, step.from, run->values[step.words[0]]);
    for (unsigned i = 0; i < pw_term_ops[step.op].arity; i++) step.words[i] = ground[step.words[i]];
    /* Z3 is slow to find the bits of many integers at once, so those have a test of their own. */
    bool is_slow = step.op == PW_OP_EXTRACT && step.from == PW_SORT_INTEGER;
    ground[at] = step.op <= PW_OP_VARIABLE || is_slow
                     ? pw_value_term(terms, step.sort, run->values[at])
                     : pw_node_intern(terms, step.op, step.sort, step.words[0], step.words[1],
                                      step.words[2]);
  }
  pw_term same =
      pw_node_intern(terms, PW_OP_EQUAL, PW_SORT_BOOL, ground[last], value_of(run, term), 0);
  return pw_term_not(terms, same);
}

static pw_term any_of(pw_terms *terms, const pw_term *conditions, size_t count) {
  pw_term any = PW_FALSE;
  for (size_t i = 0; i < count; i++)
    any = pw_node_intern(terms, PW_OP_OR, PW_SORT_BOOL, any, conditions[i], 0);
  return any;
}

static bool refuted_by_api(trial *run, pw_z3 *z3, pw_term condition) {
  pw_dag_clear(&run->dag);
  uint32_t root = pw_dag_add(&run->dag, run->source.terms, condition);
  pw_budget budget = pw_budget_start(60, SIZE_MAX);
  return pw_z3_solve(z3, run->source.terms, &(pw_z3_query){&run->dag, &root, 1, PW_FLOATS_EXACT, 0},
                     &budget, run->variables, &(uint64_t){0}) == PW_UNSAT;
}

static bool refuted_as_text(trial *run, Z3_context context, pw_term condition) {
  pw_text script = {0};
  pw_text_add(&script, "(reset)\n");
  pw_smtlib_write(run->source.terms, &condition, 1, NULL, 0, &script);
  bool refuted = !strcmp(Z3_eval_smtlib2_string(context, pw_text_string(&script)), "unsat\n");
  pw_text_free(&script);
  return refuted;
}

static Z3_context new_context(void) {
  Z3_config config = Z3_mk_config();
  Z3_context context = Z3_mk_context(config);
  Z3_del_config(config);
  Z3_set_error_handler(context, NULL);
  return context;
}

TEST(z3_agrees_on_the_bits_of_integers) {
  trial *run = start(2);
  pw_z3 *z3 = pw_z3_new();
  Z3_context context = new_context();
  pw_terms *terms = run->source.terms;
  for (unsigned low = 0; low < 12; low++) {
    pw_term whole = random_constant(&run->source, PW_SORT_INTEGER);
    pw_term raw = pw_node_intern(terms, PW_OP_EXTRACT, 5, whole, low, 0);
    pw_term claim = pw_term_not(terms, pw_node_intern(terms, PW_OP_EQUAL, PW_SORT_BOOL, raw,
                                                      pw_term_extract(terms, whole, low, 5), 0));
    assert_true(refuted_by_api(run, z3, claim) && refuted_as_text(run, context, claim));
  }
  Z3_del_context(context);
  pw_z3_free(z3);
  finish(run);
}

TEST(z3_agrees_with_the_evaluator) {
  trial *run = start(2);
  pw_z3 *z3 = pw_z3_new();
  Z3_context context = new_context();
  for (unsigned round = 0; round < 30; round++) {
    pw_term claims[400];
    for (size_t i = 0; i < PW_COUNT(claims); i++) claims[i] = next_falsehood(run);
    pw_term any = any_of(run->source.terms, claims, PW_COUNT(claims));
    if (refuted_by_api(run, z3, any) && refuted_as_text(run, context, any)) continue;
    for (size_t i = 0; i < PW_COUNT(claims); i++)
      if (!refuted_by_api(run, z3, claims[i]) || !refuted_as_text(run, context, claims[i]))
        fail_on(run->source.terms, &claims[i], 1);
    fail();
  }
  Z3_del_context(context);
  pw_z3_free(z3);
  finish(run);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(simplifying_keeps_the_value),
                                     cmocka_unit_test(z3_agrees_on_the_bits_of_integers),
                                     cmocka_unit_test(z3_agrees_with_the_evaluator)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

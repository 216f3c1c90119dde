/* What the assertions on terms rest on: the rules for sorts, and liveness across sweeps. */
#include "support/test.h"
#include "term/term.h"

#define ACCEPTS(op, result, ...) pw_op_is_well_sorted(PW_OP_##op, result, (pw_sort[3]){__VA_ARGS__})

TEST(operators_refuse_the_wrong_sorts) {
  assert_true(ACCEPTS(ADD, 32, 32, 32));
  assert_false(ACCEPTS(ADD, 32, 32, 64));
  assert_false(ACCEPTS(ADD, PW_SORT_DOUBLE, PW_SORT_DOUBLE, PW_SORT_DOUBLE));
  assert_false(ACCEPTS(FLOAT_ADD, 64, 64, 64));
  assert_true(ACCEPTS(SIGNED_LESS, PW_SORT_BOOL, PW_SORT_INTEGER, PW_SORT_INTEGER));
  assert_false(ACCEPTS(UNSIGNED_LESS, PW_SORT_BOOL, PW_SORT_INTEGER, PW_SORT_INTEGER));
  assert_false(ACCEPTS(IF, 8, 1, 8, 8));
  assert_false(ACCEPTS(ZERO_EXTEND, 8, 32));
  assert_true(ACCEPTS(CONCAT, 24, 8, 16));
  assert_false(ACCEPTS(CONCAT, PW_SORT_INTEGER, 128, 1));
  assert_true(ACCEPTS(REINTERPRET, PW_SORT_FLOAT, 32));
  assert_false(ACCEPTS(REINTERPRET, PW_SORT_FLOAT, 64));
}

TEST(a_sweep_frees_only_what_is_not_kept) {
  pw_terms *terms = pw_terms_new();
  pw_term x = pw_term_variable(terms, 32, 0, 0), five = pw_term_constant(terms, 32, 5);
  pw_term kept = pw_term_binary(terms, PW_OP_ADD, x, five);
  pw_term dropped = pw_term_binary(terms, PW_OP_MULTIPLY, kept, x);
  pw_node user = {.op = PW_OP_NEGATE, .sort = 32, .words = {dropped}};
  assert_true(pw_node_is_well_formed(terms, &user));
  pw_terms_keep(terms, kept);
  pw_terms_sweep(terms);
  assert_true(pw_term_is_live(terms, x) && pw_term_is_live(terms, five));
  assert_false(pw_term_is_live(terms, dropped) || pw_term_is_live(terms, PW_NO_TERM));
  assert_false(pw_node_is_well_formed(terms, &user));
  assert_int_equal(pw_term_binary(terms, PW_OP_ADD, x, five), kept);
  pw_terms_free(terms);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(operators_refuse_the_wrong_sorts),
                                     cmocka_unit_test(a_sweep_frees_only_what_is_not_kept)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The shapes that the solver and the analyses count on, collection, and scripts. */
#include "support/test.h"
#include "term/smtlib.h"
#include "term/value.h"

#include <math.h>

static int open_terms(void **state) {
  *state = pw_terms_new();
  return 0;
}

static int close_terms(void **state) {
  pw_terms_free(*state);
  return 0;
}

#define VARIABLE(sort, index) pw_term_variable(*state, sort, 0, index)
#define NUMBER(sort, value) pw_term_constant(*state, sort, (uint64_t)(value))
#define APPLY(op, left, right) pw_term_binary(*state, PW_OP_##op, left, right)
#define WIDEN(kind, operand) pw_term_convert(*state, PW_OP_##kind##_EXTEND, 32, operand)
#define NOT(operand) pw_term_not(*state, operand)

TEST(constants_gather_on_the_right) {
  pw_term x = VARIABLE(32, 0);
  assert_int_equal(APPLY(SUBTRACT, APPLY(ADD, NUMBER(32, 5), x), NUMBER(32, 2)),
                   APPLY(ADD, x, NUMBER(32, 3)));
  assert_int_equal(APPLY(ADD, APPLY(ADD, x, NUMBER(32, 1)), NUMBER(32, -1)), x);
  assert_int_equal(pw_term_open(*state, APPLY(ADD, VARIABLE(32, 1), x)).operands[1], x);
}

TEST(comparisons_narrow_to_their_sources) {
  pw_term a = VARIABLE(8, 0), b = VARIABLE(8, 1), zero = NUMBER(32, 0);
  assert_int_equal(APPLY(EQUAL, WIDEN(SIGN, a), WIDEN(SIGN, b)), APPLY(EQUAL, a, b));
  assert_int_equal(APPLY(SIGNED_LESS, WIDEN(ZERO, a), WIDEN(ZERO, b)), APPLY(UNSIGNED_LESS, a, b));
  assert_int_equal(APPLY(EQUAL, WIDEN(SIGN, a), NUMBER(32, -3)), APPLY(EQUAL, a, NUMBER(8, -3)));
  assert_int_equal(APPLY(EQUAL, WIDEN(SIGN, a), NUMBER(32, 200)), PW_FALSE);
  assert_int_equal(APPLY(SIGNED_LESS, WIDEN(ZERO, a), NUMBER(32, 256)), PW_TRUE);
  pw_term difference = APPLY(SUBTRACT, WIDEN(ZERO, a), WIDEN(ZERO, b));
  assert_int_equal(APPLY(SIGNED_LESS, zero, difference), APPLY(UNSIGNED_LESS, b, a));
  assert_int_equal(APPLY(EQUAL, difference, zero), APPLY(EQUAL, a, b));
  assert_int_equal(NOT(APPLY(EQUAL, WIDEN(ZERO, APPLY(EQUAL, a, b)), zero)), APPLY(EQUAL, a, b));
}

TEST(an_equation_on_a_large_table_is_inverted) {
  const uint64_t cells[] = {7, 9, 7, 4};
  pw_term index = VARIABLE(12, 0);
  pw_term cell = pw_term_lookup(*state, pw_term_table(*state, 16, cells, 4), index);
  assert_int_equal(APPLY(EQUAL, cell, NUMBER(16, 9)), APPLY(EQUAL, index, NUMBER(12, 1)));
  assert_int_equal(APPLY(EQUAL, cell, NUMBER(16, 8)), PW_FALSE);
  assert_int_equal(pw_term_open(*state, APPLY(EQUAL, cell, NUMBER(16, 7))).operands[0], cell);
  assert_int_equal(pw_term_open(*state, APPLY(EQUAL, cell, NUMBER(16, 0))).operands[0], cell);
}

TEST(three_way_comparisons_become_one) {
  pw_term a = VARIABLE(64, 0), b = VARIABLE(64, 1), zero = NUMBER(32, 0);
  pw_term below = APPLY(SIGNED_LESS, a, b), above = APPLY(SIGNED_LESS, b, a);
  pw_term forms[] = {APPLY(SUBTRACT, WIDEN(ZERO, above), WIDEN(ZERO, below)),
                     pw_term_if(*state, below, NUMBER(32, -1), WIDEN(ZERO, above)),
                     pw_term_if(*state, APPLY(EQUAL, a, b), zero,
                                pw_term_if(*state, below, NUMBER(32, -1), NUMBER(32, 1)))};
  for (size_t i = 0; i < PW_COUNT(forms); i++) {
    assert_int_equal(APPLY(SIGNED_LESS, forms[i], zero), below);
    assert_int_equal(APPLY(SIGNED_LESS, forms[i], NUMBER(32, 1)), NOT(above));
    assert_int_equal(APPLY(EQUAL, forms[i], zero), i ? APPLY(EQUAL, a, b) : APPLY(EQUAL, b, a));
  }
  a = VARIABLE(PW_SORT_DOUBLE, 0), b = VARIABLE(PW_SORT_DOUBLE, 1);
  pw_term real =
      APPLY(SUBTRACT, WIDEN(ZERO, APPLY(FLOAT_LESS, b, a)), WIDEN(ZERO, APPLY(FLOAT_LESS, a, b)));
  assert_int_equal(APPLY(SIGNED_LESS, real, zero), APPLY(FLOAT_LESS, a, b));
}

/* The expected values are those of a program that clang built for x86-64. */
TEST(floats_that_do_not_fit_convert_as_on_x86) {
  static const struct {
    double real;
    uint64_t as_signed[3], as_unsigned[3]; /* of 16, 32 and 64 bits */
  } cases[] = {
      {-1.5, {0xffff, 0xffffffff, UINT64_MAX}, {0xffff, 0xffffffff, UINT64_MAX}},
      {70000, {0x1170, 70000, 70000}, {0x1170, 70000, 70000}},
      {3e9 + 1, {0, 0x80000000, 3000000001}, {0, 3000000001, 3000000001}},
      {1e10, {0, 0x80000000, 0x2540be400}, {0, 0x540be400, 0x2540be400}},
      {-1e10, {0, 0x80000000, 0xfffffffdabf41c00}, {0, 0xabf41c00, 0xfffffffdabf41c00}},
      {1e19, {0, 0x80000000, 1ULL << 63}, {0, 0, 0x8ac7230489e80000}},
      {2e19, {0, 0x80000000, 1ULL << 63}, {0, 0, 1ULL << 63}},
      {-INFINITY, {0, 0x80000000, 1ULL << 63}, {0, 0, 1ULL << 63}},
      {NAN, {0, 0x80000000, 1ULL << 63}, {0, 0, 1ULL << 63}},
  };
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_term real = NUMBER(PW_SORT_DOUBLE, pw_value_from_real(PW_SORT_DOUBLE, cases[i].real).bits);
    for (unsigned k = 0, width = 16; width <= 64; k++, width *= 2) {
      assert_int_equal(pw_term_convert(*state, PW_OP_FLOAT_TO_SIGNED, width, real),
                       NUMBER(width, cases[i].as_signed[k]));
      assert_int_equal(pw_term_convert(*state, PW_OP_FLOAT_TO_UNSIGNED, width, real),
                       NUMBER(width, cases[i].as_unsigned[k]));
    }
  }
}

TEST(bytes_join_back_from_either_end) {
  pw_term wholes[] = {VARIABLE(32, 0),
                      WIDEN(SIGN, VARIABLE(8, 0)),
                      WIDEN(SIGN, VARIABLE(16, 0)),
                      WIDEN(ZERO, VARIABLE(16, 0)),
                      WIDEN(ZERO, VARIABLE(12, 0)),
                      WIDEN(ZERO, VARIABLE(PW_SORT_BOOL, 0))};
  for (size_t i = 0; i < PW_COUNT(wholes); i++) {
    pw_term upward = pw_term_extract(*state, wholes[i], 0, 8);
    pw_term downward = pw_term_extract(*state, wholes[i], 24, 8);
    for (unsigned low = 8; low < 32; low += 8) {
      upward = APPLY(CONCAT, pw_term_extract(*state, wholes[i], low, 8), upward);
      downward = APPLY(CONCAT, downward, pw_term_extract(*state, wholes[i], 24 - low, 8));
    }
    assert_int_equal(upward, wholes[i]);
    assert_int_equal(downward, wholes[i]);
  }
}

TEST(large_integers_are_interned_and_kept) {
  mpz_t power, back;
  mpz_inits(power, back, NULL);
  mpz_ui_pow_ui(power, 3, 201);
  mpz_neg(power, power);
  pw_term product = NUMBER(PW_SORT_INTEGER, 1);
  for (unsigned i = 0; i < 201; i++)
    product = APPLY(MULTIPLY, product, NUMBER(PW_SORT_INTEGER, -3));
  pw_terms_keep(*state, product);
  pw_terms_sweep(*state);
  assert_int_equal(pw_term_integer(*state, power), product);
  pw_term_get_integer(*state, product, back);
  assert_int_equal(mpz_cmp(power, back), 0);
  mpz_clears(power, back, NULL);
}

TEST(a_deep_term_survives_a_sweep_and_prints) {
  pw_term x = VARIABLE(32, 0), deep = x, stale = APPLY(MULTIPLY, x, x);
  for (unsigned i = 0; i < 300000; i++) deep = APPLY(XOR, APPLY(ADD, deep, x), NUMBER(32, 1));
  pw_term test = APPLY(EQUAL, deep, NUMBER(32, 7));
  assert_true(pw_terms_need_sweep(*state));
  pw_terms_keep(*state, test);
  pw_terms_keep(*state, deep);
  pw_terms_sweep(*state);
  assert_false(pw_terms_need_sweep(*state));
  pw_terms_keep(*state, stale);
  pw_terms_keep(*state, UINT32_MAX);
  assert_int_equal(APPLY(EQUAL, deep, NUMBER(32, 7)), test);
  pw_text script = {0};
  pw_smtlib_write(*state, &test, 1, NULL, 0, &script);
  assert_in_range(script.size, 300000, 300000 * 60);
  pw_text_free(&script);
}

TEST(a_script_names_variables_and_shares_terms) {
  pw_term sum = APPLY(ADD, VARIABLE(8, 3), pw_term_variable(*state, 8, 1, 0));
  pw_term tests[] = {APPLY(SIGNED_LESS, sum, NUMBER(8, 5)), NOT(APPLY(EQUAL, sum, VARIABLE(8, 3)))};
  pw_text script = {0};
  pw_smtlib_write(*state, tests, 2, (const char *[]){"a", "not usable)"}, 2, &script);
  assert_string_equal(pw_text_string(&script),
                      "(declare-fun a_3 () (_ BitVec 8))\n"
                      "(declare-fun v.1_0 () (_ BitVec 8))\n"
                      "(define-fun t.2 () (_ BitVec 8) (bvadd a_3 v.1_0))\n"
                      "(assert (bvslt t.2 (_ bv5 8)))\n"
                      "(assert (not (= t.2 a_3)))\n"
                      "(check-sat)\n");
  pw_text_free(&script);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(constants_gather_on_the_right),
      cmocka_unit_test(comparisons_narrow_to_their_sources),
      cmocka_unit_test(an_equation_on_a_large_table_is_inverted),
      cmocka_unit_test(three_way_comparisons_become_one),
      cmocka_unit_test(floats_that_do_not_fit_convert_as_on_x86),
      cmocka_unit_test(bytes_join_back_from_either_end),
      cmocka_unit_test(large_integers_are_interned_and_kept),
      cmocka_unit_test(a_deep_term_survives_a_sweep_and_prints),
      cmocka_unit_test(a_script_names_variables_and_shares_terms),
  };
  return cmocka_run_group_tests(tests, open_terms, close_terms);
}

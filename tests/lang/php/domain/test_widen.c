/* Widening: every chain ends, and its result still includes what went into it. */
#include "lang/php/domain/widen.h"
#include "lang/php/machine_fixture.h"

typedef pw_php_value successor(pw_php *php, pw_php_value value);

/* Widens `value` with its successors until that changes nothing. */
static pw_php_value settle(pw_php *php, pw_php_value value, successor *next) {
  for (int round = 0; round < 40; round++) {
    pw_php_value widened = pw_php_widen(php, value, next(php, value), 4);
    if (widened->hash == value->hash) return value;
    value = widened;
  }
  fail_msg("the chain does not end");
  return NULL;
}

static pw_php_value add_one(pw_php *php, pw_php_value value) {
  return pw_php_binary(php, PW_PHP_ADD, value, pw_php_int(php, 1));
}

static pw_php_value add_letter(pw_php *php, pw_php_value value) {
  return pw_php_concat(php, value, pw_php_c_string(php, "a"));
}

static pw_php_value add_entry(pw_php *php, pw_php_value value) {
  return pw_php_array_add(php, pw_php_to_array(php, value), pw_php_always, NULL, pw_php_true);
}

static pw_php_value nest(pw_php *php, pw_php_value value) {
  return pw_php_array_of(php, &value, 1);
}

TEST(a_counter_becomes_any_integer) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_value any = settle(php, pw_php_int(php, 0), add_one);
  assert_int_equal(any->kind, PW_PAGE_UNKNOWN);
  assert_int_equal(any->types, PW_TYPE_INT);
  machine_close(&fixture);
}

TEST(a_growing_string_may_have_any_length) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_value any = settle(php, pw_php_c_string(php, "a"), add_letter);
  assert_int_equal(any->types, PW_TYPE_STRING);
  assert_true(pw_php_may_be(
      php, any, (pw_php_text){"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 50}));
  machine_close(&fixture);
}

TEST(a_growing_list_gets_a_rest) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_value any = settle(php, pw_php_empty_array, add_entry);
  assert_ptr_equal(pw_php_array_rest(any), pw_php_true);
  machine_close(&fixture);
}

TEST(ever_deeper_nesting_ends) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  assert_true(pw_php_is(settle(php, pw_php_empty_array, nest), PW_TYPE_ARRAY));
  machine_close(&fixture);
}

TEST(two_tests_of_a_plural_value_agree_only_once_it_is_materialized) {
  machine_fixture fixture;
  pw_php *php = machine_open(&fixture);
  pw_php_value plural =
      pw_php_abstract(php, pw_php_unknown(php, PW_SOURCE_DATABASE, "a row", PW_TYPE_STRING));
  assert_int_equal(plural->newest, 0);
  pw_php_condition first = pw_php_truth(php, plural);
  assert_ptr_not_equal(first, pw_php_truth(php, plural));
  pw_php_value one = pw_php_materialize(php, plural);
  first = pw_php_truth(php, one);
  assert_ptr_equal(first, pw_php_truth(php, one));
  machine_close(&fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_counter_becomes_any_integer),
      cmocka_unit_test(a_growing_string_may_have_any_length),
      cmocka_unit_test(a_growing_list_gets_a_rest), cmocka_unit_test(ever_deeper_nesting_ends),
      cmocka_unit_test(two_tests_of_a_plural_value_agree_only_once_it_is_materialized)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

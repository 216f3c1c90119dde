/* What the differential test cannot see: how many decisions bitstrings cost, and which terms they
 * make. */
#include "lang/beam/bif/bif.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/bits_compare.h"
#include "lang/beam/value/number.h"
#include "lang/beam/value/segments.h"
#include "support/lang/beam_pinned_bits.h"
#include "support/test.h"

#include <string.h>

#define PATH_TEST(name)                                                                            \
  static void name##_body(pw_beam *beam, void *data);                                              \
  TEST(name) {                                                                                     \
    pw_program *program = pw_program_new();                                                        \
    pinned *machine = pinned_new(program, NULL);                                                   \
    assert_int_equal(pinned_run(machine, name##_body, state).end, PW_END_RETURNED);                \
    pinned_free(machine);                                                                          \
    pw_program_free(program);                                                                      \
  }                                                                                                \
  static void name##_body(pw_beam *beam, __attribute__((unused)) void *data)

#define CALL(beam, module, name, ...)                                                              \
  pw_bif_find(module, name, PW_COUNT(((pw_value[]){__VA_ARGS__})))                                 \
      ->run(beam, (pw_value[]){__VA_ARGS__})

static const pw_segment_format integer_format = {.type = PW_SEGMENT_INTEGER, .unit = 1};
static const pw_segment_format binary_format = {.type = PW_SEGMENT_BINARY, .unit = 8};

static pw_value text(pw_beam *beam, const char *bytes) {
  return pw_value_new_bits(beam->heap, bytes, 8 * strlen(bytes));
}

static pw_value input(pw_beam *beam, const char *bytes) {
  return pinned_input(beam, text(beam, bytes));
}

static pw_value concatenate(pw_beam *beam, pw_value a, pw_value b) {
  const pw_segment segments[] = {{binary_format, PW_NO_VALUE, a}, {binary_format, PW_NO_VALUE, b}};
  return pw_segments_build(beam, segments, 2);
}

static unsigned decisions(const pw_beam *beam) { return pinned_of(beam)->decisions; }

static void assert_text(pw_beam *beam, pw_value bits, const char *expected) {
  assert_int_equal(pw_bits_order(pw_bits_evaluate(beam, bits, pinned_value), text(beam, expected)),
                   0);
}

PATH_TEST(a_matched_byte_is_its_variable) {
  pw_value subject = input(beam, "ab"), context = pw_match_start(beam, subject);
  assert_true(pw_match_skip(beam, context, integer_format, pw_value_small(8)));
  pw_value byte = pw_match_take(beam, context, integer_format, pw_value_small(8));
  pw_term variable = pw_term_variable(beam->terms, 8, pw_value_bits(subject)->store->group, 1);
  assert_int_equal(byte, pw_number_from_term(beam, variable));
}

PATH_TEST(a_literal_is_one_decision_and_leaves_a_symbolic_size) {
  pw_value context = pw_match_start(beam, input(beam, "GET /"));
  assert_true(pw_match_literal(beam, context, (const uint8_t *)"GET ", 32));
  pw_value size = CALL(beam, "erlang", "byte_size", pw_match_rest(beam, context));
  assert_true(pw_value_is_term(size));
  assert_int_equal(pw_term_bits(beam->terms, pinned_value(beam, pw_value_term(size))), 1);
  assert_int_equal(decisions(beam), 1);
}

PATH_TEST(a_size_is_asked_about_once) {
  pw_value context = pw_match_start(beam, input(beam, "abcd"));
  assert_true(pw_match_has(beam, context, 32, 8));
  for (int i = 0; i < 4; i++)
    assert_true(pw_match_take(beam, context, integer_format, pw_value_small(8)));
  assert_int_equal(beam->questions, 1);
}

PATH_TEST(each_character_is_one_decision) {
  pw_value context = pw_match_start(beam, input(beam, "aé€🙂"));
  const int64_t codes[] = {'a', 0xE9, 0x20AC, 0x1F642};
  for (unsigned i = 0; i < PW_COUNT(codes); i++) {
    pw_value code =
        pw_match_take(beam, context, (pw_segment_format){.type = PW_SEGMENT_UTF8}, PW_NO_VALUE);
    assert_int_equal(pw_term_bits(beam->terms, pinned_value(beam, pw_value_term(code))), codes[i]);
    assert_int_equal(decisions(beam), i + 1);
  }
}

PATH_TEST(an_integer_goes_back_to_the_same_bytes) {
  pw_segment_format format = {.little = true, .is_signed = true, .unit = 8};
  pw_value subject = input(beam, "abcd"), size = pw_value_small(4);
  pw_value integer = pw_match_take(beam, pw_match_start(beam, subject), format, size);
  pw_value built = pw_segments_build(beam, &(pw_segment){format, size, integer}, 1);
  assert_int_equal(pw_bits_agree(beam, pw_value_bits(subject), pw_value_bits(built), 32), PW_TRUE);
}

PATH_TEST(comparing_and_concatenating_an_input_ask_nothing) {
  pw_value name = input(beam, "Ada");
  assert_int_equal(pinned_value(beam, pw_bits_equal(beam, name, text(beam, "Ada"))), PW_TRUE);
  assert_int_equal(pinned_value(beam, pw_bits_less(beam, name, text(beam, "Adam"))), PW_TRUE);
  pw_value greeting = concatenate(beam, concatenate(beam, text(beam, "Hi "), name), name);
  assert_text(beam, greeting, "Hi AdaAda");
  assert_int_equal(beam->questions, 0);
}

PATH_TEST(a_concatenation_may_be_nested_without_limit) {
  pw_value bits = input(beam, "a");
  for (int i = 0; i < 100000; i++) bits = concatenate(beam, bits, text(beam, "b"));
  assert_int_equal(CALL(beam, "erlang", "byte_size", bits), pw_value_small(100001));
  assert_int_equal(CALL(beam, "binary", "last", bits), pw_value_small('b'));
}

PATH_TEST(appending_is_in_place_and_changes_no_other_value) {
  pw_value start = concatenate(beam, text(beam, "a"), text(beam, "b"));
  pw_value first = concatenate(beam, start, text(beam, "c"));
  pw_value second = concatenate(beam, start, text(beam, "d"));
  assert_ptr_equal(pw_value_bits(first)->store, pw_value_bits(start)->store);
  assert_text(beam, start, "ab");
  assert_text(beam, first, "abc");
  assert_text(beam, second, "abd");
}

PATH_TEST(a_search_costs_one_decision_for_each_position) {
  beam->release = 28;
  pw_value pieces = CALL(beam, "binary", "split", input(beam, "set\r\n80"), text(beam, "\r\n"));
  assert_int_equal(decisions(beam), 4);
  pw_value rest = pw_value_cons(pw_value_cons(pieces)->tail)->head;
  pw_value port = CALL(beam, "erlang", "binary_to_integer", rest);
  assert_int_equal(pw_term_bits(beam->terms, pinned_value(beam, pw_value_term(port))), 80);
  assert_int_equal(decisions(beam), 4 + 3);
}

PATH_TEST(a_longer_input_costs_more_to_fix) {
  CALL(beam, "erlang", "binary_to_list", input(beam, "a"));
  unsigned shorter = decisions(beam);
  CALL(beam, "erlang", "binary_to_list", input(beam, "a line of forty bytes, that is to say 40"));
  assert_in_range(decisions(beam) - shorter, shorter + 1, 20);
}

static void coin_an_atom(pw_beam *beam, void *data) {
  const pw_value arguments[] = {text(beam, "coined"), PW_ATOM(beam, "utf8")};
  pw_mfa existing = {PW_ATOM(beam, "erlang"), PW_ATOM(beam, "binary_to_existing_atom"), 2};
  pw_value fun = pw_fun_new_external(beam->heap, existing);
  assert_int_equal(pw_beam_try(beam, fun, arguments, 2).ending, PW_ENDING_RAISED);
  pw_value atom = CALL(beam, "erlang", "binary_to_atom", arguments[0], arguments[1]);
  assert_int_equal(pw_beam_try(beam, fun, arguments, 2).value, atom);
  ++*(int *)data;
}

TEST(an_atom_made_on_one_path_does_not_exist_on_the_next) {
  pw_program *program = pw_program_new();
  pinned *machine = pinned_new(program, NULL);
  int finished = 0;
  for (int i = 0; i < 2; i++) pinned_run(machine, coin_an_atom, &finished);
  assert_int_equal(finished, 2);
  pinned_free(machine);
  pw_program_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_matched_byte_is_its_variable),
      cmocka_unit_test(a_literal_is_one_decision_and_leaves_a_symbolic_size),
      cmocka_unit_test(a_size_is_asked_about_once),
      cmocka_unit_test(each_character_is_one_decision),
      cmocka_unit_test(an_integer_goes_back_to_the_same_bytes),
      cmocka_unit_test(comparing_and_concatenating_an_input_ask_nothing),
      cmocka_unit_test(a_concatenation_may_be_nested_without_limit),
      cmocka_unit_test(appending_is_in_place_and_changes_no_other_value),
      cmocka_unit_test(a_search_costs_one_decision_for_each_position),
      cmocka_unit_test(a_longer_input_costs_more_to_fix),
      cmocka_unit_test(an_atom_made_on_one_path_does_not_exist_on_the_next),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

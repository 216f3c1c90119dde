/* What the differential test cannot see: how many decisions bitstrings cost, and which terms they
 * make. */
#include "lang/beam/bits/compare.h"
#include "lang/beam/bits/evaluate.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/construct.h"
#include "lang/beam/ops/match.h"
#include "lang/beam/session/linkage.h"
#include "support/lang/beam_pinned_bits.h"
#include "support/test.h"

#include <string.h>

#define PATH_TEST(name)                                                                            \
  static void name##_body(pw_beam *beam, void *data);                                              \
  TEST(name) {                                                                                     \
    pw_beam_program *program = pw_beam_program_new(&pw_beam_standard_linkage);                     \
    pinned *machine = pinned_new(program, NULL);                                                   \
    assert_int_equal(pinned_run(machine, name##_body, state).end, PW_END_RETURNED);                \
    pinned_free(machine);                                                                          \
    pw_beam_program_free(program);                                                                 \
  }                                                                                                \
  static void name##_body(pw_beam *beam, __attribute__((unused)) void *data)

#define CALL(beam, module, name, ...)                                                              \
  pinned_bif(module, name, PW_COUNT(((pw_beam_value[]){__VA_ARGS__})))                             \
      ->run(beam, (pw_beam_value[]){__VA_ARGS__})

static const pw_beam_segment_format integer_format = {.type = PW_BEAM_SEGMENT_INTEGER, .unit = 1};
static const pw_beam_segment_format binary_format = {.type = PW_BEAM_SEGMENT_BINARY, .unit = 8};

static pw_beam_value text(pw_beam *beam, const char *bytes) {
  return pw_beam_new_bits(beam->heap, bytes, 8 * strlen(bytes));
}

static pw_beam_value input(pw_beam *beam, const char *bytes) {
  return pinned_input(beam, text(beam, bytes));
}

static pw_beam_value concatenate(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  const pw_beam_segment segments[] = {{binary_format, PW_BEAM_NO_VALUE, a},
                                      {binary_format, PW_BEAM_NO_VALUE, b}};
  return pw_beam_construct(beam, segments, 2);
}

static unsigned decisions(const pw_beam *beam) { return pinned_of(beam)->decisions; }

static void assert_text(pw_beam *beam, pw_beam_value bits, const char *expected) {
  assert_int_equal(
      pw_beam_bits_order(pw_beam_bits_evaluate(beam, bits, pinned_value), text(beam, expected)), 0);
}

PATH_TEST(a_matched_byte_is_its_variable) {
  pw_beam_value subject = input(beam, "ab"), context = pw_beam_match_start(beam, subject);
  assert_true(pw_beam_match_skip(beam, context, integer_format, pw_beam_small(8)));
  pw_beam_value byte = pw_beam_match_take(beam, context, integer_format, pw_beam_small(8));
  pw_term variable = pw_term_variable(beam->terms, 8, pw_beam_as_bits(subject)->store->group, 1);
  assert_int_equal(byte, pw_beam_number_from_term(beam, variable));
}

PATH_TEST(a_literal_is_one_decision_and_leaves_a_symbolic_size) {
  pw_beam_value context = pw_beam_match_start(beam, input(beam, "GET /"));
  assert_true(pw_beam_match_literal(beam, context, (const uint8_t *)"GET ", 32));
  pw_beam_value size = CALL(beam, "erlang", "byte_size", pw_beam_match_rest(beam, context));
  assert_true(pw_beam_is_term(size));
  assert_int_equal(pw_term_bits(beam->terms, pinned_value(beam, pw_beam_as_term(size))), 1);
  assert_int_equal(decisions(beam), 1);
}

PATH_TEST(a_size_is_asked_about_once) {
  pw_beam_value context = pw_beam_match_start(beam, input(beam, "abcd"));
  assert_true(pw_beam_match_has(beam, context, 32, 8));
  for (int i = 0; i < 4; i++)
    assert_true(pw_beam_match_take(beam, context, integer_format, pw_beam_small(8)));
  assert_int_equal(beam->questions, 1);
}

PATH_TEST(each_character_is_one_decision) {
  pw_beam_value context = pw_beam_match_start(beam, input(beam, "aé€🙂"));
  const int64_t codes[] = {'a', 0xE9, 0x20AC, 0x1F642};
  for (unsigned i = 0; i < PW_COUNT(codes); i++) {
    pw_beam_value code = pw_beam_match_take(
        beam, context, (pw_beam_segment_format){.type = PW_BEAM_SEGMENT_UTF8}, PW_BEAM_NO_VALUE);
    assert_int_equal(pw_term_bits(beam->terms, pinned_value(beam, pw_beam_as_term(code))),
                     codes[i]);
    assert_int_equal(decisions(beam), i + 1);
  }
}

PATH_TEST(an_integer_goes_back_to_the_same_bytes) {
  pw_beam_segment_format format = {.little = true, .is_signed = true, .unit = 8};
  pw_beam_value subject = input(beam, "abcd"), size = pw_beam_small(4);
  pw_beam_value integer =
      pw_beam_match_take(beam, pw_beam_match_start(beam, subject), format, size);
  pw_beam_value built = pw_beam_construct(beam, &(pw_beam_segment){format, size, integer}, 1);
  assert_int_equal(pw_beam_bits_agree(beam, pw_beam_as_bits(subject), pw_beam_as_bits(built), 32),
                   PW_TRUE);
}

PATH_TEST(comparing_and_concatenating_an_input_ask_nothing) {
  pw_beam_value name = input(beam, "Ada");
  assert_int_equal(pinned_value(beam, pw_beam_bits_equal(beam, name, text(beam, "Ada"))), PW_TRUE);
  assert_int_equal(pinned_value(beam, pw_beam_bits_less(beam, name, text(beam, "Adam"))), PW_TRUE);
  pw_beam_value greeting = concatenate(beam, concatenate(beam, text(beam, "Hi "), name), name);
  assert_text(beam, greeting, "Hi AdaAda");
  assert_int_equal(beam->questions, 0);
}

PATH_TEST(a_concatenation_may_be_nested_without_limit) {
  pw_beam_value bits = input(beam, "a");
  for (int i = 0; i < 100000; i++) bits = concatenate(beam, bits, text(beam, "b"));
  assert_int_equal(CALL(beam, "erlang", "byte_size", bits), pw_beam_small(100001));
  assert_int_equal(CALL(beam, "binary", "last", bits), pw_beam_small('b'));
}

PATH_TEST(appending_is_in_place_and_changes_no_other_value) {
  pw_beam_value start = concatenate(beam, text(beam, "a"), text(beam, "b"));
  pw_beam_value first = concatenate(beam, start, text(beam, "c"));
  pw_beam_value second = concatenate(beam, start, text(beam, "d"));
  assert_ptr_equal(pw_beam_as_bits(first)->store, pw_beam_as_bits(start)->store);
  assert_text(beam, start, "ab");
  assert_text(beam, first, "abc");
  assert_text(beam, second, "abd");
}

PATH_TEST(a_search_costs_one_decision_for_each_position) {
  beam->release = 28;
  pw_beam_value pieces =
      CALL(beam, "binary", "split", input(beam, "set\r\n80"), text(beam, "\r\n"));
  assert_int_equal(decisions(beam), 4);
  pw_beam_value rest = pw_beam_as_cons(pw_beam_as_cons(pieces)->tail)->head;
  pw_beam_value port = CALL(beam, "erlang", "binary_to_integer", rest);
  assert_int_equal(pw_term_bits(beam->terms, pinned_value(beam, pw_beam_as_term(port))), 80);
  assert_int_equal(decisions(beam), 4 + 3);
}

PATH_TEST(a_longer_input_costs_more_to_fix) {
  CALL(beam, "erlang", "binary_to_list", input(beam, "a"));
  unsigned shorter = decisions(beam);
  CALL(beam, "erlang", "binary_to_list", input(beam, "a line of forty bytes, that is to say 40"));
  assert_in_range(decisions(beam) - shorter, shorter + 1, 20);
}

static void make_dynamic_atom(pw_beam *beam, void *data) {
  const pw_beam_value arguments[] = {text(beam, "dynamic"), PW_BEAM_ATOM(beam, "utf8")};
  pw_beam_mfa existing = {PW_BEAM_ATOM(beam, "erlang"),
                          PW_BEAM_ATOM(beam, "binary_to_existing_atom"), 2};
  pw_beam_value fun = pw_beam_fun_new_external(beam->heap, existing);
  assert_int_equal(pw_beam_try(beam, fun, arguments, 2).ending, PW_BEAM_ENDING_RAISED);
  pw_beam_value atom = CALL(beam, "erlang", "binary_to_atom", arguments[0], arguments[1]);
  assert_int_equal(pw_beam_try(beam, fun, arguments, 2).value, atom);
  ++*(int *)data;
}

TEST(an_atom_made_on_one_path_does_not_exist_on_the_next) {
  pw_beam_program *program = pw_beam_program_new(&pw_beam_standard_linkage);
  pinned *machine = pinned_new(program, NULL);
  int finished = 0;
  for (int i = 0; i < 2; i++) pinned_run(machine, make_dynamic_atom, &finished);
  assert_int_equal(finished, 2);
  pinned_free(machine);
  pw_beam_program_free(program);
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

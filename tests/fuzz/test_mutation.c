#include "fuzz/mutation/mutator.h"
#include "fuzz/mutation/substitution.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum { ROWS, WEIGHTS, LEVEL, RATIO, WORD, FIELD_COUNT };

static const pw_fields fields = {
    .size = 5,
    .count = FIELD_COUNT,
    .declared = WORD,
    .items = {
        {.shape = {"rows", 32, .is_signed = true, .rank = 2, .dimensions = {5, 3}, .count = 15},
         .least = 3,
         .step = 3,
         .tie = 1,
         .sets_size = true},
        {.shape = {"weights", 16, true, .bounded = true, .low = -3, .high = 900, .rank = 1,
                   .dimensions = {5}, .count = 5},
         .least = 1,
         .step = 1,
         .tie = 1},
        {.shape = {"level", 8, .bounded = true, .low = 2, .high = 4, .count = 1},
         .least = 1,
         .step = 1},
        {.shape = {"ratio", PW_SORT_DOUBLE, .count = 1}, .least = 1, .step = 1},
        {.shape = {"word", 8, .is_text = true, .terminated = true, .bounded = true, .low = 1,
                   .high = 255, .rank = 1, .count = 9},
         .step = 1,
         .is_optional = true}}};

static void assert_valid(const pw_inputs *inputs) {
  assert_in_range(inputs->size, 1, 5);
  assert_int_equal(inputs->items[ROWS].count, 3 * inputs->size);
  assert_int_equal(inputs->items[ROWS].dimensions[0], inputs->size);
  assert_int_equal(inputs->items[WEIGHTS].count, inputs->size);
  assert_false(isnan(pw_input_real(&inputs->items[RATIO], 0)));
  for (size_t k = 0; k < inputs->count; k++) {
    const pw_input *input = &inputs->items[k];
    assert_in_range(input->count, fields.items[k].least, fields.items[k].shape.count);
    for (size_t i = 0; input->bounded && i < input->count; i++)
      assert_true(pw_input_integer(input, i) >= input->low &&
                  pw_input_integer(input, i) <= input->high);
  }
}

TEST(mutants_keep_to_their_fields_and_reach_all_of_them) {
  pw_mutator mutator = {.havoc.random = {1}, .draw.random = {2}};
  PW_PUSH(mutator.havoc.tokens,
          (pw_token){(const uint8_t *)"a token of an odd length.", 25, false});
  PW_PUSH(mutator.havoc.tokens, (pw_token){(const uint8_t *)"\x34\x12", 2, true});
  pw_mutant mutant = {0};
  pw_text bytes = {0}, again = {0};
  unsigned sizes = 0, levels = 0, word_sizes = 0;
  for (int i = 0; i < 5000; i++) {
    pw_case opened;
    pw_case_open(&opened, &fields, pw_span_of(&bytes));
    pw_mutant_load(&mutant, &opened);
    pw_mutator_mutate(&mutator, &mutant);
    for (size_t k = 0; k < fields.count; k++)
      assert_int_equal(mutant.parts[k].size % pw_field_unit(&fields.items[k]), 0);
    pw_text_clear(&bytes);
    pw_mutant_write(&mutant, &bytes);
    pw_case_open(&opened, &fields, pw_span_of(&bytes));
    pw_inputs inputs;
    pw_case_to_inputs(&opened, fields.count, &inputs);
    assert_valid(&inputs);
    sizes |= 1U << inputs.size;
    levels |= 1U << inputs.items[LEVEL].values[0];
    word_sizes |= inputs.count > WORD ? 1U << inputs.items[WORD].count : 1U << 10;
    pw_text_clear(&again);
    pw_case_from_inputs(&fields, &inputs, &again);
    assert_int_equal(again.size, bytes.size);
    assert_memory_equal(again.bytes, bytes.bytes, bytes.size);
    pw_inputs_free(&inputs);
  }
  assert_int_equal(sizes, 0x3e);
  assert_int_equal(levels, 0x1c);
  assert_int_equal(word_sizes, 0x7ff);
  pw_text_free(&bytes);
  pw_text_free(&again);
  pw_mutant_free(&mutant);
  pw_mutator_free(&mutator);
}

static void assert_substitutes(const char *text, pw_comparison comparison, const char *expected) {
  static const pw_fields one = {.count = 1,
                                .items = {{.shape = {"data", 8, .count = 99}, .step = 1}}};
  pw_case opened = {&one, {{(const uint8_t *)text, strlen(text)}}};
  pw_substitutions found = {0};
  pw_substitutions_find(&opened, &comparison, 8, &found);
  assert_int_equal(found.count, 1);
  pw_mutant mutant = {0};
  pw_mutant_load(&mutant, &opened);
  pw_substitution_apply(found.items, &mutant);
  assert_string_equal(mutant.parts[0].bytes, expected);
  pw_mutant_free(&mutant);
  PW_RELEASE(found);
}

TEST(an_operand_is_replaced_however_the_input_writes_it) {
  pw_comparison numbers = {.is_number = true, .sizes = {4, 4}, .operands = {"AB", "yz"}};
  assert_substitutes("..AB..", numbers, "..yz..");
  assert_substitutes("..zy..", numbers, "..BA..");
  assert_substitutes("n=16961;", numbers, "n=31353;");
  assert_substitutes("#4241", numbers, "#7a79");
  assert_substitutes("do it", (pw_comparison){.sizes = {5, 2}, .operands = {"while", "do"}},
                     "while it");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mutants_keep_to_their_fields_and_reach_all_of_them),
      cmocka_unit_test(an_operand_is_replaced_however_the_input_writes_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

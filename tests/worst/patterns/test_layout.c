/* What patterns spell, how they print, and that they are saved whole. */
#include "support/test.h"

#include "base/random.h"
#include "worst/patterns/describe.h"
#include "worst/patterns/json.h"
#include "worst/patterns/layout.h"

#include <string.h>

static pw_inputs shape(size_t count, bool is_text) {
  return (pw_inputs){count,
                     1,
                     {{.name = "x",
                       .sort = is_text ? 8 : 32,
                       .is_text = is_text,
                       .rank = 1,
                       .dimensions = {(uint32_t)count},
                       .count = count}}};
}

static void load(const char *parts, pw_pattern_set *set, bool is_valid) {
  json_t *entry = json_pack("{s[o]}", "strands", json_loads(parts, 0, NULL));
  *set = (pw_pattern_set){0};
  assert_int_equal(pw_pattern_set_load(entry, 1, set), is_valid);
  json_decref(entry);
}

#define FORM(form, value, argument, falling)                                                       \
  "{\"form\":\"" form "\",\"value\":" #value ",\"argument\":" #argument ",\"falling\":" #falling "}"

TEST(each_form_spells_what_it_prints) {
  static const struct {
    const char *parts, *spelled, *printed;
  } cases[] = {
      {"[[60],[97,98],[45],[41],[62]]", "<abab-)))>",
       "x = \"<\" + \"ab\" * 2 + \"-\" + \")\" * 3 + \">\"\n"},
      {"[[],[" FORM("word", 97, 2, false) ",44],[],[],[]]", "aa,ab,ac,a",
       "x = each(i < 4: word(i) + \",\")[:10]\nword(i) = \"aa\", \"ab\", \"ac\"...\n"},
      {"[[],[" FORM("word", 48, 2, true) "],[],[],[]]", "121110",
       "x = each(i < 3: word(2 - i))\nword(i) = \"10\", \"11\", \"12\"...\n"},
      {"[[],[" FORM("stair", 32, 0, false) ",45],[],[],[]]", " -  -   -",
       "x = each(i < 3: \" \" * (i + 1) + \"-\")\n"},
      {"[[],[40],[48," FORM("filler", 32, 0, false) "],[41],[]]", "(((0 )))",
       "x = \"(\" * 3 + \"0\" + \" \" + \")\" * 3\n"},
      {"[[],[97],[],[98],[],{\"unit\":3,\"second\":1}]", "aaaaaabb", "x = \"a\" * 6 + \"b\" * 2\n"},
      {"[[],[97],[],[98],[],{\"unit\":1,\"second\":1,\"rounded\":true}]", "aaaabbbbbbbb",
       "x = \"a\" * 4 + \"b\" * 8\n"}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_pattern_set set;
    load(cases[i].parts, &set, true);
    pw_inputs inputs = shape(strlen(cases[i].spelled), true);
    pw_inputs_allocate(&inputs);
    pw_pattern_set_fill(&set, &inputs);
    pw_text text = {0};
    for (size_t k = 0; k < inputs.size; k++)
      pw_text_format(&text, "%c", (int)inputs.items->values[k]);
    assert_string_equal(text.bytes, cases[i].spelled);
    pw_text_clear(&text);
    pw_pattern_set_describe(&set, &inputs, true, &text);
    assert_string_equal(text.bytes, cases[i].printed);
    pw_text_free(&text);
    pw_inputs_free(&inputs);
  }
}

TEST(numbers_count_within_their_range) {
  pw_pattern_set set;
  load("[[],[" FORM("number", 0, -1, false) "," FORM("number", 1, 1, false) "],[],[],[]]", &set,
       true);
  pw_inputs inputs = shape(8, false);
  inputs.items->bounded = true, inputs.items->high = 6;
  pw_inputs_allocate(&inputs);
  pw_pattern_set_fill(&set, &inputs);
  assert_memory_equal(inputs.items->values, ((uint64_t[]){0, 1, 0, 3, 1, 5, 1, 6}),
                      8 * sizeof(uint64_t));
  pw_text text = {0};
  pw_pattern_set_describe(&set, &inputs, true, &text);
  assert_string_equal(text.bytes, "x = each(i < 4: [i / 2, i * 2 + 1])\n");
  pw_text_free(&text);
  pw_inputs_free(&inputs);
}

TEST(a_damaged_pattern_is_refused) {
  static const char *const damaged[] = {"[[],[],[],[],[]]",
                                        "[[],[" FORM("spiral", 1, 0, false) "],[],[],[]]",
                                        "[[],[" FORM("filler", 1, 0, false) "],[],[],[]]",
                                        "[[" FORM("stair", 1, 0, false) "],[1],[],[],[]]",
                                        "[[],[" FORM("number", 1, 64, false) "],[],[],[]]",
                                        "[[],[1],[],[],[],{\"unit\":0,\"second\":1}]"};
  pw_pattern_set set;
  for (size_t i = 0; i < PW_COUNT(damaged); i++) load(damaged[i], &set, false);
}

static pw_input_pattern random_pattern(pw_random *random) {
  pw_input_pattern made = {{{(uint8_t)pw_random_below(random, 3)},
                            pw_random_below(random, 2),
                            false,
                            (uint32_t)pw_random_below(random, 3)},
                           {{0}}};
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++)
    for (size_t left = pw_random_below(random, 4) + (part == PW_PART_UNIT); left--;) {
      pw_element element = {.value = 'a'};
      if (pw_part_repeats(part))
        element.form = (uint8_t)pw_random_below(random, PW_FORM_FILLER);
      else if (!pw_random_below(random, 4))
        element.form = PW_FORM_FILLER;
      element.is_falling = element.form && pw_random_below(random, 2);
      pw_segment_append(&made.parts[part], &element, 1);
    }
  return made;
}

TEST(any_pattern_fills_any_size_and_is_saved_whole) {
  pw_random random = {1};
  for (int round = 0; round < 2000; round++) {
    pw_pattern_set set = {{random_pattern(&random)}}, loaded = {0};
    pw_inputs inputs = shape(1 + pw_random_below(&random, 300), true);
    pw_inputs_allocate(&inputs);
    pw_pattern_set_fill(&set, &inputs);
    for (size_t i = 0; i < inputs.size; i++)
      assert_in_range(inputs.items->values[i], 'a', UINT8_MAX);
    json_t *entry = json_object();
    pw_pattern_set_save(&set, 1, entry);
    assert_true(pw_pattern_set_load(entry, 1, &loaded));
    pw_text before = {0}, after = {0};
    pw_pattern_set_pack(&set, 1, &before);
    pw_pattern_set_pack(&loaded, 1, &after);
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.bytes, after.bytes, before.size);
    pw_pattern_set_describe(&set, &inputs, true, &before);
    pw_text_free(&before), pw_text_free(&after);
    json_decref(entry);
    pw_inputs_free(&inputs);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_form_spells_what_it_prints),
      cmocka_unit_test(numbers_count_within_their_range),
      cmocka_unit_test(a_damaged_pattern_is_refused),
      cmocka_unit_test(any_pattern_fills_any_size_and_is_saved_whole)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

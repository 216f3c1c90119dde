#include "report/document/inputs.h"
#include "report/text/brief.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

static void assert_brief(json_t *values, bool is_text, const char *expected) {
  pw_text brief = {0};
  pw_report_brief(values, is_text, &brief);
  assert_string_equal(brief.bytes, expected);
  pw_text_free(&brief);
  json_decref(values);
}

static json_t *add(json_t *list, const char *unit, int repeats) {
  for (int i = 0; i < repeats; i++)
    for (const char *at = unit; *at; at++) json_array_append_new(list, json_integer(*at));
  return list;
}

TEST(text_is_shown_as_its_pattern) {
  assert_brief(json_array(), true, "\"\"");
  assert_brief(add(json_array(), "a\"\n\x1b\xff", 1), true, "\"a\\\"\\n\\x1b\\xff\"");
  assert_brief(add(json_array(), "ab", 500), true, "\"ab\" * 500");
  assert_brief(add(add(add(add(json_array(), "<", 1), "[", 40), "x", 1), "aab", 30), true,
               "\"<\" + \"[\" * 40 + \"x\" + \"aab\" * 30");
  assert_brief(add(json_array(), "abcdefghijklmnopqrstuvwxyz", 9), true,
               "\"abcdefghijklmnopqrstuvwxyzabcdefghij\" ... \"uvwxyz\"");
}

TEST(numbers_are_shown_whole_as_a_pattern_or_by_their_ends) {
  assert_brief(json_integer(-4), false, "-4");
  assert_brief(json_pack("[iii]", 2, 1, 0), false, "[2, 1, 0]");
  assert_brief(add(add(json_array(), "\7", 1), "\1", 99), false, "[7] + [1] * 99");
  json_t *descending = json_array();
  for (int i = 99999; i >= 0; i--) json_array_append_new(descending, json_integer(i));
  assert_brief(descending, false, "[99999, 99998, 99997, 99996, 99995, 99994, ..., 1, 0]");
}

TEST(each_type_is_written_as_its_numbers_and_its_native_bytes) {
  const int16_t grid[] = {1, -1, 257, 1};
  const float half = 0.5F;
  pw_inputs inputs = {
      .count = 4,
      .items = {{"grid", 16, .is_signed = true, .rank = 2, .dimensions = {2, 2}, .count = 4,
                 .values = (uint64_t[]){1, 0xffff, 257, 1}},
                {"s", 8, .is_text = true, .rank = 1, .dimensions = {2}, .count = 2,
                 .values = (uint64_t[]){'h', 0xe9}},
                {"wide", 64, .count = 1, .values = (uint64_t[]){UINT64_MAX}},
                {"x", PW_SORT_FLOAT, .count = 1, .values = (uint64_t[]){0x3f000000}}}};
  json_t *document = json_object();
  pw_report_inputs(document, &inputs);
  pw_text text = {0};
  pw_json_write(json_object_get(document, "inputs"), &text);
  assert_string_equal(text.bytes, "{\n  \"grid\": [1,-1,257,1],\n  \"s\": [104,233],\n"
                                  "  \"wide\": 18446744073709551615,\n  \"x\": 0.5\n}\n");
  scratch files = scratch_open();
  pw_error error;
  size_t size;
  assert_true(pw_report_input_files(&inputs, files.folder, &error));
  assert_string_equal(scratch_read(&files, "grid.txt", NULL), "1 -1\n257 1\n");
  assert_string_equal(scratch_read(&files, "wide.txt", NULL), "18446744073709551615\n");
  assert_memory_equal(scratch_read(&files, "grid.bin", NULL), grid, sizeof grid);
  assert_memory_equal(scratch_read(&files, "x.bin", NULL), &half, sizeof half);
  assert_string_equal(scratch_read(&files, "s.bin", &size), "h\xe9");
  assert_int_equal(size, 2);
  scratch_close(&files);
  pw_text_free(&text);
  json_decref(document);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(text_is_shown_as_its_pattern),
      cmocka_unit_test(numbers_are_shown_whole_as_a_pattern_or_by_their_ends),
      cmocka_unit_test(each_type_is_written_as_its_numbers_and_its_native_bytes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

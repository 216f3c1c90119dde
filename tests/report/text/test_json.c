#include "base/random.h"
#include "report/document/document.h"
#include "report/text/unicode.h"
#include "support/scratch.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

static void assert_written(json_t *value, const char *expected) {
  pw_text text = {0};
  pw_json_write(value, &text);
  assert_string_equal(text.bytes, expected);
  pw_text_free(&text);
  json_decref(value);
}

TEST(numbers_are_written_exactly) {
  assert_written(
      json_pack("[oooooooo]", json_integer(INT64_MIN), pw_json_unsigned(UINT64_MAX),
                pw_json_real(0.1), pw_json_real(-0.0), pw_json_real(1e300), pw_json_real(-3),
                pw_json_real(NAN), pw_json_real(-INFINITY)),
      "[-9223372036854775808,18446744073709551615,0.1,-0.0,1e+300,-3.0,\"nan\",\"-inf\"]\n");
}

TEST(any_document_reads_back_equal) {
  pw_random random = {3};
  json_t *numbers = json_array(), *texts = json_array();
  for (int i = 0; i < 2000; i++) {
    uint64_t bits = pw_random_next(&random);
    double real;
    char bytes[sizeof bits + 1] = {0};
    memcpy(&real, &bits, sizeof real);
    memcpy(bytes, &bits, sizeof bits);
    json_array_append_new(numbers, pw_json_unsigned(bits));
    json_array_append_new(numbers, pw_json_real(real));
    assert_int_equal(json_array_append_new(texts, pw_json_text(bytes)), 0);
  }
  json_t *document = json_pack("{so s{s[o{}[]nb]} ss}", "numbers", numbers, "a\"\n", "deep", texts,
                               1, "digits", "\" 18446744073709551615");
  pw_text text = {0};
  pw_json_write(document, &text);
  scratch files = scratch_open();
  pw_error error;
  json_t *read = pw_json_read(scratch_write(&files, "a.json", text.bytes), &error);
  assert_true(json_equal(read, document));
  json_decref(read);
  json_decref(document);
  pw_text_free(&text);
  scratch_close(&files);
}

TEST(text_in_any_encoding_becomes_utf8) {
  assert_written(pw_json_text("caf\xe9 caf\xc3\xa9"), "\"caf\xc3\xa9 caf\xc3\xa9\"\n");
  assert_written(pw_json_text("\xed\xa0\xa0"), "\"\xc3\xad\xc2\xa0\xc2\xa0\"\n"); /* a surrogate */
  assert_written(pw_json_bytes("a\0\xc3\xa9", 3), "\"a\xe2\x90\x80\xc3\x83\"\n"); /* cut short */
}

TEST(the_compact_form_is_one_line) {
  json_t *document = json_pack("{s[{ss}] s{}}", "a", "b", "x\ny", "c");
  pw_text text = {0};
  pw_json_write_compact(document, &text);
  assert_string_equal(text.bytes, "{\"a\":[{\"b\":\"x\\ny\"}],\"c\":{}}");
  pw_text_free(&text);
  json_decref(document);
}

TEST(control_characters_become_escapes) {
  pw_text text = {0};
  pw_unicode_printable(&text, "\033[2J\r\x9b\xc2\x9b\xe2\x80\xa8\n\xc3\xa9", "\n");
  assert_string_equal(text.bytes, "\\x1b[2J\\x0d\\x9b\\x9b\\u2028\n\xc3\xa9");
  assert_int_equal(pw_unicode_prefix("a\xc3\xa9z", 2), 3);
  pw_text_free(&text);
}

TEST(a_saved_result_is_read_as_editors_save_it_or_refused_with_the_cause) {
  const char *const cases[][2] = {
      {"\xef\xbb\xbf{\"schema\": 1,\r\n\"command\": \"worst\"}\r\n", NULL},
      {"", "not valid JSON"},
      {"{\n\"schema\": \"\\", "a.json:2: not valid JSON"},
      {"\xff\xfe{", "UTF-16"},
      {"[1]", "not a result of pathwise"},
      {"{\"schema\": 2, \"command\": \"worst\"}", "schema 2"},
      {"{\"schema\": 1, \"command\": \"doctor\"}", "a result of `pathwise doctor`"}};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_error error;
    json_t *read = pw_document_read(scratch_write(&files, "a.json", cases[i][0]), "worst", &error);
    assert_int_equal(read == NULL, cases[i][1] != NULL);
    if (!read) assert_mentions(error.message, cases[i][1]);
    json_decref(read);
  }
  scratch_close(&files);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_are_written_exactly),
      cmocka_unit_test(any_document_reads_back_equal),
      cmocka_unit_test(text_in_any_encoding_becomes_utf8),
      cmocka_unit_test(the_compact_form_is_one_line),
      cmocka_unit_test(control_characters_become_escapes),
      cmocka_unit_test(a_saved_result_is_read_as_editors_save_it_or_refused_with_the_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/memory.h"
#include "base/utf8.h"
#include "support/test.h"

#include <string.h>

TEST(every_scalar_value_comes_back_and_no_surrogate_does) {
  for (uint32_t code = 0; code <= PW_UTF8_LAST_CODE; code++) {
    unsigned char bytes[PW_UTF8_LONGEST];
    uint32_t read;
    size_t size = pw_utf8_encode(code, bytes);
    bool is_surrogate = code >> 11 == 0x1b;
    assert_int_equal(pw_utf8_decode(bytes, size, &read), is_surrogate ? 0 : size);
    assert_int_equal(read, is_surrogate ? bytes[0] : code);
    if (size > 1) assert_int_equal(pw_utf8_decode(bytes, size - 1, &read), 0);
  }
}

TEST(the_encoding_is_the_compilers) {
  static const uint32_t codes[] = {'a', 0xe9, 0x20ac, 0x1f600};
  char bytes[16] = {0};
  for (size_t i = 0, size = 0; i < PW_COUNT(codes); i++)
    size += pw_utf8_encode(codes[i], bytes + size);
  assert_string_equal(bytes, u8"a\u00e9\u20ac\U0001f600");
}

TEST(malformed_sequences_are_refused) {
  static const char *const malformed[] = {
      "\x80\x80", "\xc0\xaf",         "\xe0\x9f\xbf",        "\xf0\x8f\xbf\xbf",
      "\xe9t",    "\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80"};
  for (size_t i = 0; i < PW_COUNT(malformed); i++) {
    uint32_t code;
    assert_int_equal(pw_utf8_decode(malformed[i], strlen(malformed[i]), &code), 0);
    assert_int_equal(code, (unsigned char)malformed[i][0]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_scalar_value_comes_back_and_no_surrogate_does),
      cmocka_unit_test(the_encoding_is_the_compilers),
      cmocka_unit_test(malformed_sequences_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "fuzz/mutation/dictionary.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

/* The tokens with | between them, or the error. */
static const char *parse(pw_arena *arena, const char *bytes, size_t size) {
  pw_text content = {0}, said = {0};
  pw_text_append(&content, bytes, size);
  pw_tokens tokens = {0};
  pw_error error;
  if (!pw_dictionary_parse("a.dict", &content, arena, &tokens, &error))
    tokens.count = 0, pw_text_add(&said, error.message);
  for (size_t i = 0; i < tokens.count; i++) {
    for (size_t k = 0; k < tokens.items[i].size; k++)
      pw_text_escape(&said, tokens.items[i].bytes[k], '\'');
    pw_text_add(&said, "|");
  }
  const char *kept = pw_arena_format(arena, "%s", pw_text_string(&said));
  PW_RELEASE(tokens);
  pw_text_free(&content);
  pw_text_free(&said);
  return kept;
}

#define PARSE(text) parse(&arena, text, sizeof(text) - 1)

TEST(a_dictionary_is_read_however_it_was_saved) {
  pw_arena arena = {0};
  assert_string_equal(
      PARSE("# keywords\nkw1=\"if\"\n\n  \"a\\\"b\\\\\"  \nlevel@2 = \"\\xF7#\"\n\"\""),
      "if|a\"b\\\\|\\xf7#|");
  assert_string_equal(PARSE("\xef\xbb\xbf\"a\"\r\n\"\xe9\"\r\"c\""), "a|\\xe9|c|");
  assert_string_equal(PARSE(""), "");
  pw_arena_free(&arena);
}

TEST(a_bad_line_is_named) {
  pw_arena arena = {0};
  assert_mentions(PARSE("\"a\"\r\nplain\r\n"), "a.dict:2: expected a string in double quotes");
  assert_mentions(PARSE("\"open"), "a.dict:1: expected");
  assert_mentions(PARSE("\n\n\"\\x4\""), "a.dict:3: a backslash");
  assert_mentions(PARSE("\xff\xfe\"\0a\0\"\0"), "a.dict:1: a NUL byte; save the file as UTF-8");
  pw_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_dictionary_is_read_however_it_was_saved),
                                     cmocka_unit_test(a_bad_line_is_named)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

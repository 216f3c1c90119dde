/* The file of --dict: its tokens are no longer than it is, or there is a message. */
#include "fuzz.h"
#include "fuzz/mutation/dictionary.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  pw_text content = {0};
  pw_text_append(&content, data, size);
  pw_arena arena = {0};
  pw_tokens tokens = {0};
  pw_error error = {""};
  REQUIRE(pw_dictionary_parse("file", &content, &arena, &tokens, &error) || *error.message);
  for (size_t i = 0; i < tokens.count; i++)
    REQUIRE(tokens.items[i].size && tokens.items[i].size < size);
  PW_RELEASE(tokens);
  pw_arena_free(&arena);
  pw_text_free(&content);
  return 0;
}

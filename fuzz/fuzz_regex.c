/* A regular expression: it is compiled or refused, and a match lies within the text. The input is
 * three bytes of options, the pattern, an @ and the text. */
#include "fuzz.h"
#include "regex/match.h"
#include "regex/syntax/pumps.h"

#include <string.h>

enum { OPTION_BYTES = 3, LONGEST_PATTERN = 512, LONGEST_TEXT = 24, MOST_TRIES = 1000 };

static void match(const pw_regex *regex, const uint8_t *text, size_t size) {
  size = PW_MIN(size, LONGEST_TEXT);
  size_t valid = regex->syntax.options.flags & PW_REGEX_UTF ? 0 : size;
  uint32_t code;
  for (size_t width; valid < size && (width = pw_utf8_decode(text + valid, size - valid, &code));)
    valid += width;
  pw_regex_subject subject = {.bytes = text, .size = (uint32_t)valid};
  pw_regex_matcher matcher = {0};
  pw_regex_result result =
      pw_regex_match(&matcher, regex, &subject, (pw_regex_request){.limit = MOST_TRIES});
  REQUIRE((result.verdict == PW_REGEX_NOT_UNDERSTOOD) == (result.doubt != NULL));
  for (size_t i = 0; result.verdict == PW_REGEX_MATCH && i < regex->syntax.group_count; i++) {
    const uint32_t *group = result.groups + 2 * i;
    REQUIRE(group[1] == PW_REGEX_UNSET || (group[0] <= group[1] && group[1] <= valid));
  }
  pw_regex_matcher_free(&matcher);
}

static void pump(const pw_regex *regex) {
  pw_arena arena = {0};
  pw_regex_pumps pumps = {0};
  pw_regex_pumps_find(&regex->syntax, 30, &arena, &pumps);
  for (size_t i = 0; i < pumps.count; i++) REQUIRE(*pumps.items[i].unit);
  PW_RELEASE(pumps);
  pw_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const unsigned versions[] = {PW_REGEX_VERSION(8, 44), PW_REGEX_VERSION(10, 42),
                                      PW_REGEX_VERSION(10, 47)};
  if (size < OPTION_BYTES || size > LONGEST_PATTERN) return 0;
  pw_regex_options options = {.flags = (data[0] | (unsigned)data[1] << 8) % PW_REGEX_NOTBOL,
                              .newline = (pw_regex_newline)(data[2] % (PW_REGEX_NEWLINE_ANY + 1)),
                              .version = versions[data[2] / 8 % PW_COUNT(versions)]};
  const uint8_t *source = data + OPTION_BYTES, *end = data + size;
  const uint8_t *mark = memchr(source, '@', (size_t)(end - source)), *text = mark ? mark + 1 : end;
  const char *refusal;
  pw_regex *regex = pw_regex_compile((const char *)source, (size_t)((mark ? mark : end) - source),
                                     options, &refusal);
  REQUIRE(!regex != !refusal);
  if (!regex) return 0;
  match(regex, text, (size_t)(end - text));
  pump(regex);
  pw_regex_free(regex);
  return 0;
}

#include "fuzz/mutation/dictionary.h"

#include <ctype.h>
#include <string.h>

static int digit_of(char c) { return isdigit((unsigned char)c) ? c - '0' : tolower(c) - 'a' + 10; }

/* Gives why the text between the quotes is no string, or NULL. */
static const char *unescape(const char *at, const char *end, pw_text *bytes) {
  for (; at < end; at++) {
    char byte = *at;
    if (byte == '\\' && end - at > 1 && (at[1] == '\\' || at[1] == '"')) {
      byte = *++at;
    } else if (byte == '\\' && end - at > 3 && at[1] == 'x' && isxdigit((unsigned char)at[2]) &&
               isxdigit((unsigned char)at[3])) {
      byte = (char)(digit_of(at[2]) * 16 + digit_of(at[3]));
      at += 3;
    } else if (byte == '\\') {
      return "a backslash must start \\\\, \\\" or \\x and two hexadecimal digits";
    }
    pw_text_append(bytes, &byte, 1);
  }
  return NULL;
}

static const char *parse_line(const char *at, const char *end, pw_text *bytes) {
  while (at < end && isspace((unsigned char)*at)) at++;
  while (at < end && isspace((unsigned char)end[-1])) end--;
  if (at == end || *at == '#') return NULL;
  if (memchr(at, '\0', (size_t)(end - at)))
    return "a NUL byte; save the file as UTF-8, and write a NUL as \\x00";
  const char *open = memchr(at, '"', (size_t)(end - at));
  if (!open || open == end - 1 || end[-1] != '"')
    return "expected a string in double quotes, as in name=\"value\"";
  return unescape(open + 1, end - 1, bytes);
}

bool pw_dictionary_parse(const char *path, const pw_text *content, pw_arena *arena,
                         pw_tokens *tokens, pw_error *error) {
  static const char mark[] = "\xef\xbb\xbf";
  const char *at = pw_text_string(content), *end = at + content->size, *problem = NULL;
  if (!strncmp(at, mark, strlen(mark))) at += strlen(mark);
  pw_text bytes = {0};
  size_t line = 0;
  for (const char *stop; at < end && !problem;
       at = stop + 1 + (stop[0] == '\r' && stop[1] == '\n')) {
    for (stop = at; stop < end && *stop != '\n' && *stop != '\r';) stop++;
    line++;
    pw_text_clear(&bytes);
    problem = parse_line(at, stop, &bytes);
    if (!problem && bytes.size)
      PW_PUSH(*tokens, (pw_token){pw_arena_copy(arena, bytes.bytes, bytes.size),
                                  (uint32_t)bytes.size, false});
  }
  pw_text_free(&bytes);
  return !problem || pw_error_set(error, "%s:%zu: %s", path, line, problem);
}

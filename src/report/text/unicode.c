#include "report/text/unicode.h"

#include "base/utf8.h"

#include <string.h>

enum { SYMBOL_FOR_NUL = 0x2400 };

/* Reads the character at `*at`, and moves past it. */
static uint32_t next_character(const char **at, const char *end) {
  uint32_t code;
  size_t size = pw_utf8_decode(*at, (size_t)(end - *at), &code);
  *at += PW_MAX(size, 1);
  return code;
}

static void add_character(pw_text *text, uint32_t code) {
  char bytes[PW_UTF8_LONGEST];
  pw_text_append(text, bytes, pw_utf8_encode(code, bytes));
}

/* Copies a run of printable ASCII in one step, and returns where it ends. */
static const char *add_ascii(pw_text *text, const char *start, const char *end) {
  const char *at = start;
  while (at < end && *at >= ' ' && *at <= '~') at++;
  pw_text_append(text, start, (size_t)(at - start));
  return at;
}

void pw_unicode_decode(pw_text *text, const char *bytes, size_t size) {
  if (!size) return;
  for (const char *at = bytes, *end = bytes + size; (at = add_ascii(text, at, end)) < end;) {
    uint32_t code = next_character(&at, end);
    add_character(text, code ? code : SYMBOL_FOR_NUL);
  }
}

static bool is_control(uint32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

/* These break lines, or reorder the text around them. */
static bool is_layout_mark(uint32_t code) {
  return (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

void pw_unicode_printable(pw_text *text, const char *string, const char *kept) {
  const char *end = string + strlen(string);
  for (const char *at = string; (at = add_ascii(text, at, end)) < end;) {
    uint32_t code = next_character(&at, end);
    if (is_control(code) && !strchr(kept, (int)code))
      pw_text_format(text, "\\x%02x", code);
    else if (is_layout_mark(code))
      pw_text_format(text, "\\u%04x", code);
    else
      add_character(text, code);
  }
}

size_t pw_unicode_prefix(const char *string, size_t characters) {
  size_t size = 0;
  for (; string[size]; size++)
    if (!pw_utf8_is_continuation((unsigned char)string[size]) && characters-- == 0) break;
  return size;
}

char *pw_unicode_skip_mark(char *string) {
  static const char mark[] = "\xef\xbb\xbf";
  return strncmp(string, mark, strlen(mark)) == 0 ? string + strlen(mark) : string;
}

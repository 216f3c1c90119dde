#include "report/text/unicode.h"

#include <stdint.h>
#include <string.h>

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

/* Reads one character and returns how many bytes it took. */
static size_t decode(const char *at, uint32_t *character) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  unsigned char lead = (unsigned char)at[0];
  *character = lead;
  if (lead < 0xc0 || lead >= 0xf8) return 1;
  size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  uint32_t value = lead & 0x7fU >> size;
  for (size_t i = 1; i < size; i++) {
    if (!is_continuation(at[i])) return 1;
    value = value << 6 | (at[i] & 0x3f);
  }
  if (value < smallest[size] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) return 1;
  *character = value;
  return size;
}

static void add_character(pw_text *text, const char *bytes, size_t size, uint32_t character) {
  if (size > 1 || character < 0x80)
    pw_text_append(text, bytes, size);
  else
    pw_text_format(text, "%c%c", 0xc0 | character >> 6, 0x80 | (character & 0x3f));
}

size_t pw_unicode_plain(const char *string) {
  size_t size = 0;
  while (string[size] >= ' ' && string[size] <= '~') size++;
  return size;
}

static const char *add_plain(pw_text *text, const char *string) {
  size_t size = pw_unicode_plain(string);
  pw_text_append(text, string, size);
  return string + size;
}

void pw_unicode_repair(pw_text *text, const char *string) {
  while (*(string = add_plain(text, string))) {
    uint32_t character;
    size_t size = decode(string, &character);
    add_character(text, string, size, character);
    string += size;
  }
}

static bool is_control(uint32_t character) {
  return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

/* These break lines or reorder the text around them. */
static bool is_layout_mark(uint32_t character) {
  return (character >= 0x2028 && character <= 0x202e) ||
         (character >= 0x2066 && character <= 0x2069);
}

void pw_unicode_printable(pw_text *text, const char *string, const char *kept) {
  while (*(string = add_plain(text, string))) {
    uint32_t character;
    size_t size = decode(string, &character);
    if (is_control(character) && !strchr(kept, *string))
      pw_text_format(text, "\\x%02x", character);
    else if (is_layout_mark(character))
      pw_text_format(text, "\\u%04x", character);
    else
      add_character(text, string, size, character);
    string += size;
  }
}

size_t pw_unicode_prefix(const char *string, size_t characters) {
  size_t size = 0;
  for (; string[size]; size++)
    if (!is_continuation(string[size]) && characters-- == 0) break;
  return size;
}

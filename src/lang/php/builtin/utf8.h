/* UTF-8 as PHP checks it: no surrogates, and no character in more bytes than it needs. */
#ifndef PW_LANG_PHP_BUILTIN_UTF8_H
#define PW_LANG_PHP_BUILTIN_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* The size of the character that the bytes start with, or 0 if they start with none. */
static inline size_t pw_php_read_character(const char *bytes, size_t size, uint32_t *code) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  unsigned char first = *bytes;
  *code = first;
  if (first < 0x80) return 1;
  size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  if (first < 0xc2 || first > 0xf4 || length > size) return 0;
  *code &= 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    *code = *code << 6 | (bytes[i] & 0x3f);
  }
  return *code < least[length] || *code > 0x10ffff || *code >> 11 == 0x1b ? 0 : length;
}

#endif

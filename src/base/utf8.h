/* UTF-8 as RFC 3629 defines it: no surrogates, nothing past U+10FFFF, and no overlong forms. */
#ifndef PW_BASE_UTF8_H
#define PW_BASE_UTF8_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PW_UTF8_LONGEST = 4, PW_UTF8_LAST_CODE = 0x10ffff };

static inline bool pw_utf8_is_continuation(unsigned char byte) { return (byte & 0xc0) == 0x80; }

/* Whether the number is a Unicode scalar value, which is what UTF-8 can encode. */
static inline bool pw_utf8_is_scalar(uint64_t code) {
  return code <= PW_UTF8_LAST_CODE && (code < 0xd800 || code > 0xdfff);
}

/* How many bytes the code point takes. */
static inline size_t pw_utf8_size(uint32_t code) {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

/* Reads the character that `size` bytes start with, and returns its size. If they start with none,
 * returns 0 and gives the first byte as `code`. It reads no further than a NUL. */
static inline size_t pw_utf8_decode(const void *bytes, size_t size, uint32_t *code) {
  assert(size);
  const unsigned char *at = bytes;
  *code = at[0];
  if (at[0] < 0x80) return 1;
  size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
  if (at[0] < 0xc0 || at[0] > 0xf7 || length > size) return 0;
  uint32_t value = at[0] & 0x7fU >> length;
  for (size_t i = 1; i < length; i++) {
    if (!pw_utf8_is_continuation(at[i])) return 0;
    value = value << 6 | (at[i] & 0x3f);
  }
  if (pw_utf8_size(value) != length || !pw_utf8_is_scalar(value)) return 0;
  *code = value;
  return length;
}

/* Writes the code point into room for PW_UTF8_LONGEST bytes, and returns its size. A surrogate is
 * written like its neighbours, as PHP's escapes require. */
static inline size_t pw_utf8_encode(uint32_t code, void *bytes) {
  assert(code <= PW_UTF8_LAST_CODE);
  unsigned char *at = bytes;
  size_t length = pw_utf8_size(code);
  for (size_t i = length - 1; i; i--, code >>= 6) at[i] = 0x80 | (code & 0x3f);
  at[0] = (unsigned char)(length == 1 ? code : 0xff00U >> length | code);
  return length;
}

#endif

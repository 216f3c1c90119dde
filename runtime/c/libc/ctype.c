/* ctype.h. No function here branches, so a test of a byte is one decision: the caller's. */
#include "classes.h"
#include "libc.h"

#define DEFINE_TEST(name, holds, bit)                                                              \
  int is##name(int c) {                                                                            \
    __pw_require_character(c);                                                                     \
    return holds ? 1 << bit : 0;                                                                   \
  }

EACH_CLASS(DEFINE_TEST, c)

/* A negative char, unless it is EOF, comes back as the unsigned one. */
#define AS_BYTE(c) ((c) ^ (WITHIN(c, SCHAR_MIN, EOF - 1) ? ~UCHAR_MAX : 0))
#define AS_LOWER(c) (AS_BYTE(c) | UPPER(c) << 5)
#define AS_UPPER(c) (AS_BYTE(c) ^ LOWER(c) << 5)

int isascii(int c) { return (unsigned)c < 0x80; }
int toascii(int c) { return c & 0x7f; }
int tolower(int c) { return AS_LOWER(c); }
int toupper(int c) { return AS_UPPER(c); }

/* Bitcode that was compiled with glibc's macros indexes these tables, from -128 to 255. */
#define EACH_4(f, c) f(c), f((c) + 1), f((c) + 2), f((c) + 3)
#define EACH_16(f, c) EACH_4(f, c), EACH_4(f, (c) + 4), EACH_4(f, (c) + 8), EACH_4(f, (c) + 12)
#define EACH_64(f, c)                                                                              \
  EACH_16(f, c), EACH_16(f, (c) + 16), EACH_16(f, (c) + 32), EACH_16(f, (c) + 48)
#define EACH(f)                                                                                    \
  EACH_64(f, -128), EACH_64(f, -64), EACH_64(f, 0), EACH_64(f, 64), EACH_64(f, 128), EACH_64(f, 192)

#define CLASS_BIT(name, holds, bit) | holds << bit
#define CLASSES(c) (0 EACH_CLASS(CLASS_BIT, c))

const unsigned short **__ctype_b_loc(void) {
  static const unsigned short table[] = {EACH(CLASSES)}, *zero = table + 128;
  return &zero;
}

const int **__ctype_tolower_loc(void) {
  static const int table[] = {EACH(AS_LOWER)}, *zero = table + 128;
  return &zero;
}

const int **__ctype_toupper_loc(void) {
  static const int table[] = {EACH(AS_UPPER)}, *zero = table + 128;
  return &zero;
}

/* ctype.h. No function here branches, so a test of a byte is one decision: the caller's. */
#include "libc.h"

#define WITHIN(c, low, high) ((unsigned)(c) - (low) <= (unsigned)(high) - (low))
#define UPPER(c) WITHIN(c, 'A', 'Z')
#define LOWER(c) WITHIN(c, 'a', 'z')
#define DIGIT(c) WITHIN(c, '0', '9')
#define ALPHA(c) WITHIN((c) | ' ', 'a', 'z')
#define ALNUM(c) (ALPHA(c) | DIGIT(c))
#define XDIGIT(c) (DIGIT(c) | WITHIN((c) | ' ', 'a', 'f'))
#define SPACE(c) (((c) == ' ') | WITHIN(c, '\t', '\r'))
#define BLANK(c) (((c) == ' ') | ((c) == '\t'))
#define PRINT(c) WITHIN(c, ' ', '~')
#define GRAPH(c) WITHIN(c, '!', '~')
#define CONTROL(c) (((unsigned)(c) < ' ') | ((c) == 0x7f))
#define PUNCTUATION(c) (GRAPH(c) & !ALNUM(c))

int isupper(int c) { return UPPER(c); }
int islower(int c) { return LOWER(c); }
int isdigit(int c) { return DIGIT(c); }
int isalpha(int c) { return ALPHA(c); }
int isalnum(int c) { return ALNUM(c); }
int isxdigit(int c) { return XDIGIT(c); }
int isspace(int c) { return SPACE(c); }
int isblank(int c) { return BLANK(c); }
int isprint(int c) { return PRINT(c); }
int isgraph(int c) { return GRAPH(c); }
int iscntrl(int c) { return CONTROL(c); }
int ispunct(int c) { return PUNCTUATION(c); }
int isascii(int c) { return (unsigned)c < 0x80; }
int toascii(int c) { return c & 0x7f; }
int tolower(int c) { return c | UPPER(c) << 5; }
int toupper(int c) { return c ^ LOWER(c) << 5; }

/* Bitcode that was compiled with glibc's macros indexes these tables, from -128 to 255. */
#define EACH_4(f, c) f(c), f((c) + 1), f((c) + 2), f((c) + 3)
#define EACH_16(f, c) EACH_4(f, c), EACH_4(f, (c) + 4), EACH_4(f, (c) + 8), EACH_4(f, (c) + 12)
#define EACH_64(f, c)                                                                              \
  EACH_16(f, c), EACH_16(f, (c) + 16), EACH_16(f, (c) + 32), EACH_16(f, (c) + 48)
#define EACH(f)                                                                                    \
  EACH_64(f, -128), EACH_64(f, -64), EACH_64(f, 0), EACH_64(f, 64), EACH_64(f, 128), EACH_64(f, 192)

#define CLASSES(c)                                                                                 \
  (BLANK(c) | CONTROL(c) << 1 | PUNCTUATION(c) << 2 | ALNUM(c) << 3 | UPPER(c) << 8 |              \
   LOWER(c) << 9 | ALPHA(c) << 10 | DIGIT(c) << 11 | XDIGIT(c) << 12 | SPACE(c) << 13 |            \
   PRINT(c) << 14 | GRAPH(c) << 15)
#define AS_BYTE(c) ((c) == EOF ? EOF : (c)&0xff)
#define AS_LOWER(c) (AS_BYTE(c) | UPPER(c) << 5)
#define AS_UPPER(c) (AS_BYTE(c) ^ LOWER(c) << 5)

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

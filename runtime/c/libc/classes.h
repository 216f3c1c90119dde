/* The classes of ASCII's characters, as tests that do not branch. They take any int. */
#ifndef PW_RUNTIME_CLASSES_H
#define PW_RUNTIME_CLASSES_H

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

/* X(class, test, the bit that glibc gives for it) */
// clang-format off
#define EACH_CLASS(X, c)                                                                           \
  X(blank, BLANK(c), 0) X(cntrl, CONTROL(c), 1) X(punct, PUNCTUATION(c), 2)                  \
  X(alnum, ALNUM(c), 3) X(upper, UPPER(c), 8) X(lower, LOWER(c), 9) X(alpha, ALPHA(c), 10) \
  X(digit, DIGIT(c), 11) X(xdigit, XDIGIT(c), 12) X(space, SPACE(c), 13)                     \
  X(print, PRINT(c), 14) X(graph, GRAPH(c), 15)
// clang-format on

#endif

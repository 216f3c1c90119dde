// call: vectors(short a, short b)
#include <assert.h>
#include <stdlib.h>

/* Each function is there twice, and only one of the two is optimised. */
#define TWICE(name, parameters, ...)                                                               \
  __attribute__((noinline)) int name parameters { __VA_ARGS__; }                                   \
  __attribute__((noinline, optnone)) int plain_##name parameters { __VA_ARGS__; }
#define SAME(name, ...) assert(name(__VA_ARGS__) == plain_##name(__VA_ARGS__))

TWICE(sum, (const short *v, int n), int s = 0; while (n--) s += abs(*v++); return s)
TWICE(most, (const short *v, int n), int s = 0; for (; n--; v++) s = *v > s ? *v : s; return s)
TWICE(add, (short a, short b), int s = a + b; return s > 32767 ? 32767 : s < -32768 ? -32768 : s)
TWICE(less, (unsigned a, unsigned b), return a > b ? a - b : 0)
TWICE(more, (unsigned a, unsigned b), return a + b < a ? ~0U : a + b)

__attribute__((noinline)) const char *name_of(unsigned kind) {
  static const char *const names[] = {"zero", "one", "two", "three"};
  return names[kind];
}

void vectors(short a, short b) {
  static short cells[40];
  for (int i = 0; i < 40; i++) cells[i] = (short)(i * 7919 % 201 - 100);
  SAME(sum, cells, 40);
  SAME(most, cells, 40);
  SAME(add, a, b);
  SAME(less, a, b);
  SAME(more, a, b);
  assert((*name_of(a & 3) == 't') == ((a & 3) > 1));
}

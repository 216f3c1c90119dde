#include "see.h"

#include <stdarg.h>
#include <stdlib.h>

typedef struct {
  long count;
  double share;
} pair;

typedef struct {
  long items[5];
  char tag;
} bulky;

typedef struct {
  char bytes[3];
} tiny;

static pair halved(pair p) { return (pair){p.count / 2, p.share / 2}; }
static tiny turned(tiny t) { return (tiny){{t.bytes[2], t.bytes[0], t.bytes[1]}}; }

static bulky spoiled(bulky b) {
  b.items[1] ^= b.items[0];
  return b;
}

static void structures(const long *in) {
  bulky before = {{in[0], in[1]}, 'x'}, after = spoiled(before);
  SEE(before.items[1]), SEE(after.items[1]), SEE(after.tag);
  pair p = halved((pair){in[2], in[3]});
  SEE(p.count), SEE_REAL(p.share), SEE(turned((tiny){{in[0], in[1], 3}}).bytes[1]);
}

static void see_list(const char *kinds, va_list list) {
  for (; *kinds; kinds++) {
    if (*kinds == 'i') SEE(va_arg(list, int));
    if (*kinds == 'l') SEE(va_arg(list, long));
    if (*kinds == 's') SEE(*va_arg(list, char *));
    if (*kinds == 'd') SEE_REAL(va_arg(list, double));
    if (*kinds == 'L') SEE_REAL(va_arg(list, long double));
    if (*kinds == 'p') SEE_REAL(va_arg(list, pair).share);
    if (*kinds == 'b') SEE(va_arg(list, bulky).items[4]);
    if (*kinds == 't') SEE(va_arg(list, tiny).bytes[2]);
    if (*kinds == 'z') SEE_REAL(__imag__ va_arg(list, float _Complex));
  }
}

static void see_twice(const char *kinds, ...) {
  va_list list, again;
  va_start(list, kinds);
  va_copy(again, list);
  see_list(kinds, list);
  see_list(kinds, again);
  va_end(again);
  va_end(list);
}

static int classify(long value) {
  switch (value) {
  case -1: return 1;
  case 0:
  case 1:
  case 2:
  case 7: value += 10; /* falls through */
  case 3: return value;
  case 100 ... 110: return 4;
  case 1L << 40: break;
  default: return 5;
  }
  return 6;
}

static long threaded(unsigned long code) {
  static void *const steps[] = {&&stop, &&add, &&twice, &&add};
  long total = 1;
  goto *steps[code & 3];
add:
  total += 3;
  goto *steps[(code >>= 2) & 3];
twice:
  total *= 2;
  goto *steps[(code >>= 2) & 3];
stop:
  return total;
}

/* Phis that swap, that rotate, and whose old values are needed after the loop. */
static void rotations(const long *in) {
  long a = in[0], b = in[1], c = in[2], last = 0, i = 0;
  const long *at = in, *behind = in;
  do {
    long held = a;
    a = b, b = c, c = held;
    last = i++;
    behind = at, at = in + (i & 3);
  } while (i < 4 + (in[3] & 3));
  SEE(a), SEE(b), SEE(c), SEE(last), SEE(*at), SEE(*behind);
  unsigned long x = 0, y = 1;
  for (int n = in[0] & 15; n--;) {
    unsigned long sum = x + y;
    x = y, y = sum;
    if (sum & 4) continue;
    y++;
  }
  SEE(x), SEE(y);
}

static long depth(long n) { return n ? 1 + depth(n - 1) : 0; }
static long negated(long x) { return ~x; }
static long halve(long x) { return x / 2; }
static int by_value(const void *a, const void *b) {
  return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

static int old_style();

void run(const long *in) {
  structures(in);
  void (*indirect)(const char *, ...) = see_twice;
  indirect("");
  see_twice("ildLspbtzilllddddddddd", (int)in[0], in[1], in[2] / 3.0, 0.1L, "s", (pair){1, in[3]},
            (bulky){{[4] = in[0]}}, (tiny){{1, 2, in[1]}}, __builtin_complex(1.0f, 2.0f), -1, 2L, 3L,
            4L, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0);
  for (int i = 0; i < 4; i++) SEE(classify(in[i])), SEE(classify(in[i] & 7)), SEE(classify(98 + (in[i] & 15)));
  SEE(threaded(in[0] & 0xffff));
  rotations(in);
  long (*const operations[])(long) = {negated, halve, labs, halve};
  SEE(operations[in[0] & 3](in[1] / 2)), SEE(depth(300 + (in[2] & 3))), SEE(old_style((int)in[0], 2));
  void (*release)(void *) = free;
  long *sorted = memcpy(malloc(32), in, 32);
  qsort(sorted, 4, sizeof *sorted, by_value);
  for (int i = 0; i < 4; i++) SEE(sorted[i]);
  release(sorted);
}

static int old_style(a, b) char a; int b;
{ return a + b; }

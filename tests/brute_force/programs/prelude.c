/* What the programs of c.grammar share. NEED states what the search must find out for itself. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef NATIVE
extern jmp_buf next_input;
extern long current[4];
void fail(unsigned line);
#define NEED(condition) ((condition) ? (void)0 : fail(__LINE__))
#define abort() fail(__LINE__)
#undef assert
#define assert NEED
#define EVERY_INPUT(index, x_low, x_high, y_low, y_high, z_low, z_high) \
  current[0] = index; \
  for (current[1] = x_low; current[1] <= x_high; current[1]++) \
    for (current[2] = y_low; current[2] <= y_high; current[2]++) \
      for (current[3] = z_low; current[3] <= z_high; current[3]++) \
        if (!_setjmp(next_input)) program##index(current[1], current[2], current[3])
#else
#define NEED(condition) ((void)0)
#define EVERY_INPUT(...)
#endif

#define AT(array, index, count) (*(NEED((unsigned long)(index) < (unsigned long)(count)), &(array)[index]))
#define FOLD(input, low, high) (input = low + ((unsigned)input - (unsigned)low) % (unsigned)(high - low + 1))
#define SHIFT_COUNT(count) (NEED((unsigned long)(count) < 64), count)
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(condition, 0)

struct fields { unsigned low : 3; int middle : 5; bool flag : 1; unsigned wide : 17; long rest : 38; };
struct pair { int first; long second; };
union pun { unsigned long whole; unsigned halves[2]; short quarters[4]; unsigned char bytes[8]; };

static const int squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};
static const signed char steps[16] = {0, 1, -1, 0, 2, 2, 2, -128, 127, 0, 0, 3, 1, 1, -2, 5};
static const struct pair pairs[4] = {{0, 7}, {3, -1}, {3, 0}, {-2, 1L << 40}};
static const char *const words[4] = {"", "a", "12", "-7z"};
static long total;

static bool is_zero(int n) { return n == 0; }
static int is_same(long a, long b) { return a == b; }
static int differs(int a, int b) { return a != b; }
static bool is_set(unsigned n) { return n; }
static char is_below(unsigned long a, unsigned long b) { return a < b; }
static bool is_between(long n, long low, long high) { return low <= n && n <= high; }
static bool opposite(bool flag) { return !flag; }
static int sign(long n) { return (n > 0) - (n < 0); }
static int smaller(int a, int b) { return a < b ? a : b; }
static double same_double(double r) { return r; }
static float same_float(float r) { return r; }
static int twice(int n) { return 2 * n; }
static int negated(int n) { return -n; }
static int halved(int n) { return n / 2; }
static int inverse(int n) { return 12 / n; }
static int (*const functions[4])(int) = {twice, negated, halved, inverse};
static unsigned divisor(unsigned a, unsigned b) { return b ? divisor(b, a % b) : a; }
static struct pair swapped(struct pair p) { return (struct pair){p.second, p.first}; }
static bool fetch(int n, int *out) { return n > 0 && (*out = n - 1, true); }
static int ascending(const void *a, const void *b) { return sign((long)*(const int *)a - *(const int *)b); }
static int depth_of(int n) { return n > 0 ? 1 + depth_of(n - 1) : 0; }
static void jump_unless(bool stays, jmp_buf back) { if (!stays) longjmp(back, 1); }

static unsigned long sum_of(int count, ...) {
  va_list rest;
  va_start(rest, count);
  unsigned long sum = 0;
  while (count--) sum += va_arg(rest, long);
  va_end(rest);
  return sum;
}

static int kind(int n) {
  switch (n) {
  case 0: return 3;
  case 1: case 2: case 3: return 0;
  case -1: case 5: case 255: return 1;
  default: return n & 2;
  }
}


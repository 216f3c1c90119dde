// call: optimised(int x, unsigned n, int a[3], int count in 0..3)
#define APART __attribute__((noinline))

APART int next(int x) { return x < 100 ? x + 1 : 0; }
APART unsigned bit(unsigned n) { return n < 32 ? 1U << n : 0; }
APART int loose(int x, unsigned n) { return n == 9 ? x * 3 : 7; }  // BUG signed-overflow
APART unsigned wide(unsigned n) { return n < 33 ? 5U << n : 1; } // BUG invalid-shift

APART int total(const int *a, int count) {
  int sum = 0;
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < count; i++) sum += a[i]; // BUG signed-overflow
  return sum;
}

unsigned optimised(int x, unsigned n, int *a, int count) {
  return next(x) ^ bit(n) ^ loose(x, n) ^ wide(n) ^ total(a, count);
}

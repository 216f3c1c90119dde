/* Work with no inputs, for timing the interpreter. */
#include <assert.h>
#include <stdint.h>

enum { LIMIT = 1 << 17, SIDE = 64 };

void sieve(void) {
  static char is_composite[LIMIT];
  for (int round = 0; round < 200; round++) {
    int primes = 0;
    for (int i = 0; i < LIMIT; i++) is_composite[i] = 0;
    for (int i = 2; i < LIMIT; i++) {
      primes += !is_composite[i];
      for (int j = i + i; j < LIMIT && !is_composite[i]; j += i) is_composite[j] = 1;
    }
    assert(primes == 12251);
  }
}

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

void calls(void) { assert(fibonacci(36) == 14930352); }

void matrices(void) {
  static double left[SIDE][SIDE], product[SIDE][SIDE];
  for (int i = 0; i < SIDE; i++)
    for (int j = 0; j < SIDE; j++) left[i][j] = i + j;
  for (int round = 0; round < 200; round++)
    for (int i = 0; i < SIDE; i++)
      for (int j = 0; j < SIDE; j++)
        for (int k = 0; k < SIDE; k++) product[i][j] += left[i][k] * left[k][j];
  assert(product[0][0] == 200 * 85344.0);
}

#ifdef WORKLOAD
int main(void) { WORKLOAD(); }
#endif

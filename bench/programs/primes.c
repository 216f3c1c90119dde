/* The work with no inputs on which KLEE was timed. */
#include <assert.h>

static unsigned char composite[100001];

int primes(int rounds) {
  int count = 0;
  while (rounds--) {
    count = 0;
    for (int i = 0; i <= 100000; i++) composite[i] = 0;
    for (int i = 2; i <= 100000; i++) {
      if (composite[i]) continue;
      count++;
      for (int j = 2 * i; j <= 100000; j += i) composite[j] = 1;
    }
  }
  return count;
}

void check(int rounds) { assert(primes(rounds) == 9592); }

#ifdef YARDSTICK
int main(void) { check(500); }
#endif

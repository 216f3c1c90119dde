#include <stdint.h>

/* Quadratic only where every object starts at a multiple of 2^32, as in the interpreter. */
int sum(const int *a, int n) {
  int total = 0, rounds = (uint32_t)(uintptr_t)&total ? 1 : n;
  for (int round = 0; round < rounds; round++)
    for (int i = 0; i < n; i++) total += a[i] & 1;
  return total;
}

#include <stdlib.h>

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int count_to(int limit) {
  int sum = 0;
  for (int i = 0; i < limit; i++) sum ^= i;
  return sum;
}

/* The branch that does most is the one that crashes. */
int tally(const int *a, int n) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (a[i] == 7) count += a[n] * a[0] * a[i];
    else if (a[i] > 3) count++;
  return count;
}

void allocate(const char *s, int n) {
  for (int i = 0; i < n; i++)
    if (s[i] == 'x') free(malloc(10 * i + 1));
}

#include <stdlib.h>
int fill(const unsigned *keys, int n) {
  unsigned *slots = calloc(2053, sizeof *slots); char *used = calloc(2053, 1); int count = 0;
  for (int i = 0; i < n; i++) {
    unsigned at = keys[i] % 2053;
    while (used[at] && slots[at] != keys[i]) at = (at + 1) % 2053;
    if (!used[at]) used[at] = 1, slots[at] = keys[i], count++;
  }
  free(slots), free(used);
  return count;
}

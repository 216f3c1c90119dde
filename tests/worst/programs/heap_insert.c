#include <stdlib.h>
void fill(const int *keys, int n) {
  int *h = malloc(n * sizeof *h);
  for (int i = 0; i < n; i++) {
    int at = i;
    for (; at > 0 && keys[i] < h[(at - 1) / 2]; at = (at - 1) / 2) h[at] = h[(at - 1) / 2];
    h[at] = keys[i];
  }
  free(h);
}

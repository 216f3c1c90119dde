/* Merges two arrays, and copies the tail of the one that lasts longer.
 *
 *   pathwise worst examples/c/sorted_merge.c \
 *     --call 'merge(int a[n], int b[n], n)' --size 100000
 *
 * Expect growth n, from arrays that both last to the end.
 */
#include <stdlib.h>
#include <string.h>

void merge(const int *a, const int *b, int n) {
  int *out = malloc(2 * n * sizeof *out);
  int i = 0, j = 0, k = 0;
  while (i < n && j < n) {
    if (a[i] < b[j])
      out[k++] = a[i++];
    else
      out[k++] = b[j++];
  }
  if (i < n)
    memcpy(out + k, a + i, (n - i) * sizeof *out);
  else
    memcpy(out + k, b + j, (n - j) * sizeof *out);
  free(out);
}

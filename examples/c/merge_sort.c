/* Top-down merge sort.
 *
 *   pathwise worst examples/c/merge_sort.c \
 *     --call 'merge_sort(int a[n], n)' --size 4096
 *
 * Expect growth n log n, from halves that interleave at every level.
 */
#include <stdlib.h>
#include <string.h>

static void sort(int *a, int *spare, int n) {
  if (n < 2) return;
  int half = n / 2, i = 0, j = half, k = 0;
  sort(a, spare, half);
  sort(a + half, spare, n - half);
  while (i < half && j < n) spare[k++] = a[j] < a[i] ? a[j++] : a[i++];
  while (i < half) spare[k++] = a[i++];
  while (j < n) spare[k++] = a[j++];
  memcpy(a, spare, n * sizeof *a);
}

void merge_sort(int *a, int n) {
  int *spare = malloc(n * sizeof *spare);
  sort(a, spare, n);
  free(spare);
}

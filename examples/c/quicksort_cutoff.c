/* Median-of-three quicksort. Below 13 elements it is an insertion sort, so small sizes mislead.
 *
 *   pathwise worst examples/c/quicksort_cutoff.c \
 *     --call 'quicksort(int a[n], n)' --size 4000
 *
 * Expect growth n^2, where a random array takes n log n.
 */
static void swap(int *x, int *y) {
  int t = *x;
  *x = *y;
  *y = t;
}

void quicksort(int *a, int n) {
  while (n > 12) {
    int m = n / 2, i = 0, j = n - 1;
    if (a[m] < a[0]) swap(&a[m], &a[0]);
    if (a[j] < a[0]) swap(&a[j], &a[0]);
    if (a[j] < a[m]) swap(&a[j], &a[m]);
    int pivot = a[m];
    for (;;) {
      do i++;
      while (a[i] < pivot);
      do j--;
      while (pivot < a[j]);
      if (i >= j) break;
      swap(&a[i], &a[j]);
    }
    if (i < n - i) {
      quicksort(a, i);
      a += i;
      n -= i;
    } else {
      quicksort(a + i, n - i);
      n = i;
    }
  }
  for (int i = 1; i < n; i++)
    for (int j = i; j > 0 && a[j] < a[j - 1]; j--) swap(&a[j], &a[j - 1]);
}

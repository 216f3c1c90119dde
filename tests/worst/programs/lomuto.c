void quick(int *a, int lo, int hi) {
  if (lo >= hi) return;
  int p = a[hi], i = lo;
  for (int j = lo; j < hi; j++) if (a[j] <= p) { int t = a[i]; a[i++] = a[j]; a[j] = t; }
  a[hi] = a[i]; a[i] = p;
  quick(a, lo, i - 1); quick(a, i + 1, hi);
}

int unique(int *a, int n) {
  int k = 0;
  for (int i = 0; i < n; i++) {
    int j = 0;
    while (j < k && a[j] != a[i]) j++;
    if (j == k) a[k++] = a[i];
  }
  return k;
}

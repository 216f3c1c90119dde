int common(const int *a, const int *b, int n) {
  int c = 0;
  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) if (a[i] == b[j]) { c++; break; }
  return c;
}

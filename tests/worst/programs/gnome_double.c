void gnome(double *a, int n) {
  for (int i = 1; i < n;)
    if (i == 0 || a[i - 1] <= a[i]) i++;
    else { double t = a[i]; a[i] = a[i - 1]; a[--i] = t; }
}

int words(const char *s) {
  int count = 0, inside = 0;
  for (; *s; s++) {
    if (*s == ' ' || *s == '\n') { if (inside) inside = 0; }
    else if (!inside) { inside = 1; count++; }
  }
  return count;
}

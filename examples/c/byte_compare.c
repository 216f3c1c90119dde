/* The line on which two files first differ, or 0: the core of cmp(1).
 *
 *   pathwise worst examples/c/byte_compare.c \
 *     --call 'first_difference(char a[n], char b[n], n)' --size 100000
 *
 * Expect growth n, from two equal files of newlines.
 */
int first_difference(const char *a, const char *b, int n) {
  int line = 1;
  for (int i = 0; i < n; i++) {
    if (a[i] != b[i]) return line;
    if (a[i] == '\n') line++;
  }
  return 0;
}

/* Boyer-Moore-Horspool string search, whose skip table is read at an input-dependent index.
 *
 *   pathwise worst examples/c/boyer_moore.c \
 *     --call 'find(unsigned char text[n], n, "baaaa")' --size 100000
 *
 * Expect growth n, from a text of "a": each place almost matches, and the skip is 1.
 */
#include <string.h>

int find(const unsigned char *text, int n, const char *pattern) {
  int m = (int)strlen(pattern), skip[256];
  for (int c = 0; c < 256; c++) skip[c] = m;
  for (int i = 0; i < m - 1; i++) skip[(unsigned char)pattern[i]] = m - 1 - i;
  for (int at = 0; at + m <= n; at += skip[text[at + m - 1]]) {
    int i = m - 1;
    while (i >= 0 && text[at + i] == (unsigned char)pattern[i]) i--;
    if (i < 0) return at;
  }
  return -1;
}

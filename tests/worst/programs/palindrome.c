#include <string.h>
int palindrome(const char *s) {
  for (int i = 0, j = strlen(s) - 1; i < j; i++, j--) if (s[i] != s[j]) return 0;
  return 1;
}

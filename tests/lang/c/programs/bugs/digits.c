// call: magnitude(string text[10], int other)
#include <ctype.h>
#include <stdlib.h>

int magnitude(const char *text, int other) {
  int value = 0;
  for (; isdigit((unsigned char)*text); text++) {
    if (value > 214748364) return -1;
    value = value * 10 + (*text - '0'); // BUG signed-overflow
  }
  return value ? value : abs(other); // BUG signed-overflow
}

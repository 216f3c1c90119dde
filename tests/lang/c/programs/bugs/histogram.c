// call: tally(unsigned char text[12])
#include <assert.h>

int tally(const unsigned char *text) {
  unsigned counts[256] = {0};
  for (int i = 0; i < 12; i++) counts[text[i]]++;
  assert(counts['x'] != 5 || counts['y'] != 4); // BUG assertion
  return 100 / (int)(counts['q'] - 3);          // BUG division-by-zero
}

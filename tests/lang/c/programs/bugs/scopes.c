// call: pick(int which, int value)
#include <stdlib.h>
#include <string.h>

static int *escaped;

static void keep(int value) {
  int local = value;
  escaped = &local;
}

int pick(int which, int value) {
  int outer = 1, *chosen = &outer;
  char text[16] = "overlapping";
  for (int i = 0; i < 2; i++) {
    int inner = value;
    if (which == 1) chosen = &inner;
  }
  if (which == 2) keep(value);
  if (which == 3) free(text); // BUG invalid-free
  if (which == 4 && value >= 0 && value < 8) memmove(text + value, text, 6);
  if (which == 5 && value > 0 && value < 8) memcpy(text + value, text, 6); // BUG out-of-bounds
  if (escaped) return *escaped;                                            // BUG use-after-free
  return *chosen;                                                          // BUG use-after-free
}

// call: bin(double value, double scale)
#include <assert.h>

int bin(double value, double scale) {
  int bins[10] = {0};
  if (value < 0 || value > 1) return 0;
  bins[(int)(value * 10)]++; // BUG out-of-bounds
  if (scale > 2 && scale < 3) return 100 / (int)(scale - 2.5 + bins[0]); // BUG division-by-zero
  assert((float)scale != 16777216.0F || scale == 16777216.0); // BUG assertion
  return 0;
}

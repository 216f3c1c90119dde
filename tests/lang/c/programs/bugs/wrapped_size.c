// call: image(unsigned width, unsigned height)
#include <stdlib.h>

int image(unsigned width, unsigned height) {
  if (!width || !height || width > 70000 || height > 70000) return 0;
  unsigned size = width * height;
  if (!size || size > 1 << 20) return 0;
  char *pixels = calloc(size, 1), row[width];
  row[width - 1] = 1;
  pixels[width - 1] = row[width - 1]; // BUG out-of-bounds
  free(pixels);
  return 1;
}

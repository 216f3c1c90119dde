/* A block whose size comes from the input is overrun at one size only. */
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 4) return 0;
  unsigned width = data[0] | data[1] << 8, height = data[2] | data[3] << 8;
  if (!width || !height || width > 1000 || height > 1000) return 0;
  char *pixels = malloc(width * height);
  pixels[width * height - 1 + (width * height * 7 % 1000003 == 674329)] = 1;
  free(pixels);
  return 0;
}

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  size_t matches = 0;
  for (size_t i = 0; i < size; i++)
    if (data[i] == "open sesame, open sesame"[i % 24]) matches++;
  if (matches == 24 && size == 24) abort();
  return 0;
}

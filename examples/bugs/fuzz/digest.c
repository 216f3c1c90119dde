/* A fault behind twelve bits of a hash that mixes well. */
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint64_t hash = 1;
  if (size < 16) return 0;
  for (int round = 0; round < 8; round++)
    for (size_t i = 0; i < 16; i++) {
      hash = (hash ^ data[i]) * 0xff51afd7ed558ccd;
      hash ^= hash >> 29;
    }
  if (hash % 4096 == 1234) abort();
  return 0;
}

/* A fault behind a checksum. */
#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const names[4] = {"grey", "colour", "indexed", "alpha"};
  uint32_t stored, sum = 17;
  if (size < 16) return 0;
  memcpy(&stored, data, sizeof stored);
  for (size_t i = 4; i < 16; i++) sum = sum * 31 + data[i];
  if ((sum ^ 0x5bd1e995) * 0x9e3779b1 != stored * 0x85ebca6b || data[4] > 4) return 0;
  return names[data[4]][0] == 0;
}

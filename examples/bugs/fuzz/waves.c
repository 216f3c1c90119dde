/* A fault behind functions of math.h, which take only concrete numbers. */
#include <math.h>
#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static volatile int levels[300];
  uint32_t phases[3];
  if (size < sizeof phases) return 0;
  memcpy(phases, data, sizeof phases);
  double sum = 0;
  for (int i = 0; i < 3; i++) sum += sin(phases[i] * 1e-9);
  return levels[(int)(fabs(sum) * 100.1)];
}

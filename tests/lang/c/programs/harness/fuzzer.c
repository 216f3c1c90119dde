#include <stdint.h>
#include <stdlib.h>

static int ready;

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  ready = *argc == 1 && (*argv)[0];
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!ready) abort();
  if (size < 2 || data[0] != 'P') return 0;
  if (data[1] == '-') return 1;
  return data[1] == '+' ? data[2] : 0;
}

// call: edges(int mode in 0..5, unsigned char at in 0..5)
#include <stdint.h>
#include <stdlib.h>

static char *round_up(char *pointer) { return (char *)(((uintptr_t)pointer + 63) & ~63UL); }

int edges(int mode, unsigned char at) {
  char *block = malloc(8), *large = malloc(128), *aligned = aligned_alloc(64, 128);
  int *kept;
  {
    int copy = at;
    kept = &copy;
  }
  if (mode == 0) *(uint32_t *)(block + at) = 1; // BUG out-of-bounds
  if (mode == 1) round_up(large)[127] = 1;      // BUG out-of-bounds
  if (mode == 2) round_up(large)[79] = round_up(aligned)[127] = 1;
  if (mode == 5) round_up(large + 1)[64] = 1; // BUG out-of-bounds
  if (mode == 3) free(large - 16); // BUG invalid-free
  return mode == 4 ? *kept : 0;    // BUG use-after-free
}

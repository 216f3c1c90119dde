/* rand and random, which give the same sequence as glibc's: r[i] = r[i-3] + r[i-31]. */
#include "libc.h"

enum { LONG_LAG = 31, SHORT_LAG = 3, DISCARDED = 310, MULTIPLIER = 16807 };

static uint32_t recent[LONG_LAG];
static unsigned oldest;
static bool is_seeded;

static long step(void) {
  uint32_t *newest = &recent[(oldest + SHORT_LAG) % LONG_LAG];
  *newest += recent[oldest];
  oldest = (oldest + 1) % LONG_LAG;
  return *newest >> 1;
}

void srandom(unsigned seed) {
  int64_t word = seed ? (int32_t)seed : 1;
  for (int i = 0; i < LONG_LAG; i++) {
    recent[i] = (uint32_t)word;
    word = (word * MULTIPLIER % INT32_MAX + INT32_MAX) % INT32_MAX;
  }
  oldest = 0;
  is_seeded = true;
  for (int i = 0; i < DISCARDED; i++) step();
}

long random(void) {
  __pw_note_assumption("rand and random give glibc's sequence for their seed, and no other");
  if (!is_seeded) srandom(1);
  return step();
}

void srand(unsigned seed) { srandom(seed); }
int rand(void) { return (int)random(); }

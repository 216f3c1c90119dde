/* Random numbers from a seed. rand and random give glibc's sequence: r[i] = r[i-3] + r[i-31]. */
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

/* Three steps of a linear congruence, which give 11, 10 and 10 bits. */
int rand_r(unsigned *seed) {
  unsigned result = 0;
  for (int i = 0; i < 3; i++) {
    *seed = *seed * 1103515245 + 12345;
    result = result << 10 ^ (*seed >> 16 & (i ? 0x3ff : 0x7ff));
  }
  return (int)result;
}

/* ---- The linear congruence of 48 bits that POSIX fixes ---- */

static const uint64_t usual_multiplier = 0x5deece66d, usual_addend = 11;
static uint64_t multiplier = usual_multiplier, addend = usual_addend;
static unsigned short state[3];

static uint64_t join(const unsigned short *parts) {
  return (uint64_t)parts[2] << 32 | (uint64_t)parts[1] << 16 | parts[0];
}

static uint64_t advance(unsigned short *parts) {
  uint64_t next = join(parts) * multiplier + addend;
  for (int i = 0; i < 3; i++) parts[i] = (unsigned short)(next >> 16 * i);
  return join(parts);
}

double erand48(unsigned short *parts) { return (double)advance(parts) / 0x1p48; }
long nrand48(unsigned short *parts) { return (long)(advance(parts) >> 17); }
long jrand48(unsigned short *parts) { return (int32_t)(advance(parts) >> 16); }

static unsigned short *own_state(void) {
  __pw_note_assumption("drand48 and its kin give the sequence for their seed, and no other");
  return state;
}

double drand48(void) { return erand48(own_state()); }
long lrand48(void) { return nrand48(own_state()); }
long mrand48(void) { return jrand48(own_state()); }

unsigned short *seed48(const unsigned short *parts) {
  static unsigned short before[3];
  unsigned short given[3] = {parts[0], parts[1], parts[2]};
  memcpy(before, state, sizeof state);
  memcpy(state, given, sizeof state);
  multiplier = usual_multiplier;
  addend = usual_addend;
  return before;
}

void srand48(long seed) {
  seed48((unsigned short[]){0x330e, (unsigned short)seed, (unsigned short)(seed >> 16)});
}

void lcong48(const unsigned short *parts) {
  seed48(parts);
  multiplier = join(parts + 3);
  addend = parts[6];
}

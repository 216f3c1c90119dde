// call: copies(unsigned char at in 0..7, unsigned char size in 8..200, int value)
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct padded {
  char tag;
  int value;
};

struct flags {
  unsigned ready : 1, count : 9;
  int sign : 4;
};

static struct padded kept[4];

static struct padded pass(struct padded given) { return given; }
static int ignore(int unused, int value) { return value; }

static int by_tag(const void *left, const void *right) {
  return ((const struct padded *)left)->tag - ((const struct padded *)right)->tag;
}

static void bits(unsigned at, int value) {
  struct flags flags;
  flags.ready = 1;
  flags.sign = value < 0 ? -1 : 1;
  assert(flags.ready && flags.sign);
  uint8_t set[1];
  set[0] |= 1 << at;
  assert(set[0] & 1 << at);
  assert(set[0] != 0);
  union {
    uint8_t bytes[4];
    uint32_t word;
  } part;
  part.bytes[0] = 7;
  assert(__builtin_bswap32(part.word) >> 24 == 7);
  assert((part.word & 0xff00) < 0x10000 && (uint8_t)(part.word * 256) == 0);
}

static void blocks(unsigned at, unsigned size) {
  char *cleared = malloc(size), *sparse = malloc(size), *zeroes = calloc(size, 1), text[64];
  memset(cleared, 0, size);
  assert(!cleared[size - 1] && !cleared[at]);
  sparse[size - 1 - at] = 3;
  assert(sparse[size - 1 - at] == 3);
  zeroes = realloc(zeroes, size + 1);
  assert(!zeroes[at]);
  snprintf(text, sizeof text, "%d %.1f", 1234, 1.5);
  assert(text[at] && strtod(text, NULL) == 1234);
}

void copies(unsigned char at, unsigned char size, int value) {
  struct padded items[3];
  int never;
  for (int i = 0; i < 3; i++) {
    items[i].tag = (char)(3 - i);
    items[i].value = value;
  }
  qsort(items, 3, sizeof *items, by_tag);
  kept[at % 4] = pass(items[0]);
  assert(kept[at % 4].tag == 1 && ignore(never + 1, value) == kept[at % 4].value);
  bits(at, value);
  blocks(at, size);
}

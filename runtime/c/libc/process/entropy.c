/* The system's random bytes, which here are one fixed sequence: that of SplitMix64. */
#include "process.h"

static uint64_t next(void) {
  static uint64_t state;
  __pw_note_assumption("getrandom and arc4random give one fixed sequence");
  uint64_t mixed = state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

void arc4random_buf(void *bytes, size_t size) {
  __pw_require_writable(bytes, size);
  for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
    uint64_t word = next();
    memcpy((char *)bytes + done, &word, size - done < sizeof word ? size - done : sizeof word);
  }
}

uint32_t arc4random(void) { return (uint32_t)next(); }
uint32_t arc4random_uniform(uint32_t bound) {
  return (uint32_t)((uint64_t)arc4random() * bound >> 32);
}

long getrandom(void *bytes, size_t size, unsigned flags) {
  enum { KNOWN_FLAGS = 7 };
  if (flags > KNOWN_FLAGS) return FAIL(EINVAL);
  arc4random_buf(bytes, size);
  return (long)size;
}

int getentropy(void *bytes, size_t size) {
  enum { MOST_BYTES = 256 };
  if (size > MOST_BYTES) return FAIL(EIO);
  arc4random_buf(bytes, size);
  return 0;
}

// call: compare(unsigned char places[3])
#include <assert.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t __attribute__((aligned(1))) word;
typedef uint16_t __attribute__((aligned(1))) half;

/* Byte `at` of the buffer, worked out without it. */
static unsigned expected(unsigned at, unsigned first, unsigned second) {
  unsigned in_half = -(at - second < 2), in_word = -(at - first < 4) & ~in_half;
  return (in_half & (0xa0 + at - second)) | (in_word & (0x10 + at - first)) |
         (~(in_half | in_word) & 7);
}

void compare(const unsigned char *places) {
  unsigned char bytes[12], copy[12];
  unsigned first = places[0] & 7, second = places[1] & 7, third = places[2] & 7;
  memset(bytes, 7, sizeof bytes);
  *(word *)(bytes + first) = 0x13121110;
  *(half *)(bytes + second) = 0xa1a0;
  assert(*(half *)(bytes + third) ==
         (expected(third, first, second) | expected(third + 1, first, second) << 8));
  assert(bytes[5] == expected(5, first, second));
  memcpy(copy, bytes, sizeof copy);
  assert(copy[6] == expected(6, first, second));
  assert(*(word *)(copy + 3) != 0x13a1a010); // BUG assertion
}

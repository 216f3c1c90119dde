// call: optional(int mode in 0..5, unsigned char byte, float real)
#include <stdint.h>

int optional(int mode, unsigned char byte, float real) {
  static _Alignas(8) char bytes[16];
  if (mode == 0 && byte < 3) return *(int32_t *)(bytes + byte * 2); // BUG misaligned
  if (mode == 1) return byte << 24;                                 // BUG shift-overflow
  if (mode == 2) return (int)((unsigned)byte << 24);
  if (mode == 3 && real == 256) return (uint8_t)real; // BUG float-conversion
  return real > -1 && real < 256 ? (uint8_t)real : 0;
}

// call: receive(unsigned char frame[10])
#include <stdint.h>
#include <stdlib.h>

static uint16_t crc16(const uint8_t *bytes, int count) {
  uint16_t crc = 0xffff;
  while (count--) {
    crc ^= *bytes++ << 8;
    for (int bit = 0; bit < 8; bit++)
      if (crc & 0x8000) crc = crc << 1 ^ 0x1021;
      else crc <<= 1;
  }
  return crc;
}

static int parity(unsigned bits) {
  int odd = 0;
  for (int i = 0; i < 8; i++)
    if (bits >> i & 1) odd ^= 1;
  return odd;
}

void receive(const uint8_t *frame) {
  if (crc16((const uint8_t *)"123456789", 9) != 0x29b1 || parity(6) || !parity(7)) abort();
  if (crc16(frame, 8) != (frame[8] << 8 | frame[9])) return;
  if (frame[0] == 'G' && frame[1] == 'O' && parity(frame[5])) abort(); // BUG abort
}

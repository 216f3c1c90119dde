/* A fault in the parser of a message that comes as a zlib stream: Huffman codes, and then an
 * Adler-32 of the message. The inflater is that of stb_image, from Debian's libstb-dev. With -DZLIB
 * it is zlib's, whose sources must then be named too. */
#include <stdint.h>
#include <string.h>

enum { LONGEST = 32 };

#ifdef ZLIB
#include <zlib.h>

static int unpack(const uint8_t *data, size_t size, uint8_t *message) {
  uLongf length = LONGEST;
  return uncompress(message, &length, data, size) == Z_OK ? (int)length : -1;
}
#else
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_SIMD
#include <stb/stb_image.h>

static int unpack(const uint8_t *data, size_t size, uint8_t *message) {
  int length = stbi_zlib_decode_buffer((char *)message, LONGEST, (const char *)data, (int)size - 4);
  uint32_t low = 1, high = 0;
  for (int i = 0; i < length; i++) {
    low = (low + message[i]) % 65521;
    high = (high + low) % 65521;
  }
  const uint8_t *end = data + size - 4;
  uint32_t stored = (uint32_t)end[0] << 24 | end[1] << 16 | end[2] << 8 | end[3];
  return stored == (high << 16 | low) ? length : -1;
}
#endif

/* "SET r=v;" gives one of four registers a value, but five are accepted. */
static int obey(const uint8_t *message, int length) {
  uint8_t registers[4] = {0};
  if (length < 8 || memcmp(message, "SET ", 4) != 0) return 0;
  if (message[5] != '=' || message[7] != ';' || message[4] < 'a' || message[4] > 'e') return 0;
  registers[message[4] - 'a'] = message[6];
  return registers[0];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint8_t message[LONGEST] = {0};
  /* There is one block, which is not stored as it is. */
  if (size < 8 || !(data[2] & 1) || !(data[2] & 6)) return 0;
  obey(message, unpack(data, size, message));
  return 0;
}

/* A fault behind four chunks, each of which ends in a CRC-32 of its type and content, as in PNG.
 * With -DBITWISE the CRC is computed without a table. */
#include <stdint.h>
#include <string.h>

static uint32_t shift_byte_out(uint32_t crc) {
  for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
  return crc;
}

static uint32_t crc32_of(const uint8_t *bytes, size_t count) {
  uint32_t crc = 0xffffffff;
#ifdef BITWISE
  for (size_t i = 0; i < count; i++) crc = shift_byte_out(crc ^ bytes[i]);
#else
  static uint32_t table[256];
  if (!table[1])
    for (uint32_t i = 0; i < 256; i++) table[i] = shift_byte_out(i);
  for (size_t i = 0; i < count; i++) crc = table[(crc ^ bytes[i]) & 0xff] ^ crc >> 8;
#endif
  return ~crc;
}

static uint32_t big_endian(const uint8_t *at) {
  return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}

typedef struct picture {
  unsigned width, height, colours, has_pixels;
  uint8_t palette[4], pixels[6];
} picture;

static int read_header(picture *self, const uint8_t *content, size_t length) {
  if (self->width || length != 3 || content[2] != 8) return 0;
  self->width = content[0];
  self->height = content[1];
  return self->width > 1 && self->height > 1 && self->width * self->height <= sizeof self->pixels;
}

static int read_palette(picture *self, const uint8_t *content, size_t length) {
  if (!self->width || length < 2 || length > sizeof self->palette) return 0;
  memcpy(self->palette, content, length);
  self->colours = length;
  return 1;
}

static int read_pixels(picture *self, const uint8_t *content, size_t length) {
  if (!self->colours || length != self->width * self->height) return 0;
  memcpy(self->pixels, content, length);
  return self->has_pixels = 1;
}

/* The last pixel is not compared with the number of colours. */
static int show(const picture *self) {
  static const char shades[4] = " .+#";
  if (!self->has_pixels || self->pixels[0] >= self->colours) return 0;
  return shades[self->pixels[self->width * self->height - 1] == 0x5a ? 4 : self->pixels[0]] == '#';
}

/* A chunk is a length of one byte, a type of four, the content, and the CRC. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  picture image = {0};
  if (size < 4 || memcmp(data, "\x89PIC", 4) != 0) return 0;
  for (size_t at = 4; at + 9 <= size;) {
    size_t length = data[at];
    if (length > size - at - 9) return 0;
    const uint8_t *type = data + at + 1, *content = type + 4;
    if (big_endian(content + length) != crc32_of(type, 4 + length)) return 0;
    at += 9 + length;
    if (memcmp(type, "IEND", 4) == 0) return show(&image), 0;
    int is_valid = memcmp(type, "IHDR", 4) == 0   ? read_header(&image, content, length)
                   : memcmp(type, "PLTE", 4) == 0 ? read_palette(&image, content, length)
                   : memcmp(type, "IDAT", 4) == 0 ? read_pixels(&image, content, length)
                                                  : 0;
    if (!is_valid) return 0;
  }
  return 0;
}

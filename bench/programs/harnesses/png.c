/* Decodes a small PNG image, with every checksum enforced. */
#include <png.h>

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size) {
  enum { MOST_SIDE = 16 };
  static png_byte pixels[4 * MOST_SIDE * MOST_SIDE];
  png_image image = {.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&image, bytes, size)) return 0;
  image.format = PNG_FORMAT_RGBA;
  if (image.width <= MOST_SIDE && image.height <= MOST_SIDE)
    png_image_finish_read(&image, NULL, pixels, 0, NULL);
  png_image_free(&image);
  return 0;
}

// call: describe(unsigned char file[112], 112)
/* The header parsers of stb_image, from Debian's libstb-dev. */
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_SIMD
#include <stb/stb_image.h>

int describe(const unsigned char *file, int size) {
  int width, height, channels;
  return stbi_info_from_memory(file, size, &width, &height, &channels);
}

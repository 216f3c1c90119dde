/* The header parsers of stb_image. */
#include "../libraries/image_info.c"

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  describe(data, (int)size);
  return 0;
}

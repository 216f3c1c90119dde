/* Inflates raw data, and drops it. */
#include "zlib.h"

int LLVMFuzzerTestOneInput(unsigned char *bytes, size_t size) {
  z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
  unsigned char room[4096];
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) return 0;
  do {
    stream.next_out = room;
    stream.avail_out = sizeof room;
  } while (inflate(&stream, Z_NO_FLUSH) == Z_OK);
  inflateEnd(&stream);
  return 0;
}

#include "lang/beam/etf/inflate.h"

#include <limits.h>
#include <zlib.h>

enum { DETECT_HEADER = 32 };

size_t pw_beam_inflate(const void *bytes, size_t size, size_t limit, pw_text *content) {
  z_stream stream = {.next_in = bytes, .avail_in = (uInt)PW_MIN(size, UINT_MAX)};
  if (inflateInit2(&stream, MAX_WBITS + DETECT_HEADER) != Z_OK) return 0;
  int status = Z_OK;
  while (status == Z_OK && stream.total_out <= limit) {
    unsigned char block[1 << 15];
    stream.next_out = block;
    stream.avail_out = sizeof block;
    status = inflate(&stream, Z_NO_FLUSH);
    pw_text_append(content, block, sizeof block - stream.avail_out);
  }
  size_t used = status == Z_STREAM_END && stream.total_out <= limit ? stream.total_in : 0;
  inflateEnd(&stream);
  return used;
}

/* Decompression, for .beam files, their literals and the external term format. */
#ifndef PW_LANG_BEAM_ETF_INFLATE_H
#define PW_LANG_BEAM_ETF_INFLATE_H

#include "base/text.h"

/* Appends what a zlib or gzip stream holds. Returns the stream's length, or 0 if it is damaged or
 * holds more than `limit` bytes. */
size_t pw_beam_inflate(const void *bytes, size_t size, size_t limit, pw_text *content);

#endif

/* __pw_input for native runs. The streams come as one more input: for each, a name of
 * PW_C_NAME_SIZE bytes, a uint64_t size and so many bytes; and then an empty name. */
#include "streams.h"

#include "../libc/streams.h"

#include <stdint.h>
#include <string.h>

enum { MOST_STREAMS = 64 };

typedef struct stream {
  const char *name, *bytes;
  uint64_t left;
} stream;

static stream streams[MOST_STREAMS];
static size_t stream_count;

void __pw_streams_add(const char *name, const char *bytes, size_t size) {
  if (stream_count < MOST_STREAMS) streams[stream_count++] = (stream){name, bytes, size};
}

void __pw_native___pw_attach(char **input) {
  uint64_t size;
  for (const char *at = *input; *at; at += PW_C_NAME_SIZE + sizeof size + size) {
    memcpy(&size, at + PW_C_NAME_SIZE, sizeof size);
    __pw_streams_add(at, at + PW_C_NAME_SIZE + sizeof size, size);
  }
}

static stream *find(const char *name) {
  for (size_t i = 0; i < stream_count; i++)
    if (!strcmp(streams[i].name, name)) return &streams[i];
  return NULL;
}

size_t __pw_native___pw_input(char *to, size_t size, const char *given, pw_c_request request) {
  char name[PW_C_NAME_SIZE];
  pw_c_stream_name(given, name);
  stream *from = find(name);
  if (!from && request < PW_C_REQUEST_READ) from = find(PW_C_OTHER_STREAMS);
  size_t got = !from ? 0 : size < from->left ? size : from->left;
  if (got) {
    memcpy(to, from->bytes, got);
    from->bytes += got;
    from->left -= got;
  }
  if (request == PW_C_REQUEST_READ) return got;
  memset(to + got, 0, size - got);
  return request == PW_C_REQUEST_ARGUMENT ? from != NULL : size;
}

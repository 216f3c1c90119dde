/* Requests and replies, as base/os/coprocess.h frames them. */
#include "fuzz.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REQUESTS = 3, REPLIES = 4, LENGTH_SIZE = 4 };

typedef struct buffer {
  char *bytes;
  size_t size, capacity;
} buffer;

static KEPT buffer request, reply = {.size = LENGTH_SIZE};

_Noreturn void __pw_give_up(const char *why) {
  _exit(write(STDERR_FILENO, why, strlen(why)) < 0 ? 2 : 1);
}

static void reserve(buffer *self, size_t size) {
  if (size <= self->capacity) return;
  self->bytes = realloc(self->bytes, self->capacity = 2 * size);
  if (!self->bytes) __pw_give_up("out of memory");
}

static void read_all(void *to, size_t size) {
  for (char *at = to; size;) {
    ssize_t got = read(REQUESTS, at, size);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) _exit(0);
    at += got;
    size -= (size_t)got;
  }
}

char *__pw_receive(size_t *size) {
  uint32_t length;
  read_all(&length, sizeof length);
  *size = __builtin_bswap32(length);
  reserve(&request, *size + 1);
  read_all(request.bytes, *size);
  return request.bytes;
}

void *__pw_reply_room(size_t size) {
  reserve(&reply, reply.size + size);
  reply.size += size;
  return reply.bytes + reply.size - size;
}

char *__pw_reply(size_t *size) {
  *size = reply.size - LENGTH_SIZE;
  return (char *)__pw_reply_room(0) - *size;
}

void __pw_send(void) {
  reserve(&reply, reply.size);
  uint32_t length = __builtin_bswap32((uint32_t)(reply.size - LENGTH_SIZE));
  memcpy(reply.bytes, &length, sizeof length);
  for (size_t at = 0; at < reply.size;) {
    ssize_t sent = write(REPLIES, reply.bytes + at, reply.size - at);
    if (sent < 0 && errno != EINTR) _exit(0);
    if (sent > 0) at += (size_t)sent;
  }
  reply.size = LENGTH_SIZE;
}

/* Streams that have no descriptor: on the program's own functions, and on memory. */
#include "stream.h"

enum { COOKIE_BLOCK = 8192, NO_DESCRIPTOR = -2 };

void *calloc(size_t count, size_t size);
void __pw_add_destructor(void (*function)(void));

static stream *open_cookie(void *cookie, int flags, const cookie_functions *functions) {
  stream *made = __pw_new_stream(flags);
  made->descriptor = NO_DESCRIPTOR;
  made->block = COOKIE_BLOCK;
  made->functions = functions;
  made->cookie = cookie;
  __pw_connect(made);
  return made;
}

static void flush_all(void) { fflush(NULL); }

/* Only the program's own functions can tell that streams are flushed at exit. */
stream *fopencookie(void *cookie, const char *mode, cookie_functions functions) {
  int flags = __pw_read_mode(mode);
  if (flags < 0) return NULL;
  static bool is_first = true;
  if (is_first) __pw_add_destructor(flush_all);
  is_first = false;
  stream *made = open_cookie(cookie, flags, &functions);
  made->own_functions = functions;
  made->functions = &made->own_functions;
  return made;
}

/* ---- Memory ---- */

typedef struct memory {
  char *bytes;
  size_t room, size, position;
  bool appends, is_own;
  char **told_bytes; /* for open_memstream */
  size_t *told_size;
} memory;

static bool move(memory *self, long *offset, int whence, size_t most) {
  size_t target = (size_t)*offset;
  if (whence != SEEK_SET) target += whence == SEEK_CUR ? self->position : self->size;
  if (target > most) return !FAIL(EINVAL);
  *offset = (long)(self->position = target);
  return true;
}

/* ---- Memory of a fixed size ---- */

static size_t count_left(void *cookie) {
  const memory *self = cookie;
  return self->position < self->size ? self->size - self->position : 0;
}

/* The stream asks for no more than count_left gives. */
static long read_fixed(void *cookie, char *to, size_t size) {
  memory *self = cookie;
  memcpy(to, self->bytes + self->position, size);
  self->position += size;
  return (long)size;
}

/* Text that grows gets a NUL after it, or in the last byte if it has filled the room. */
static long write_fixed(void *cookie, const char *from, size_t size) {
  memory *self = cookie;
  size_t start = self->appends ? self->size : self->position;
  bool lacks_nul = from[size - 1];
  if (size > self->room - start) {
    if (self->position + lacks_nul >= self->room) return !FAIL(ENOSPC);
    size = self->room - start;
  }
  memcpy(self->bytes + start, from, size);
  self->position = start + size;
  if (self->position <= self->size) return (long)size;
  self->size = self->position;
  bool is_full = self->size == self->room;
  if (lacks_nul && !(is_full && self->appends)) self->bytes[self->size - is_full] = '\0';
  return (long)size;
}

static int seek_fixed(void *cookie, long *offset, int whence) {
  return move(cookie, offset, whence, ((memory *)cookie)->room) ? 0 : -1;
}

static int close_fixed(void *cookie) {
  memory *self = cookie;
  if (self->is_own) free(self->bytes);
  free(self);
  return 0;
}

stream *fmemopen(void *bytes, size_t room, const char *mode) {
  static const cookie_functions functions = {read_fixed, write_fixed, seek_fixed, close_fixed};
  int flags = __pw_read_mode(mode);
  if (flags < 0) return NULL;
  memory *self = __pw_allocate(NULL, sizeof *self);
  self->is_own = !bytes;
  self->bytes = bytes ? bytes : __pw_allocate(NULL, room);
  self->room = room;
  self->appends = *mode == 'a';
  if (*mode == 'r') self->size = room;
  if (*mode == 'a') self->position = self->size = strnlen(self->bytes, room);
  if (*mode == 'w' && mode[1] == '+' && bytes) *self->bytes = '\0';
  stream *made = open_cookie(self, flags, &functions);
  made->count_ready = count_left;
  return made;
}

/* ---- Memory that grows. It is the program's to free, so it can leak, and growing can fail. ----
 */

static void tell(const memory *self) {
  *self->told_bytes = self->bytes;
  *self->told_size = self->position;
}

static bool reach(memory *self, size_t size) {
  size_t room = self->room;
  while (room <= size) room *= 2;
  if (room > self->room) {
    char *moved = realloc(self->bytes, room);
    if (!moved) return !FAIL(ENOMEM);
    memset(moved + self->room, 0, room - self->room);
    self->bytes = moved;
    self->room = room;
  }
  if (self->size < size) self->size = size;
  return true;
}

static long write_growing(void *cookie, const char *from, size_t size) {
  memory *self = cookie;
  if (!reach(self, self->position + size)) return 0;
  memcpy(self->bytes + self->position, from, size);
  self->position += size;
  tell(self);
  return (long)size;
}

static int seek_growing(void *cookie, long *offset, int whence) {
  memory *self = cookie;
  size_t before = self->position;
  if (!move(self, offset, whence, LONG_MAX)) return -1;
  bool is_there = reach(self, self->position);
  if (!is_there) self->position = before;
  tell(self);
  return is_there ? 0 : -1;
}

static int close_growing(void *cookie) {
  memory *self = cookie;
  char *fitted = realloc(self->bytes, self->position + 1);
  if (fitted) self->bytes = fitted;
  self->bytes[self->position] = '\0';
  tell(self);
  free(self);
  return 0;
}

stream *open_memstream(char **bytes, size_t *size) {
  static const cookie_functions functions = {NULL, write_growing, seek_growing, close_growing};
  char *first = calloc(COOKIE_BLOCK, 1);
  if (!first) return FAIL_NULL(ENOMEM);
  memory *self = __pw_allocate(NULL, sizeof *self);
  *self = (memory){.bytes = first, .room = COOKIE_BLOCK, .told_bytes = bytes, .told_size = size};
  tell(self);
  return open_cookie(self, O_WRONLY, &functions);
}

/* A stream's buffer for writing, which grows only as far as it is used. */
#include "../files/descriptors.h"
#include "stream.h"

enum { LEAST_ROOM = 64 };

void *memrchr(const void *bytes, int c, size_t size);

static long write_once(stream *to, const char *bytes, size_t size) {
  if (!to->functions) return write(to->descriptor, bytes, size);
  return to->functions->write ? to->functions->write(to->cookie, bytes, size) : 0;
}

/* A cookie's short write is an error, where a descriptor is tried again. */
static size_t write_through(stream *to, const char *bytes, size_t size) {
  size_t done = 0;
  while (done < size) {
    long count = write_once(to, bytes + done, size - done);
    if (count > 0) done += (size_t)count;
    if (count <= 0 || to->functions) break;
  }
  if (done < size) to->flags |= HAS_FAILED;
  return done;
}

/* What cannot be written is lost. */
static bool write_pending(stream *to) {
  size_t size = (size_t)(to->write_at - to->write_start);
  to->write_at = to->write_start;
  return write_through(to, to->write_start, size) == size;
}

static int finish_writing(stream *to) {
  to->flags &= ~IS_WRITING;
  to->write_end = to->write_start;
  return write_pending(to) ? 0 : EOF;
}

static bool begin_writing(stream *to) {
  if (to->flags & NO_WRITES) {
    to->flags |= HAS_FAILED;
    return !FAIL(EBADF);
  }
  if (__pw_unread(to)) return false;
  to->read_at = to->read_end;
  to->flags |= IS_WRITING;
  return true;
}

static void hold(stream *to, const char *bytes, size_t size) {
  if (!size) return;
  size_t pending = (size_t)(to->write_at - to->write_start), room = to->write_room;
  if (pending + size > room) {
    if (!room) room = LEAST_ROOM;
    while (pending + size > room) room *= 2;
    to->write_start = __pw_allocate(to->write_start, to->write_room = room);
  }
  to->write_at = (char *)memcpy(to->write_start + pending, bytes, size) + size;
  if (room > to->block) room = to->block;
  to->write_end = to->write_start + (to->flags & (IS_LINE_BUFFERED | IS_UNBUFFERED) ? 0 : room);
}

/* As glibc does: fills the buffer, writes that and all whole blocks, and holds the rest. */
static size_t put_blocks(stream *to, const char *bytes, size_t size) {
  size_t pending = (size_t)(to->write_at - to->write_start), first = to->block - pending;
  if (!pending) {
    first = 0;
  } else if (size <= first) {
    first = size;
  }
  hold(to, bytes, first);
  if (first == size) return size;
  if (!write_pending(to)) return first;
  size_t whole = size - first < to->block ? 0 : (size - first) / to->block * to->block;
  size_t done = write_through(to, bytes + first, whole);
  if (done < whole) return first + done;
  hold(to, bytes + first + whole, size - first - whole);
  return size;
}

static size_t put(stream *to, const char *bytes, size_t size) {
  if (!size || (!(to->flags & IS_WRITING) && !begin_writing(to))) return 0;
  const char *line_end = to->flags & IS_LINE_BUFFERED ? memrchr(bytes, '\n', size) : NULL;
  if (!line_end) return put_blocks(to, bytes, size);
  size_t lines = (size_t)(line_end + 1 - bytes);
  if (put_blocks(to, bytes, lines) < lines || !write_pending(to)) return 0;
  return lines + put_blocks(to, bytes + lines, size - lines);
}

void __pw_connect(stream *to) {
  static const writer buffered = {put, finish_writing};
  int before = errno;
  const description *open = to->functions ? NULL : __pw_find_description(to->descriptor);
  errno = before;
  const device *special = open && open->writes ? open->file->device : NULL;
  bool discards = special && special->discards && !(to->flags & NO_WRITES);
  to->writer = discards ? NULL : &buffered;
  if (!discards) return;
  to->flags &= ~IS_WRITING;
  to->write_end = to->write_at = to->write_start;
}

void __pw_reconnect_streams(int descriptor) {
  for (stream *at = __pw_streams; at; at = at->next)
    if (at->descriptor == descriptor) __pw_connect(at);
}

/* A stream's buffer for reading. Of an input file it takes only what is needed; see files/nodes.h.
 */
#include "../files/descriptors.h"
#include "stream.h"

enum { LEAST_ROOM = 16 };

void __pw_make_room(stream *from, size_t before, size_t after) {
  size_t unread = count_unread(from), room = (size_t)(from->buffer_end - from->buffer);
  char *old = from->buffer;
  if (before + unread + after > room) {
    if (!room) room = LEAST_ROOM;
    while (before + unread + after > room) room *= 2;
    from->read_start = from->buffer = __pw_allocate(NULL, room);
    from->buffer_end = from->buffer + room;
  }
  if (unread) memmove(from->buffer + before, from->read_at, unread);
  if (old != from->buffer) free(old);
  from->read_at = from->buffer + before;
  from->read_end = from->read_at + unread;
}

static bool begin_reading(stream *from) {
  if (!(from->flags & (NO_READS | IS_WRITING))) return true;
  if (!(from->flags & NO_READS)) return !drain(from);
  from->flags |= HAS_FAILED;
  return !FAIL(EBADF);
}

static size_t note_count(stream *from, long count) {
  if (count > 0) return (size_t)count;
  from->flags |= count ? HAS_FAILED : HAS_ENDED;
  return 0;
}

static long append_from_cookie(stream *from) {
  size_t size = from->count_ready ? from->count_ready(from->cookie) : from->block;
  if (!from->functions->read) return -1;
  if (!size) return 0;
  if (size > from->block) size = from->block;
  __pw_make_room(from, 0, size);
  return from->functions->read(from->cookie, from->read_end, size);
}

static long append_from_descriptor(stream *from, size_t wanted, size_t most) {
  description *source = __pw_find_description(from->descriptor);
  if (!source) return -1;
  size_t size = __pw_count_ready(source, wanted, most);
  if (size > (size_t)(from->buffer_end - from->read_end)) __pw_make_room(from, 0, size);
  source->reader = source->file->input && size < from->block ? from : NULL;
  return __pw_read_description(source, from->read_end, size);
}

bool __pw_fill(stream *from, size_t wanted) {
  if (from->flags & (HAS_ENDED | NO_READS | IS_WRITING) &&
      (from->flags & HAS_ENDED || !begin_reading(from)))
    return false;
  long count =
      from->functions
          ? append_from_cookie(from)
          : append_from_descriptor(from, wanted, wanted > from->block ? wanted : from->block);
  if (count <= 0) return note_count(from, count);
  from->read_end += count;
  return true;
}

void __pw_catch_up(stream *reader, size_t size) {
  long count = append_from_descriptor(reader, size, size);
  if (count > 0) reader->read_end += count;
}

size_t __pw_read_directly(stream *from, char *to, size_t size) {
  if (!begin_reading(from)) return 0;
  description *source = __pw_find_description(from->descriptor);
  return note_count(from, source ? __pw_read_description(source, to, size) : -1);
}

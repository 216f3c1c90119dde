/* A stream's position, and bringing its source in step with it. */
#include "../files/descriptors.h"
#include "stream.h"

typedef struct position {
  long offset, shift_state;
} position;

long __pw_seek_source(stream *of, long offset, int whence) {
  if (of->functions)
    return of->functions->seek && !of->functions->seek(of->cookie, &offset, whence) ? offset : -1;
  description *open = __pw_find_description(of->descriptor);
  return open ? __pw_seek_description(open, offset, whence) : -1;
}

int __pw_unread(stream *from) {
  if (!count_unread(from)) return 0;
  if (__pw_seek_source(from, -(long)count_unread(from), SEEK_CUR) < 0)
    return errno == ESPIPE ? 0 : EOF;
  from->read_at = from->read_end;
  return 0;
}

int fflush(stream *to) {
  if (to) return to->flags & IS_WRITING ? drain(to) : __pw_unread(to);
  int result = 0;
  for (stream *at = __pw_streams; at; at = at->next) result |= drain(at);
  return result;
}

int fseek(stream *of, long offset, int whence) {
  size_t unread = count_unread(of);
  if ((unsigned)whence > SEEK_END) return FAIL(EINVAL);
  if (drain(of)) return EOF;
  if (whence == SEEK_CUR) offset = (long)((size_t)offset - unread);
  if (__pw_seek_source(of, offset, whence) < 0) return EOF;
  of->read_at = of->read_end;
  of->flags &= ~HAS_ENDED;
  return 0;
}

long ftell(stream *of) {
  size_t pending = (size_t)(of->write_at - of->write_start);
  long offset = __pw_seek_source(of, 0, pending && of->flags & APPENDS ? SEEK_END : SEEK_CUR);
  if (offset >= 0) offset = (long)((size_t)offset + pending - count_unread(of));
  return offset >= 0 ? offset : FAIL(errno ? errno : EIO);
}

void rewind(stream *of) {
  fseek(of, 0, SEEK_SET);
  of->flags &= ~(HAS_ENDED | HAS_FAILED);
}

int fgetpos(stream *of, position *to) {
  long offset = ftell(of);
  if (offset < 0) return EOF;
  *to = (position){offset, 0};
  return 0;
}

int fsetpos(stream *of, const position *to) { return fseek(of, to->offset, SEEK_SET); }
int fflush_unlocked(stream *to) { return fflush(to); }
int fseeko(stream *of, long offset, int whence) { return fseek(of, offset, whence); }
int fseeko64(stream *of, long offset, int whence) { return fseek(of, offset, whence); }
long ftello(stream *of) { return ftell(of); }
long ftello64(stream *of) { return ftell(of); }
int fgetpos64(stream *of, position *to) { return fgetpos(of, to); }
int fsetpos64(stream *of, const position *to) { return fsetpos(of, to); }

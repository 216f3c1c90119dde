/* The standard streams, and what can be asked and set of any stream. */
#include "stream.h"

enum { _IOFBF, _IOLBF, _IONBF, BUFSIZ = 8192 };
enum { FSETLOCKING_QUERY, FSETLOCKING_INTERNAL, FSETLOCKING_BYCALLER };

_Static_assert(offsetof(stream, descriptor) == 112 && offsetof(stream, writer) == 216,
               "a stream starts as glibc's does");

static stream standard[] = {
    {.flags = STREAM_MAGIC | NO_WRITES, .block = FILE_BLOCK, .next = &standard[1]},
    {.flags = STREAM_MAGIC | NO_READS, .block = FILE_BLOCK, .next = &standard[2], .descriptor = 1},
    {.flags = STREAM_MAGIC | NO_READS | IS_UNBUFFERED, .block = 1, .descriptor = 2}};

stream *stdin = &standard[0], *stdout = &standard[1], *stderr = &standard[2];
stream *__pw_streams = standard;

bool __pw_is_standard(const stream *which) {
  return which == &standard[0] || which == &standard[1] || which == &standard[2];
}

int feof(stream *of) { return (of->flags & HAS_ENDED) != 0; }
int ferror(stream *of) { return (of->flags & HAS_FAILED) != 0; }
void clearerr(stream *of) { of->flags &= ~(HAS_ENDED | HAS_FAILED); }
int fileno(stream *of) { return of->descriptor < 0 ? FAIL(EBADF) : of->descriptor; }
int feof_unlocked(stream *of) { return feof(of); }
int ferror_unlocked(stream *of) { return ferror(of); }
void clearerr_unlocked(stream *of) { clearerr(of); }
int fileno_unlocked(stream *of) { return fileno(of); }

int fwide(stream *of, int wanted) {
  if (!of->orientation) of->orientation = (wanted > 0) - (wanted < 0);
  return of->orientation;
}

/* ---- Buffering ---- */

/* The stream keeps a buffer of its own, and takes only the size of the one that it is given. */
int setvbuf(stream *of, char *buffer, int mode, size_t size) {
  int flags = of->flags & ~(IS_UNBUFFERED | IS_LINE_BUFFERED);
  if ((unsigned)mode > _IONBF || drain(of)) return EOF;
  if (mode == _IONBF || (buffer && !size)) {
    flags |= IS_UNBUFFERED;
    of->block = 1;
  } else if (buffer || of->block == 1) {
    of->block = buffer ? size : FILE_BLOCK;
  }
  of->flags = (flags & ~IS_WRITING) | (mode == _IOLBF ? IS_LINE_BUFFERED : 0);
  return 0;
}

void setbuffer(stream *of, char *buffer, size_t size) {
  setvbuf(of, buffer, buffer ? _IOFBF : _IONBF, size);
}

void setbuf(stream *of, char *buffer) { setbuffer(of, buffer, BUFSIZ); }
void setlinebuf(stream *of) { setvbuf(of, NULL, _IOLBF, 0); }

/* ---- Locks, which no other thread ever holds ---- */

void flockfile(stream *of) { __pw_require_writable(of, sizeof of->flags); }
void funlockfile(stream *of) { flockfile(of); }

int ftrylockfile(stream *of) {
  flockfile(of);
  return 0;
}

int __fsetlocking(stream *of, int type) {
  int before = of->flags & IS_LOCKED_BY_CALLER ? FSETLOCKING_BYCALLER : FSETLOCKING_INTERNAL;
  if (type != FSETLOCKING_QUERY) of->flags &= ~IS_LOCKED_BY_CALLER;
  if (type == FSETLOCKING_BYCALLER) of->flags |= IS_LOCKED_BY_CALLER;
  return before;
}

/* ---- stdio_ext.h ---- */

size_t __fpending(stream *of) { return (size_t)(of->write_at - of->write_start); }
size_t __fbufsize(stream *of) { return of->block; }
int __flbf(stream *of) { return of->flags & IS_LINE_BUFFERED; }
int __freadable(stream *of) { return !(of->flags & NO_READS); }
int __fwritable(stream *of) { return !(of->flags & NO_WRITES); }
int __fwriting(stream *of) { return of->flags & (NO_READS | IS_WRITING); }

int __freading(stream *of) { return of->flags & NO_WRITES || (!__fwriting(of) && of->read_start); }

void __fpurge(stream *of) {
  of->read_at = of->read_end;
  of->write_at = of->write_start;
}

void _flushlbf(void) {
  for (stream *at = __pw_streams; at; at = at->next)
    if (at->flags & IS_LINE_BUFFERED) drain(at);
}

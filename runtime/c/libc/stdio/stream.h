/* Streams. A stream starts with the members of glibc's FILE, and they mean what they do there,
 * since glibc's inline functions and gnulib look at them.
 *
 * A stream with no writer discards what it gets. That is how stdout and stderr start, so a program
 * that only prints is linked with none of the buffering, and its numbers need not be converted. */
#ifndef PW_RUNTIME_STDIO_STREAM_H
#define PW_RUNTIME_STDIO_STREAM_H

#include "../files/linux.h"

/* The flags, with glibc's numbers. */
enum {
  IS_UNBUFFERED = 0x2,
  NO_READS = 0x4,
  NO_WRITES = 0x8,
  HAS_ENDED = 0x10,
  HAS_FAILED = 0x20,
  IS_LINE_BUFFERED = 0x200,
  IS_WRITING = 0x800,
  APPENDS = 0x1000,
  IS_LOCKED_BY_CALLER = 0x8000,
  STREAM_MAGIC = -0x4530000
};

/* As fopencookie takes them. Any may be NULL. */
typedef struct cookie_functions {
  long (*read)(void *cookie, char *to, size_t size);
  long (*write)(void *cookie, const char *from, size_t size);
  int (*seek)(void *cookie, long *offset, int whence);
  int (*close)(void *cookie);
} cookie_functions;

typedef struct writer {
  size_t (*put)(stream *to, const char *bytes, size_t size);
  /* Writes what is pending, and leaves the stream ready to read. */
  int (*drain)(stream *to);
} writer;

struct stream {
  int flags;
  char *read_at, *read_end, *read_start;
  char *write_start, *write_at, *write_end; /* the end is the start unless a byte can be added */
  char *buffer, *buffer_end;                /* for reading */
  void *unused_pointers[4];
  stream *next;
  int descriptor;
  char unused[76];
  int orientation;
  char more_unused[20];

  const writer *writer;
  size_t block;                      /* how many bytes are buffered at most */
  size_t write_room;                 /* at write_start */
  const cookie_functions *functions; /* NULL for a descriptor */
  cookie_functions own_functions;    /* what that points to, if they are the program's */
  void *cookie;
  size_t (*count_ready)(void *cookie); /* if that can be told; it keeps the buffer small */
};

extern stream *stdin, *stdout, *stderr;
/* The list of those that are open. */
extern stream *__pw_streams;

bool __pw_is_standard(const stream *which);
/* `flags` are as for open. The stream is in the list, and has no source yet. */
stream *__pw_new_stream(int flags);
/* The flags of open for a mode of fopen, or -1. */
int __pw_read_mode(const char *mode);
/* Gives the stream a writer, unless its descriptor discards what it gets. */
void __pw_connect(stream *to);

/* What every function that writes does first. */
bool __pw_discards(const stream *to);
static inline int drain(stream *to) { return to->flags & IS_WRITING ? to->writer->drain(to) : 0; }

static inline size_t count_unread(const stream *from) {
  return (size_t)(from->read_end - from->read_at);
}

/* Buffers more bytes, of which about `wanted` are needed. False at the end, or on an error. */
bool __pw_fill(stream *from, size_t wanted);
/* Reads past the buffer, which must be empty, and sets the flags as __pw_fill does. */
size_t __pw_read_directly(stream *from, char *to, size_t size);
/* Makes room before and after the unread bytes. */
void __pw_make_room(stream *from, size_t before, size_t after);
/* Seeks the descriptor or the cookie, whatever is buffered. */
long __pw_seek_source(stream *of, long offset, int whence);
/* Gives the unread bytes back to the source, if it can seek. */
int __pw_unread(stream *from);

int fflush(stream *to);
int fputc(int c, stream *to);
int fputs(const char *text, stream *to);
size_t fwrite(const void *items, size_t size, size_t count, stream *to);
int fprintf(stream *to, const char *format, ...);
int vfprintf(stream *to, const char *format, va_list arguments);
int vdprintf(int descriptor, const char *format, va_list arguments);
/* The same for a caller that ignores the count, so that discarded numbers add no paths. */
int __pw_quiet_fprintf(stream *to, const char *format, ...);
int __pw_quiet_vfprintf(stream *to, const char *format, va_list arguments);
int fgetc(stream *from);
int ungetc(int c, stream *to);
char *fgets(char *line, int room, stream *from);
size_t fread(void *items, size_t size, size_t count, stream *from);

#endif

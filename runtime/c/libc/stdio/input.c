/* The functions that read from streams. */
#include "../files/descriptors.h"
#include "stream.h"

#define HAS_BYTE(from) ((from)->read_at < (from)->read_end || __pw_fill(from, 1))

/* ---- Bytes ---- */

int fgetc(stream *from) { return HAS_BYTE(from) ? (unsigned char)*from->read_at++ : EOF; }
int __underflow(stream *from) { return HAS_BYTE(from) ? (unsigned char)*from->read_at : EOF; }
int __uflow(stream *from) { return fgetc(from); }
int getc(stream *from) { return fgetc(from); }
int _IO_getc(stream *from) { return fgetc(from); }
int getc_unlocked(stream *from) { return fgetc(from); }
int fgetc_unlocked(stream *from) { return fgetc(from); }
int getchar(void) { return fgetc(stdin); }
int getchar_unlocked(void) { return fgetc(stdin); }

int ungetc(int c, stream *to) {
  if (drain(to) || c == EOF) return EOF;
  if (to->read_at == to->buffer) __pw_make_room(to, count_unread(to) + 1, 0);
  to->flags &= ~HAS_ENDED;
  return (unsigned char)(*--to->read_at = (char)c);
}

/* ---- Blocks ---- */

static size_t take(stream *from, char *to, size_t size) {
  size_t done = 0;
  while (done < size) {
    size_t part = count_unread(from), left = size - done;
    if (part) {
      if (part > left) part = left;
      memcpy(to + done, from->read_at, part);
      from->read_at += part;
    } else if (left >= from->block && !from->functions) {
      part = __pw_read_directly(from, to + done, left - left % from->block);
      if (!part) break;
    } else if (!__pw_fill(from, left)) {
      break;
    }
    done += part;
  }
  return done;
}

size_t fread(void *items, size_t size, size_t count, stream *from) {
  size_t whole = size * count, done = take(from, items, whole);
  if (size == 1) return done;
  if (!done) return 0;
  return done == whole ? count : done / size;
}

size_t fread_unlocked(void *items, size_t size, size_t count, stream *from) {
  return fread(items, size, count, from);
}

int getw(stream *from) {
  int word;
  return fread(&word, sizeof word, 1, from) ? word : EOF;
}

/* ---- Lines ---- */

char *fgets(char *line, int room, stream *from) {
  int size = 0;
  for (char byte = 0; size + 1 < room && byte != '\n' && HAS_BYTE(from);)
    line[size++] = byte = *from->read_at++;
  if (room < 1 || (!size && room > 1)) return NULL;
  line[size] = '\0';
  return line;
}

char *fgets_unlocked(char *line, int room, stream *from) { return fgets(line, room, from); }

char *gets(char *line) {
  if (!HAS_BYTE(stdin)) return NULL;
  size_t size = 0;
  for (char byte; HAS_BYTE(stdin) && (byte = *stdin->read_at++) != '\n';) line[size++] = byte;
  line[size] = '\0';
  return line;
}

static bool resize_line(char **line, size_t *room, size_t size) {
  char *moved = realloc(*room ? *line : NULL, size);
  if (!moved) return false;
  *line = moved;
  *room = size;
  return true;
}

/* glibc finds the end of a short line first, and then doubles the room or makes it just enough. */
long getdelim(char **line, size_t *room, int delimiter, stream *from) {
  enum { FIRST_LINE = 120 };
  if (!line || !room) return FAIL(EINVAL);
  if (from->flags & HAS_FAILED) return EOF;
  if (!*line) *room = 0;
  if (!*room && !resize_line(line, room, FIRST_LINE)) return EOF;
  size_t size = 0, first_room = *room;
  while (HAS_BYTE(from)) {
    if (size + 2 > *room && !resize_line(line, room, 2 * *room)) return EOF;
    if (((*line)[size++] = *from->read_at++) == (char)delimiter) break;
  }
  if (!size) return EOF;
  if (*room > 2 * first_room && size <= FILE_BLOCK && !resize_line(line, room, size + 1))
    return EOF;
  (*line)[size] = '\0';
  return (long)size;
}

long getline(char **line, size_t *room, stream *from) { return getdelim(line, room, '\n', from); }

long __getdelim(char **line, size_t *room, int delimiter, stream *from) {
  return getdelim(line, room, delimiter, from);
}

/* ---- Formats ---- */

/* Whether more can be buffered with no wait, and with no call to the program. */
static bool has_ready(stream *from) {
  if (from->functions) return from->count_ready && from->count_ready(from->cookie);
  description *source = __pw_find_description(from->descriptor);
  return source && !source->file->device && __pw_count_ready(source, FILE_BLOCK, 1);
}

/* Scanning looks ahead, so it works on the buffer. If it comes to the end of that and there is
 * more, it starts again. The buffer is filled beforehand, so that this is rare. */
int vfscanf(stream *from, const char *format, va_list arguments) {
  if (from->flags & NO_READS) return FAIL(EBADF);
  if (drain(from)) return EOF;
  if (count_unread(from) < FILE_BLOCK / 4 && !(from->flags & HAS_ENDED) && has_ready(from))
    __pw_fill(from, FILE_BLOCK);
  for (;;) {
    size_t size = count_unread(from), used;
    bool met_end;
    int stored = __pw_scan(size ? from->read_at : "", size, format, arguments, &used, &met_end);
    if (met_end && __pw_fill(from, size + 1)) continue;
    if (used) from->read_at += used;
    return stored;
  }
}

int vscanf(const char *format, va_list arguments) { return vfscanf(stdin, format, arguments); }
int scanf(const char *format, ...) { FORWARD(vscanf(format, arguments)); }
int fscanf(stream *from, const char *format, ...) { FORWARD(vfscanf(from, format, arguments)); }

/* glibc's headers rename these. */
#define RENAMED(prefix)                                                                            \
  int prefix##scanf(const char *format, ...) { FORWARD(vscanf(format, arguments)); }               \
  int prefix##fscanf(stream *from, const char *format, ...) {                                      \
    FORWARD(vfscanf(from, format, arguments));                                                     \
  }                                                                                                \
  int prefix##vscanf(const char *format, va_list arguments) { return vscanf(format, arguments); }  \
  int prefix##vfscanf(stream *from, const char *format, va_list arguments) {                       \
    return vfscanf(from, format, arguments);                                                       \
  }

RENAMED(__isoc99_)
RENAMED(__isoc23_)

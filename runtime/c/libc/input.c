/* Standard input, whose bytes and length are inputs. Bytes are asked for only as they are read, so
 * inputs of different lengths share the start of their paths. */
#include "libc.h"
#include "streams.h"

enum { FIRST_ROOM = 64, MOST_PUSHED = 64 };

/* What scanf has looked at and not used, and before it what ungetc has put back. */
static char *ahead;
static size_t ahead_size, ahead_used;
static unsigned char pushed[MOST_PUSHED];
static size_t pushed_count;
static bool has_ended, is_buffered;

static void require_input(const stream *from) {
  if (from->number != 0) __pw_unsupported("reading a stream other than standard input");
}

char *__pw_read_rest(const char *name, char *bytes, size_t *size) {
  for (size_t room = FIRST_ROOM;; room *= 2) {
    bytes = __pw_allocate(bytes, *size + room + 1);
    size_t got = __pw_input(bytes + *size, room, name, PW_C_REQUEST_READ, 1);
    *size += got;
    bytes[*size] = '\0';
    if (got < room) return bytes;
  }
}

size_t __pw_take_stdin(unsigned char *to, size_t size) {
  size_t got = 0;
  is_buffered = true;
  while (pushed_count && got < size) to[got++] = pushed[--pushed_count];
  while (ahead_used < ahead_size && got < size) to[got++] = (unsigned char)ahead[ahead_used++];
  if (got < size) got += __pw_input(to + got, size - got, "stdin", PW_C_REQUEST_READ, 1);
  if (got < size) has_ended = true;
  return got;
}

int getchar(void) {
  unsigned char byte;
  return __pw_take_stdin(&byte, 1) ? byte : EOF;
}

int fgetc(stream *from) {
  require_input(from);
  return getchar();
}

int getc(stream *from) { return fgetc(from); }
int getc_unlocked(stream *from) { return fgetc(from); }
int fgetc_unlocked(stream *from) { return fgetc(from); }
int getchar_unlocked(void) { return getchar(); }
int feof(stream *of) { return of->number == 0 && has_ended; }

void clearerr(stream *of) {
  if (of->number == 0) has_ended = false;
}

int ungetc(int c, stream *to) {
  require_input(to);
  if (c == EOF) return EOF;
  if (pushed_count == MOST_PUSHED) __pw_unsupported("a long run of calls to ungetc");
  has_ended = false;
  return pushed[pushed_count++] = (unsigned char)c;
}

size_t fread(void *items, size_t size, size_t count, stream *from) {
  require_input(from);
  return size ? __pw_take_stdin(items, size * count) / size : 0;
}

long read(int number, void *bytes, size_t size) {
  if (number != 0) __pw_unsupported("call to read, of a file other than standard input");
  __pw_note_assumption("standard input is a small file, so a read is short only at its end");
  /* The first use of stdio has taken all of a small input into its buffer. */
  if (is_buffered) return 0;
  size_t got = __pw_take_stdin(bytes, size);
  is_buffered = has_ended = false;
  return (long)got;
}

char *fgets(char *line, int room, stream *from) {
  require_input(from);
  int size = 0;
  for (unsigned char byte = 0; size < room - 1 && byte != '\n' && __pw_take_stdin(&byte, 1);)
    line[size++] = (char)byte;
  if (room < 1 || (!size && room > 1)) return NULL;
  line[size] = '\0';
  return line;
}

char *gets(char *line) {
  size_t size = 0;
  unsigned char byte;
  bool has_byte;
  while ((has_byte = __pw_take_stdin(&byte, 1)) && byte != '\n') line[size++] = (char)byte;
  if (!size && !has_byte) return NULL;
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
  enum { FIRST_LINE = 120, BUFFER = 4096 };
  if (!line || !room) {
    errno = EINVAL;
    return EOF;
  }
  require_input(from);
  if (!*line) *room = 0;
  if (!*room && !resize_line(line, room, FIRST_LINE)) return EOF;
  size_t size = 0, first_room = *room;
  for (unsigned char byte; __pw_take_stdin(&byte, 1);) {
    if (size + 2 > *room && !resize_line(line, room, 2 * *room)) return EOF;
    (*line)[size++] = (char)byte;
    if (byte == (unsigned char)delimiter) break;
  }
  if (!size) return EOF;
  if (*room > 2 * first_room && size <= BUFFER && !resize_line(line, room, size + 1)) return EOF;
  (*line)[size] = '\0';
  return (long)size;
}

long getline(char **line, size_t *room, stream *from) { return getdelim(line, room, '\n', from); }

/* Scanning looks ahead, so it needs all that is left as one string. */
static void gather(void) {
  if (ahead && !pushed_count) return;
  size_t size = pushed_count + ahead_size - ahead_used;
  char *bytes = __pw_allocate(NULL, size + 1);
  __pw_take_stdin((unsigned char *)bytes, size);
  free(ahead);
  ahead = __pw_read_rest("stdin", bytes, &size);
  ahead_size = size;
  ahead_used = 0;
}

int vscanf(const char *format, va_list arguments) {
  gather();
  size_t used;
  bool met_end;
  int stored =
      __pw_scan(ahead + ahead_used, ahead_size - ahead_used, format, arguments, &used, &met_end);
  ahead_used += used;
  if (met_end) has_ended = true;
  return stored;
}

int vfscanf(stream *from, const char *format, va_list arguments) {
  require_input(from);
  return vscanf(format, arguments);
}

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

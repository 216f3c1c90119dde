/* The standard streams. Output is discarded, input is in input.c, and there are no files. */
#include "libc.h"

enum { BUFFERING_MODES = 3 };

static stream streams[] = {{0}, {1}, {2}};
stream *stdin = &streams[0], *stdout = &streams[1], *stderr = &streams[2];

void __pw_begin_output(const stream *to) {
  if (!to->number) __pw_note_assumption("writing to stdin succeeds, as it would to stdout");
}

int fputc(int c, stream *to) {
  __pw_begin_output(to);
  return (unsigned char)c;
}

int putc(int c, stream *to) { return fputc(c, to); }
int putc_unlocked(int c, stream *to) { return fputc(c, to); }
int putchar(int c) { return (unsigned char)c; }
int putchar_unlocked(int c) { return (unsigned char)c; }
int puts(const char *text) { return (int)strlen(text) + 1; }

int fputs(const char *text, stream *to) {
  (void)strlen(text);
  __pw_begin_output(to);
  return 1;
}

size_t fwrite(const void *items, size_t size, size_t count, stream *to) {
  __pw_require_readable(items, size * count);
  __pw_begin_output(to);
  return size ? count : 0;
}

void perror(const char *prefix) {
  if (prefix) (void)strlen(prefix);
}

int fflush(UNUSED stream *to) { return 0; }
int fileno(stream *of) { return of->number; }

int ferror(stream *of) {
  __pw_require_readable(of, sizeof *of);
  return 0;
}

int isatty(UNUSED int number) {
  __pw_note_assumption("no stream is a terminal");
  errno = ENOTTY;
  return 0;
}

int setvbuf(stream *of, UNUSED char *buffer, int mode, UNUSED size_t size) {
  __pw_require_readable(of, sizeof *of);
  return (unsigned)mode < BUFFERING_MODES ? 0 : EOF;
}

void setbuf(stream *of, char *buffer) { setvbuf(of, buffer, 0, 0); }

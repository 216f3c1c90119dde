/* The standard streams. Output is discarded, input is in input.c, and there are no files. */
#include "libc.h"

static stream streams[] = {{0}, {1}, {2}};
stream *stdin = &streams[0], *stdout = &streams[1], *stderr = &streams[2];

int putchar(int c) { return (unsigned char)c; }
int putchar_unlocked(int c) { return (unsigned char)c; }
int putc(int c, UNUSED stream *to) { return (unsigned char)c; }
int putc_unlocked(int c, UNUSED stream *to) { return (unsigned char)c; }
int fputc(int c, UNUSED stream *to) { return (unsigned char)c; }
int puts(const char *text) { return (int)strlen(text) + 1; }

int fputs(const char *text, UNUSED stream *to) {
  (void)strlen(text);
  return 1;
}

size_t fwrite(UNUSED const void *items, size_t size, size_t count, UNUSED stream *to) {
  return size ? count : 0;
}

void perror(UNUSED const char *prefix) {}
int fflush(UNUSED stream *to) { return 0; }
int ferror(UNUSED stream *of) { return 0; }
int fileno(stream *of) { return of->number; }
int isatty(UNUSED int number) { return 0; }
void setbuf(UNUSED stream *of, UNUSED char *buffer) {}
int setvbuf(UNUSED stream *of, UNUSED char *buffer, UNUSED int mode, UNUSED size_t size) {
  return 0;
}

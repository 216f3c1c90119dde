/* The functions that write to streams. */
#include "../files/descriptors.h"
#include "stream.h"

enum { SMALL_TEXT = 128 };

bool __pw_discards(const stream *to) {
  if (to->writer) return false;
  if (to->flags & NO_WRITES)
    __pw_note_assumption("writing to stdin succeeds, as it would to stdout");
  return true;
}

/* ---- Bytes ---- */

static int put_byte(stream *to, char byte) {
  return to->writer->put(to, &byte, 1) ? (unsigned char)byte : EOF;
}

int fputc(int c, stream *to) {
  if (to->write_at < to->write_end) return (unsigned char)(*to->write_at++ = (char)c);
  return __pw_discards(to) ? (unsigned char)c : put_byte(to, (char)c);
}

int __overflow(stream *to, int c) { return c == EOF ? drain(to) : fputc(c, to); }
int putc(int c, stream *to) { return fputc(c, to); }
int _IO_putc(int c, stream *to) { return fputc(c, to); }
int putc_unlocked(int c, stream *to) { return fputc(c, to); }
int fputc_unlocked(int c, stream *to) { return fputc(c, to); }
int putchar(int c) { return stdout->writer ? fputc(c, stdout) : (unsigned char)c; }
int putchar_unlocked(int c) { return putchar(c); }

/* ---- Blocks and strings ---- */

size_t fwrite(const void *items, size_t size, size_t count, stream *to) {
  size_t whole = size * count;
  __pw_require_readable(items, whole);
  if (__pw_discards(to)) return size ? count : 0;
  size_t done = to->writer->put(to, items, whole);
  if (!done) return 0;
  return done == whole ? count : done / size;
}

size_t fwrite_unlocked(const void *items, size_t size, size_t count, stream *to) {
  return fwrite(items, size, count, to);
}

int putw(int word, stream *to) { return fwrite(&word, sizeof word, 1, to) ? 0 : EOF; }

int fputs(const char *text, stream *to) {
  size_t size = strlen(text);
  return __pw_discards(to) || to->writer->put(to, text, size) == size ? 1 : EOF;
}

int fputs_unlocked(const char *text, stream *to) { return fputs(text, to); }

int puts(const char *text) {
  size_t size = strlen(text);
  bool fails = stdout->writer &&
               (stdout->writer->put(stdout, text, size) < size || put_byte(stdout, '\n') == EOF);
  return fails ? EOF : (int)size + 1;
}

void perror(const char *prefix) {
  if (prefix) (void)strlen(prefix);
  if (!stderr->writer) return;
  const char *message = strerror(errno);
  if (prefix && *prefix) {
    fputs(prefix, stderr);
    fputs(": ", stderr);
  }
  fputs(message, stderr);
  put_byte(stderr, '\n');
}

/* ---- Formats ---- */

/* Gives `small` if the text fits there, and else a block. */
static char *format_text(char *small, int *size, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  *size = vsnprintf(small, SMALL_TEXT, format, copy);
  va_end(copy);
  if (*size < SMALL_TEXT) return small;
  char *text = __pw_allocate(NULL, (size_t)*size + 1);
  vsnprintf(text, (size_t)*size + 1, format, arguments);
  return text;
}

static int put_formatted(stream *to, const char *format, va_list arguments) {
  if (to->flags & NO_WRITES) return put_byte(to, 0);
  int size;
  char small[SMALL_TEXT], *text = format_text(small, &size, format, arguments);
  if (size > 0 && to->writer->put(to, text, (size_t)size) < (size_t)size) size = -1;
  if (text != small) free(text);
  return size;
}

int vfprintf(stream *to, const char *format, va_list arguments) {
  return __pw_discards(to) ? vsnprintf(NULL, 0, format, arguments)
                           : put_formatted(to, format, arguments);
}

int __pw_quiet_vfprintf(stream *to, const char *format, va_list arguments) {
  return __pw_discards(to) ? __pw_print_quietly(format, arguments)
                           : put_formatted(to, format, arguments);
}

int vdprintf(int descriptor, const char *format, va_list arguments) {
  int size;
  char small[SMALL_TEXT], *text = format_text(small, &size, format, arguments);
  if (size >= 0) size = (int)write(descriptor, text, (size_t)size);
  if (text != small) free(text);
  return size;
}

int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }
int printf(const char *format, ...) { FORWARD(vfprintf(stdout, format, arguments)); }
int fprintf(stream *to, const char *format, ...) { FORWARD(vfprintf(to, format, arguments)); }

int dprintf(int descriptor, const char *format, ...) {
  FORWARD(vdprintf(descriptor, format, arguments));
}

/* The linker sends here the calls whose result is ignored. */

int __pw_quiet_vprintf(const char *format, va_list arguments) {
  return __pw_quiet_vfprintf(stdout, format, arguments);
}

int __pw_quiet_printf(const char *format, ...) {
  FORWARD(__pw_quiet_vfprintf(stdout, format, arguments));
}

int __pw_quiet_fprintf(stream *to, const char *format, ...) {
  FORWARD(__pw_quiet_vfprintf(to, format, arguments));
}

int __pw_quiet_dprintf(int descriptor, const char *format, ...) {
  const description *to = __pw_find_description(descriptor);
  bool discards = to && to->writes && to->file->device && to->file->device->discards;
  FORWARD(discards ? __pw_print_quietly(format, arguments)
                   : vdprintf(descriptor, format, arguments));
}

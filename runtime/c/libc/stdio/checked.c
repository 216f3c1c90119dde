/* The forms that _FORTIFY_SOURCE gives the functions on files. `room` is what the compiler knows of
 * the destination's size, and to be told of more than that aborts. */
#include "../files/paths.h"
#include "stream.h"

_Noreturn void abort(void);
long pread(int descriptor, void *to, size_t size, long offset);
long readlinkat(int at, const char *path, char *target, size_t room);
char *getcwd(char *to, size_t room);
char *realpath(const char *path, char *to);
int poll(void *questions, size_t count, int milliseconds);

static size_t within(size_t size, size_t room) {
  if (size > room) abort();
  return size;
}

/* ---- Streams ---- */

size_t __fread_chk(void *items, size_t room, size_t size, size_t count, stream *from) {
  return fread(items, size, size ? within(count, room / size) : 0, from);
}

/* Only a line that is really too long aborts. */
char *__fgets_chk(char *line, size_t room, int size, stream *from) {
  if (size <= 0 || (size_t)size <= room) return fgets(line, size, from);
  char *text = __pw_allocate(NULL, room + 1);
  text[room] = 1;
  bool has_line = fgets(text, (int)room + 1, from);
  if (has_line) memcpy(line, text, within(text[room] ? strlen(text) + 1 : SIZE_MAX, room));
  free(text);
  return has_line ? line : NULL;
}

size_t __fread_unlocked_chk(void *items, size_t room, size_t size, size_t count, stream *from) {
  return __fread_chk(items, room, size, count, from);
}

char *__fgets_unlocked_chk(char *line, size_t room, int size, stream *from) {
  return __fgets_chk(line, room, size, from);
}

#define PRINTERS(prefix, print)                                                                    \
  int prefix##__vfprintf_chk(stream *to, UNUSED int level, const char *format,                     \
                             va_list arguments) {                                                  \
    return print(to, format, arguments);                                                           \
  }                                                                                                \
  int prefix##__vprintf_chk(UNUSED int level, const char *format, va_list arguments) {             \
    return print(stdout, format, arguments);                                                       \
  }                                                                                                \
  int prefix##__fprintf_chk(stream *to, UNUSED int level, const char *format, ...) {               \
    FORWARD(print(to, format, arguments));                                                         \
  }                                                                                                \
  int prefix##__printf_chk(UNUSED int level, const char *format, ...) {                            \
    FORWARD(print(stdout, format, arguments));                                                     \
  }

PRINTERS(, vfprintf)
PRINTERS(__pw_quiet_, __pw_quiet_vfprintf)

int __vdprintf_chk(int descriptor, UNUSED int level, const char *format, va_list arguments) {
  return vdprintf(descriptor, format, arguments);
}

int __dprintf_chk(int descriptor, UNUSED int level, const char *format, ...) {
  FORWARD(vdprintf(descriptor, format, arguments));
}

/* ---- Descriptors and paths ---- */

long __read_chk(int descriptor, void *to, size_t size, size_t room) {
  return read(descriptor, to, within(size, room));
}

long __pread_chk(int descriptor, void *to, size_t size, long offset, size_t room) {
  return pread(descriptor, to, within(size, room), offset);
}

long __pread64_chk(int descriptor, void *to, size_t size, long offset, size_t room) {
  return __pread_chk(descriptor, to, size, offset, room);
}

long __readlinkat_chk(int at, const char *path, char *target, size_t size, size_t room) {
  return readlinkat(at, path, target, within(size, room));
}

long __readlink_chk(const char *path, char *target, size_t size, size_t room) {
  return __readlinkat_chk(AT_FDCWD, path, target, size, room);
}

char *__getcwd_chk(char *to, size_t size, size_t room) { return getcwd(to, within(size, room)); }

char *__realpath_chk(const char *path, char *to, size_t room) {
  within(PATH_ROOM, room);
  return realpath(path, to);
}

int __poll_chk(void *questions, size_t count, int milliseconds, size_t room) {
  return poll(questions, within(count, room / sizeof(uint64_t)), milliseconds);
}

long __fdelt_chk(long descriptor) {
  return (long)(within((size_t)descriptor, MOST_DESCRIPTORS - 1) / (CHAR_BIT * sizeof(long)));
}

/* These are called where no mode is given. */
int __openat_2(int at, const char *path, int flags) {
  if (flags & (O_CREAT | O_UNNAMED)) abort();
  return openat(at, path, flags);
}

int __openat64_2(int at, const char *path, int flags) { return __openat_2(at, path, flags); }
int __open_2(const char *path, int flags) { return __openat_2(AT_FDCWD, path, flags); }
int __open64_2(const char *path, int flags) { return __openat_2(AT_FDCWD, path, flags); }

/* What _FORTIFY_SOURCE and the stack protector leave in bitcode, apart from streams and files. Each
 * function is also told how much room the compiler saw, and aborts if it needs more. */
#include "../process/process.h"
#include "../wide/wide.h"

_Noreturn void __chk_fail(void) { abort(); }
_Noreturn void __stack_chk_fail(void) { abort(); }

#define UNWRAP(...) __VA_ARGS__
#define CHECKED(type, name, parameters, arguments, needed)                                         \
  type name parameters;                                                                            \
  type __##name##_chk(UNWRAP parameters, size_t room) {                                            \
    if ((needed) > room) __chk_fail();                                                             \
    return name arguments;                                                                         \
  }

#define SIZED(type, name, source)                                                                  \
  CHECKED(type *, name, (type * to, source from, size_t size), (to, from, size), size)
#define COPY(type, name, needed)                                                                   \
  CHECKED(type *, name, (type * to, const type *from), (to, from), needed)

// NOLINTBEGIN(readability-redundant-declaration)
SIZED(void, memcpy, const void *)
SIZED(void, mempcpy, const void *)
SIZED(void, memmove, const void *)
SIZED(void, memset, int)
SIZED(char, strncpy, const char *)
SIZED(char, stpncpy, const char *)
SIZED(wchar_t, wmemcpy, const wchar_t *)
SIZED(wchar_t, wmemmove, const wchar_t *)
SIZED(wchar_t, wmemset, wchar_t)
SIZED(wchar_t, wcsncpy, const wchar_t *)
COPY(char, strcpy, strlen(from) + 1)
COPY(char, stpcpy, strlen(from) + 1)
COPY(char, strcat, strlen(to) + strlen(from) + 1)
COPY(wchar_t, wcscpy, wcslen(from) + 1)
COPY(wchar_t, wcscat, wcslen(to) + wcslen(from) + 1)
CHECKED(char *, strncat, (char *to, const char *from, size_t most), (to, from, most),
        strlen(to) + strnlen(from, most) + 1)
CHECKED(size_t, mbstowcs, (wchar_t * to, const char *from, size_t size), (to, from, size), size)
CHECKED(size_t, wcstombs, (char *to, const wchar_t *from, size_t size), (to, from, size), size)
CHECKED(int, gethostname, (char *to, size_t size), (to, size), size)
// NOLINTEND(readability-redundant-declaration)

void __explicit_bzero_chk(void *to, size_t size, size_t room) { __memset_chk(to, 0, size, room); }

/* ---- Formats. The level says whether %n is refused in a format that can be written to. ---- */

int vasprintf(char **bytes, const char *format, va_list arguments);

int __vsnprintf_chk(char *bytes, size_t size, UNUSED int level, size_t room, const char *format,
                    va_list arguments) {
  if (size > room) __chk_fail();
  return vsnprintf(bytes, size, format, arguments);
}

int __vsprintf_chk(char *bytes, UNUSED int level, size_t room, const char *format,
                   va_list arguments) {
  int count = vsnprintf(bytes, room, format, arguments);
  if (count >= 0 && (size_t)count >= room) __chk_fail();
  return count;
}

int __vasprintf_chk(char **bytes, UNUSED int level, const char *format, va_list arguments) {
  return vasprintf(bytes, format, arguments);
}

int __snprintf_chk(char *bytes, size_t size, int level, size_t room, const char *format, ...) {
  FORWARD(__vsnprintf_chk(bytes, size, level, room, format, arguments));
}

int __sprintf_chk(char *bytes, int level, size_t room, const char *format, ...) {
  FORWARD(__vsprintf_chk(bytes, level, room, format, arguments));
}

int __asprintf_chk(char **bytes, UNUSED int level, const char *format, ...) {
  FORWARD(vasprintf(bytes, format, arguments));
}

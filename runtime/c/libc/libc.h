/* The C library of programs under analysis: what its files share.
 *
 * It is interpreted like the user's code, so its branches are paths and its steps are cost. Hence
 * it is plain: one byte at a time, and one simple comparison for each decision. It reads, writes
 * and returns what glibc does in the locales C and C.UTF-8, and fails where AddressSanitizer's
 * interceptors do. It includes no system header, since those rename and redefine functions. */
#ifndef PW_RUNTIME_LIBC_H
#define PW_RUNTIME_LIBC_H

#include "errors.h"

#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EOF = -1, PAGE_SIZE = 4096 };

#define UNUSED __attribute__((unused))
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct stream stream; /* a FILE; see stdio/stream.h */

/* Primitives of the machine. */
void *malloc(size_t size);
void *realloc(void *block, size_t size);
void *aligned_alloc(size_t alignment, size_t size);
void free(void *block);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int __pw_format_float(char *out, size_t size, int conversion, int precision, int alternate,
                      int is_long, long double value);
long double __pw_parse_float(const char *text, size_t length, int size, size_t *used,
                             int *out_of_range);
_Noreturn void __pw_unsupported(const char *what);
void __pw_note_assumption(const char *assumption);
/* Each of these is a fault unless it holds. They do nothing where cost is measured. */
void __pw_require_readable(const void *start, size_t size);
void __pw_require_writable(void *start, size_t size);
void __pw_require_apart(int are_apart);
void __pw_require_character(int c);

/* realloc, for blocks that the program has not asked for. It does not fail, and adds zeroes. */
void *__pw_allocate(void *block, size_t size);
char *__pw_copy_string(const char *text);

int isalpha(int c);
int isdigit(int c);
int isspace(int c);
int isalnum(int c);
int isxdigit(int c);
int tolower(int c);
int toupper(int c);
/* tolower of an unsigned char. */
#define FOLD(c) ((c) | ((unsigned)(c) - 'A' <= 'Z' - 'A') << 5)
size_t strlen(const char *text);
size_t strnlen(const char *text, size_t most);
int strcmp(const char *left, const char *right);
int strncmp(const char *left, const char *right, size_t most);
int memcmp(const void *left, const void *right, size_t size);
char *stpcpy(char *to, const char *from);
char *strerror(int number);
char *getenv(const char *name);
char *strchr(const char *text, int c);
void *memchr(const void *bytes, int c, size_t size);
int snprintf(char *bytes, size_t room, const char *format, ...);
int vsnprintf(char *bytes, size_t room, const char *format, va_list arguments);

/* strtol or strtoul on at most `most` bytes, with the count of those used. */
uint64_t __pw_read_integer(const char *text, size_t most, int base, bool is_signed, size_t *used);
/* strtof, strtod or strtold, by the `size` of the type, on just these bytes. */
long double __pw_convert_float(const char *text, size_t length, int size, size_t *used);

/* vfscanf on a stream of these bytes, with the count of those used, and whether it met their end.
 */
int __pw_scan(const char *text, size_t size, const char *format, va_list arguments, size_t *used,
              bool *met_end);
/* Reads what vprintf would, but converts no numbers. For text that nobody will see or count. */
int __pw_print_quietly(const char *format, va_list arguments);

/* Reads the digits of a width or precision in a format. */
int __pw_read_count(const char **format);
/* Reads the "2$" of a numbered argument; 0 if there is none. */
int __pw_read_position(const char **format);
/* Reads a length modifier such as "ll", and gives the size of its integer; 16 for "L". */
int __pw_read_length(const char **format);
void __pw_store_integer(void *place, int size, uint64_t value);

/* The body of a function whose parameters end in `format, ...`; `call` passes on `arguments`. */
#define FORWARD(call)                                                                              \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  int result = (call);                                                                             \
  va_end(arguments);                                                                               \
  return result

/* Likewise for one that gives nothing. */
#define FORWARD_ONLY(call)                                                                         \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  call;                                                                                            \
  va_end(arguments)

#endif

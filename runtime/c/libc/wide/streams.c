/* Wide characters through streams, and the wide printf family. */
#include "../stdio/stream.h"
#include "wide.h"

wint_t fgetwc(stream *from) {
  mbstate state = {0};
  wchar_t c;
  size_t used = INCOMPLETE;
  for (int byte; used == INCOMPLETE && (byte = fgetc(from)) != EOF;)
    used = mbrtowc(&c, &(char){(char)byte}, 1, &state);
  if (used == ILLEGAL) from->flags |= HAS_FAILED;
  return used < INCOMPLETE ? (wint_t)c : WEOF;
}

wint_t ungetwc(wint_t c, stream *to) {
  char bytes[2 * LONGEST_CHARACTER];
  size_t size = c == WEOF ? ILLEGAL : wcrtomb(bytes, (wchar_t)c, NULL);
  if (size == ILLEGAL) return WEOF;
  while (size) ungetc((unsigned char)bytes[--size], to);
  return c;
}

wchar_t *fgetws(wchar_t *line, int room, stream *from) {
  int count = 0;
  for (wint_t c = 0; count < room - 1 && c != '\n' && (c = fgetwc(from)) != WEOF;)
    line[count++] = (wchar_t)c;
  if (room < 1 || (!count && room > 1)) return NULL;
  line[count] = 0;
  return line;
}

/* What the locale cannot spell becomes a question mark. */
wint_t fputwc(wchar_t c, stream *to) {
  if (__pw_discards(to)) return (wint_t)c;
  char bytes[LONGEST_CHARACTER] = "?";
  int before = errno;
  size_t size = __pw_encode(__pw_is_utf8(NULL), bytes, c);
  errno = before;
  return fwrite(bytes, size == ILLEGAL ? 1 : size, 1, to) ? (wint_t)c : WEOF;
}

int fputws(const wchar_t *text, stream *to) {
  for (; *text; text++)
    if (fputwc(*text, to) == WEOF) return EOF;
  return 1;
}

wint_t getwc(stream *from) { return fgetwc(from); }
wint_t getwchar(void) { return fgetwc(stdin); }
wint_t putwc(wchar_t c, stream *to) { return fputwc(c, to); }
wint_t putwchar(wchar_t c) { return fputwc(c, stdout); }

/* ---- Formats. Numbers are left to snprintf, one conversion at a time. ---- */

typedef struct sink {
  stream *stream; /* or NULL, and then the text goes to memory */
  wchar_t *text;
  size_t room, count;
  bool has_failed;
} sink;

typedef struct conversion {
  char flags[8];
  int width, precision, size;
  char letter;
} conversion;

static void put(sink *out, wchar_t c) {
  if (out->stream)
    out->has_failed |= fputwc(c, out->stream) == WEOF;
  else if (out->count < out->room)
    out->text[out->count] = c;
  out->count++;
}

static void put_field(sink *out, const conversion *how, const wchar_t *text, size_t count) {
  bool is_left = how->width < 0 || strchr(how->flags, '-');
  size_t width = how->width < 0 ? -(size_t)how->width : (size_t)how->width;
  for (size_t i = count; !is_left && i < width; i++) put(out, ' ');
  for (size_t i = 0; i < count; i++) put(out, text[i]);
  for (size_t i = count; is_left && i < width; i++) put(out, ' ');
}

size_t mbstowcs(wchar_t *to, const char *from, size_t room);
int asprintf(char **bytes, const char *format, ...);

static void put_bytes(sink *out, const conversion *how, const char *bytes, size_t most) {
  most = strnlen(bytes, most);
  wchar_t *text = __pw_allocate(NULL, most * sizeof *text);
  size_t count = mbstowcs(text, bytes, most);
  out->has_failed |= count == ILLEGAL;
  if (count != ILLEGAL) put_field(out, how, text, count);
  free(text);
}

static void put_number(sink *out, const conversion *how, va_list *arguments) {
  static const char lengths[][3] = {[1] = "hh", [2] = "h", [8] = "l", [16] = "L"};
  char format[24], *bytes;
  snprintf(format, sizeof format, "%%%s*.*%s%c", how->flags, lengths[how->size], how->letter);
#define PRINT(type) asprintf(&bytes, format, how->width, how->precision, va_arg(*arguments, type))
  int size;
  if (strchr("fgeaFGEA", how->letter))
    size = how->size == 16 ? PRINT(long double) : PRINT(double);
  else
    size = how->size > 4 || how->letter == 'p' ? PRINT(long) : PRINT(int);
  out->has_failed |= size < 0;
  if (size < 0) return;
  put_bytes(out, how, bytes, SIZE_MAX);
  free(bytes);
}

static void convert(sink *out, const conversion *how, va_list *arguments) {
  size_t most = how->precision < 0 ? SIZE_MAX : (size_t)how->precision;
  const void *text = FOLD(how->letter) == 's' ? va_arg(*arguments, const void *) : NULL;
  if (text && (how->size == 8 || how->letter == 'S'))
    put_field(out, how, text, wcsnlen(text, most));
  else if (FOLD(how->letter) == 's')
    put_bytes(out, how, text ? text : "(null)", most);
  else if (FOLD(how->letter) == 'c')
    put_field(out, how, &(wchar_t){va_arg(*arguments, wchar_t)}, 1);
  else if (how->letter == '%')
    put(out, '%');
  else if (how->letter && strchr("diuxXopfgeaFGEA", how->letter))
    put_number(out, how, arguments);
  else
    __pw_unsupported("a wprintf conversion that is numbered, %n or unknown");
}

static int read_amount(const char **format, va_list *arguments) {
  if (**format != '*') return __pw_read_count(format);
  ++*format;
  return va_arg(*arguments, int);
}

/* Gives the count of characters that the conversion has. */
static size_t read_conversion(const wchar_t *format, conversion *how, va_list *arguments) {
  char start[32] = "";
  for (size_t i = 0; i < sizeof start - 2 && (uint32_t)format[i] - 1 < 0x7f; i++)
    start[i] = (char)format[i];
  const char *at = start;
  for (size_t i = 0; i < sizeof how->flags - 1 && *at && strchr("-+ #0'", *at); i++)
    how->flags[i] = *at++;
  how->width = read_amount(&at, arguments);
  if (*at == '.') {
    at++;
    how->precision = read_amount(&at, arguments);
  }
  how->size = __pw_read_length(&at);
  how->letter = *at++;
  return (size_t)(at - start);
}

static int print(sink *out, const wchar_t *format, va_list given) {
  va_list arguments;
  va_copy(arguments, given);
  while (*format && !out->has_failed) {
    if (*format++ != '%') {
      put(out, format[-1]);
      continue;
    }
    conversion how = {.precision = -1};
    format += read_conversion(format, &how, &arguments);
    convert(out, &how, &arguments);
  }
  va_end(arguments);
  return out->has_failed ? -1 : (int)out->count;
}

/* Like glibc's, it does not end a text that it has cut. */
int vswprintf(wchar_t *text, size_t room, const wchar_t *format, va_list arguments) {
  if (!room) return -1;
  *text = 0;
  sink out = {.text = text, .room = room - 1};
  int count = print(&out, format, arguments);
  if (out.count >= room) return -1;
  text[out.count] = 0;
  return count;
}

int vfwprintf(stream *to, const wchar_t *format, va_list arguments) {
  return print(&(sink){.stream = to}, format, arguments);
}

int vwprintf(const wchar_t *format, va_list arguments) {
  return vfwprintf(stdout, format, arguments);
}

int swprintf(wchar_t *text, size_t room, const wchar_t *format, ...) {
  FORWARD(vswprintf(text, room, format, arguments));
}
int fwprintf(stream *to, const wchar_t *format, ...) { FORWARD(vfwprintf(to, format, arguments)); }
int wprintf(const wchar_t *format, ...) { FORWARD(vwprintf(format, arguments)); }

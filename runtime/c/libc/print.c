/* The printf family's conversions, and those of its functions that print to memory. */
#include "wide/wide.h"

typedef struct sink {
  char *bytes;
  size_t room, count; /* `count` goes on past `room` */
  bool is_quiet;      /* nobody will see the text or its length, so numbers are not converted */
  bool needs_count;   /* but then a %n was met */
  bool has_failed;
} sink;

typedef struct conversion {
  bool left, zeroes, alternate;
  char sign; /* what a positive number shows, or NUL */
  int width, precision, size;
  char letter;
} conversion;

static void put(sink *out, const char *bytes, size_t size) {
  if (out->count < out->room) {
    size_t room = out->room - out->count;
    memcpy(out->bytes + out->count, bytes, size < room ? size : room);
  }
  out->count += size;
}

static void pad(sink *out, char c, size_t size) {
  for (size_t i = 0; i < size && out->count + i < out->room; i++) out->bytes[out->count + i] = c;
  out->count += size;
}

/* A sign or 0x, so many zeroes, and the body, within the width. */
static void put_field(sink *out, const conversion *how, const char *prefix, size_t zeroes,
                      const char *body, size_t size) {
  size_t prefix_size = strlen(prefix), whole = prefix_size + zeroes + size;
  size_t spare = (size_t)how->width > whole ? (size_t)how->width - whole : 0;
  if (!how->left && !how->zeroes) pad(out, ' ', spare);
  put(out, prefix, prefix_size);
  pad(out, '0', zeroes + (!how->left && how->zeroes ? spare : 0));
  put(out, body, size);
  if (how->left) pad(out, ' ', spare);
}

static void put_text(sink *out, conversion *how, const char *text, size_t size) {
  how->zeroes = false;
  put_field(out, how, "", 0, text, size);
}

static void put_string(sink *out, conversion *how, const char *text) {
  size_t most = how->precision < 0 ? SIZE_MAX : (size_t)how->precision;
  if (!text) text = most < sizeof "(null)" - 1 ? "" : "(null)";
  put_text(out, how, text, strnlen(text, most));
}

/* The precision counts bytes. The first pass only measures. */
static void put_wide(sink *out, const conversion *how, const wchar_t *text, size_t count) {
  size_t most = how->precision < 0 ? SIZE_MAX : (size_t)how->precision, whole = 0, taken = 0;
  char bytes[2 * LONGEST_CHARACTER];
  for (size_t size; taken < count && whole < most && (count == 1 || text[taken]); taken++) {
    out->has_failed = (size = wcrtomb(bytes, text[taken], NULL)) == ILLEGAL;
    if (out->has_failed) return;
    if (size > most - whole) break;
    whole += size;
  }
  size_t spare = (size_t)how->width > whole ? (size_t)how->width - whole : 0;
  if (!how->left) pad(out, ' ', spare);
  for (size_t i = 0; i < taken; i++) put(out, bytes, wcrtomb(bytes, text[i], NULL));
  if (how->left) pad(out, ' ', spare);
}

static void put_number(sink *out, conversion *how, const char *prefix, uint64_t value,
                       unsigned base) {
  const char *symbols = how->letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
  char digits[24], *start = digits + sizeof digits;
  for (; value; value /= base)
    *--start = base == 16 ? symbols[value % base] : (char)('0' + value % base);
  int size = (int)(digits + sizeof digits - start), least = how->precision < 0 ? 1 : how->precision;
  if (how->alternate && base == 8 && least <= size) least = size + 1;
  if (how->precision >= 0) how->zeroes = false;
  put_field(out, how, prefix, least > size ? (size_t)(least - size) : 0, start, (size_t)size);
}

static void put_integer(sink *out, conversion *how, va_list *arguments) {
  uint64_t value = how->size > 4 ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned);
  if (out->is_quiet) return;
  int spare = how->size < 8 ? 64 - 8 * how->size : 0;
  if (how->letter == 'd' || how->letter == 'i') {
    value = (uint64_t)((int64_t)(value << spare) >> spare);
    if ((int64_t)value < 0)
      put_number(out, how, "-", -value, 10);
    else
      put_number(out, how, (char[]){how->sign, '\0'}, value, 10);
    return;
  }
  value = value << spare >> spare;
  if (how->letter == 'u' || how->letter == 'o')
    put_number(out, how, "", value, how->letter == 'u' ? 10 : 8);
  else
    put_number(out, how, how->alternate && value ? (char[]){'0', how->letter, '\0'} : "", value,
               16);
}

static void put_pointer(sink *out, conversion *how, const void *pointer) {
  if (out->is_quiet) return;
  if (pointer)
    put_number(out, how, "0x", (uintptr_t)pointer, 16);
  else
    put_text(out, how, "(nil)", sizeof "(nil)" - 1);
}

static void put_float_text(sink *out, conversion *how, const char *text, size_t size) {
  char prefix[4] = {*text == '-' ? '-' : how->sign};
  const char *body = text + (*text == '-');
  if (!isdigit(*body)) {
    how->zeroes = false;
  } else if (FOLD(how->letter) == 'a') {
    memcpy(prefix + strlen(prefix), body, 2);
    body += 2;
  }
  put_field(out, how, prefix, 0, body, size - (size_t)(body - text));
}

static int format_float(char *text, size_t room, const conversion *how, long double value) {
  return __pw_format_float(text, room, how->letter, how->precision, how->alternate, how->size == 16,
                           value);
}

static void put_float(sink *out, conversion *how, va_list *arguments) {
  if (out->is_quiet && how->size != 16) {
    (void)va_arg(*arguments, double);
    return;
  }
  long double value =
      how->size == 16 ? va_arg(*arguments, long double) : va_arg(*arguments, double);
  char small[512], *text = small;
  int size = format_float(small, sizeof small, how, value);
  if (size >= (int)sizeof small) {
    text = __pw_allocate(NULL, (size_t)size + 1);
    format_float(text, (size_t)size + 1, how, value);
  }
  if (size > 0) put_float_text(out, how, text, (size_t)size);
  if (text != small) free(text);
}

static bool read_flag(conversion *how, char flag) {
  switch (flag) {
  case '-': how->left = true; break;
  case '0': how->zeroes = true; break;
  case '#': how->alternate = true; break;
  case '+': how->sign = '+'; break;
  case ' ': how->sign = how->sign ? how->sign : ' '; break;
  default: return flag == '\'' || flag == 'I';
  }
  return true;
}

/* A format's arguments. */
typedef struct supply {
  va_list next, first;
  const char *format;
} supply;

/* Moves past the argument of this number. Only floats are passed in a way of their own. */
static void skip_argument(supply *from, int position) {
  for (const char *at = from->format; (at = strchr(at, '%')) && *++at; at += *at != '\0') {
    if (__pw_read_position(&at) != position) continue;
    while (*at && strchr("-+ #'I0123456789*$.", *at)) at++;
    int size = __pw_read_length(&at);
    if (!*at || !strchr("fgeaFGEA", *at)) break;
    return size == 16 ? (void)va_arg(from->next, long double) : (void)va_arg(from->next, double);
  }
  (void)va_arg(from->next, long);
}

static void seek(supply *from, int position) {
  va_end(from->next);
  va_copy(from->next, from->first);
  for (int i = 1; i < position; i++) skip_argument(from, i);
}

static int read_amount(const char **format, supply *from) {
  if (**format != '*') return __pw_read_count(format);
  ++*format;
  int position = __pw_read_position(format);
  if (position) seek(from, position);
  return va_arg(from->next, int);
}

/* conversion: position? flag* width? ('.' precision)? length? letter */
static const char *read_conversion(const char *format, conversion *how, supply *arguments) {
  int position = (unsigned)*format - '1' < 9 ? __pw_read_position(&format) : 0;
  while (read_flag(how, *format)) format++;
  how->width = read_amount(&format, arguments);
  if (how->width < 0) {
    how->left = true;
    how->width = how->width == INT_MIN ? INT_MAX : -how->width;
  }
  if (*format == '.') {
    format++;
    how->precision = read_amount(&format, arguments);
  }
  how->size = __pw_read_length(&format);
  how->letter = *format;
  if (position) seek(arguments, position);
  return format + 1;
}

static void convert(sink *out, conversion *how, va_list *arguments) {
  char letter = how->letter;
  if (strchr("diuxXo", letter)) {
    put_integer(out, how, arguments);
  } else if (letter == 's' && how->size == 4) {
    put_string(out, how, va_arg(*arguments, const char *));
  } else if (letter == 'c' && how->size == 4) {
    put_text(out, how, &(char){(char)va_arg(*arguments, int)}, 1);
  } else if (strchr("fgeaFGEA", letter)) {
    put_float(out, how, arguments);
  } else if (letter == '%') {
    put(out, "%", 1);
  } else if (letter == 'p') {
    put_pointer(out, how, va_arg(*arguments, void *));
  } else if (letter == 'n') {
    out->needs_count = true;
    __pw_store_integer(va_arg(*arguments, void *), how->size, out->count);
  } else if (FOLD(letter) == 's') {
    const wchar_t *text = va_arg(*arguments, const wchar_t *);
    text ? put_wide(out, how, text, SIZE_MAX) : put_string(out, how, NULL);
  } else if (FOLD(letter) == 'c') {
    how->precision = -1;
    put_wide(out, how, &(wchar_t){va_arg(*arguments, wchar_t)}, 1);
  } else if (letter == 'm' && !how->alternate) {
    put_string(out, how, strerror(errno));
  } else {
    __pw_unsupported("a printf conversion that is unknown");
  }
}

static int print(sink *out, const char *format, va_list given) {
  supply arguments;
  arguments.format = format;
  va_copy(arguments.first, given);
  va_copy(arguments.next, given);
  while (*format) {
    if (*format != '%') {
      if (out->count < out->room) out->bytes[out->count] = *format;
      out->count++;
      format++;
      continue;
    }
    conversion how = {.precision = -1};
    format = read_conversion(format + 1, &how, &arguments);
    out->has_failed = !how.letter;
    if (how.letter) convert(out, &how, &arguments.next);
    if (out->has_failed) break;
  }
  va_end(arguments.next);
  va_end(arguments.first);
  return !out->has_failed && out->count <= INT_MAX ? (int)out->count : -1;
}

int vsnprintf(char *bytes, size_t room, const char *format, va_list arguments) {
  sink out = {.bytes = bytes, .room = room ? room - 1 : 0};
  /* This shows where the text is also an argument. vsprintf, which has no limit, leaves it. */
  if (room && room != SIZE_MAX) *bytes = '\0';
  int count = print(&out, format, arguments);
  if (room) bytes[out.count < out.room ? out.count : out.room] = '\0';
  return count;
}

int vsprintf(char *bytes, const char *format, va_list arguments) {
  return vsnprintf(bytes, SIZE_MAX, format, arguments);
}

int vasprintf(char **bytes, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  int count = vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  if (count < 0) return count;
  *bytes = malloc((size_t)count + 1);
  return *bytes ? vsprintf(*bytes, format, arguments) : -1;
}

int __pw_print_quietly(const char *format, va_list arguments) {
  sink out = {.is_quiet = true};
  print(&out, format, arguments);
  return out.needs_count ? vsnprintf(NULL, 0, format, arguments) : 0;
}

int snprintf(char *bytes, size_t room, const char *format, ...) {
  FORWARD(vsnprintf(bytes, room, format, arguments));
}
int sprintf(char *bytes, const char *format, ...) { FORWARD(vsprintf(bytes, format, arguments)); }
int asprintf(char **bytes, const char *format, ...) {
  FORWARD(vasprintf(bytes, format, arguments));
}

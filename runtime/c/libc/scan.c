/* sscanf. */
#include "libc.h"

typedef struct scanner {
  const char *start, *next, *format;
  va_list arguments;
  bool stores; /* the current conversion has no `*` */
  bool looked; /* at the byte that `next` points to */
  size_t width;
  int size;
} scanner;

static void skip_spaces(scanner *in) {
  while (isspace((unsigned char)*in->next)) in->next++;
}

static bool scan_integer(scanner *in, char letter) {
  int base = letter == 'd' || letter == 'u' ? 10 : 16;
  if (letter == 'i' || letter == 'o') base = letter == 'o' ? 8 : 0;
  size_t used;
  uint64_t value =
      __pw_read_integer(in->next, in->width, base, letter == 'd' || letter == 'i', &used);
  /* Unlike strtol, scanf cannot step back over the x of a 0x that no digit follows. */
  bool is_lone_zero = base % 16 == 0 && used && used < in->width && in->next[used - 1] == '0' &&
                      (used == 1 || (used == 2 && !isalnum(in->next[0])));
  if (is_lone_zero && tolower(in->next[used]) == 'x') used++;
  in->next += used;
  if (used && in->stores)
    __pw_store_integer(va_arg(in->arguments, void *), letter == 'p' ? 8 : in->size, value);
  return used;
}

static bool scan_float(scanner *in) {
  size_t used;
  long double value = __pw_read_float(in->next, in->width, in->size, &used);
  in->next += used;
  if (!used || !in->stores) return used;
  void *place = va_arg(in->arguments, void *);
  if (in->size == 16)
    *(long double *)place = value;
  else if (in->size == 8)
    *(double *)place = (double)value;
  else
    *(float *)place = (float)value;
  return true;
}

/* Whether the byte is in the set that runs from `set` to `end`, such as "a-z_". */
static bool is_in_set(unsigned char c, const unsigned char *set, const unsigned char *end) {
  int found = 0;
  for (const unsigned char *at = set; at < end; at++) {
    bool is_range = *at == '-' && at > set && at + 1 < end && at[-1] <= at[1];
    found |= is_range ? (c >= at[-1]) & (c <= at[1]) : c == *at;
  }
  return found;
}

static size_t measure_set(scanner *in) {
  bool is_negated = *in->format == '^';
  const char *set = in->format + is_negated, *end = *set ? strchr(set + 1, ']') : NULL;
  if (!end) return 0;
  in->format = end + 1;
  size_t size = 0;
  while (size < in->width && in->next[size] &&
         is_in_set((unsigned char)in->next[size], (const unsigned char *)set,
                   (const unsigned char *)end) != is_negated)
    size++;
  return size;
}

static bool scan_text(scanner *in, char letter) {
  size_t size = 0;
  if (letter == 'c') size = strnlen(in->next, in->width == SIZE_MAX ? 1 : in->width);
  if (letter == '[') size = measure_set(in);
  if (letter == 's')
    while (size < in->width && in->next[size] && !isspace((unsigned char)in->next[size])) size++;
  if (size && in->stores) {
    char *place = memcpy(va_arg(in->arguments, char *), in->next, size);
    if (letter != 'c') place[size] = '\0';
  }
  in->next += size;
  return size;
}

static bool convert(scanner *in, char letter) {
  if (strchr("diuxXop", letter)) return scan_integer(in, letter);
  if (strchr("fgeaFGEA", letter)) return scan_float(in);
  if (strchr("sc[", letter) && in->size == 4) return scan_text(in, letter);
  if (letter != '%') __pw_unsupported("a scanf conversion that is wide, numbered or unknown");
  in->stores = false;
  return *in->next++ == '%';
}

/* conversion: '*'? width? length? letter */
static char read_conversion(scanner *in) {
  in->stores = *in->format != '*';
  in->format += !in->stores;
  int width = __pw_read_count(&in->format);
  in->width = width ? (size_t)width : SIZE_MAX;
  in->size = __pw_read_length(&in->format);
  return *in->format++;
}

static int scan(scanner *in) {
  int stored = 0;
  while (*in->format) {
    char c = *in->format++;
    if (isspace((unsigned char)c)) {
      in->looked = true;
      skip_spaces(in);
      continue;
    }
    char letter = c == '%' ? read_conversion(in) : 'c';
    if (letter == 'n') {
      if (in->stores)
        __pw_store_integer(va_arg(in->arguments, void *), in->size,
                           (uint64_t)(in->next - in->start));
      continue;
    }
    if (letter != 'c' && letter != '[') skip_spaces(in);
    in->looked = true;
    if (!*in->next) return stored ? stored : EOF;
    if (c == '%' ? !letter || !convert(in, letter) : *in->next != c) break;
    in->next += c != '%';
    in->looked = letter != 'c';
    stored += c == '%' && in->stores;
  }
  return stored;
}

int __pw_scan(const char *text, const char *format, va_list arguments, size_t *used, bool *looked) {
  scanner in = {.start = text, .next = text, .format = format};
  va_copy(in.arguments, arguments);
  int stored = scan(&in);
  va_end(in.arguments);
  *used = (size_t)(in.next - text);
  *looked = in.looked;
  return stored;
}

int vsscanf(const char *text, const char *format, va_list arguments) {
  size_t used;
  bool looked;
  return __pw_scan(text, format, arguments, &used, &looked);
}

int sscanf(const char *text, const char *format, ...) { FORWARD(vsscanf(text, format, arguments)); }

/* glibc's headers rename these. */
#define RENAMED(prefix)                                                                            \
  int prefix##sscanf(const char *text, const char *format, ...) {                                  \
    FORWARD(vsscanf(text, format, arguments));                                                     \
  }                                                                                                \
  int prefix##vsscanf(const char *text, const char *format, va_list arguments) {                   \
    return vsscanf(text, format, arguments);                                                       \
  }

RENAMED(__isoc99_)
RENAMED(__isoc23_)

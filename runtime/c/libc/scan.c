/* The scanf family. Like glibc's it can put back only one byte, so it may use more of the text than
 * the number that it gives: the e of "3em", or the x of "0xg". */
#include "wide/wide.h"

typedef struct scanner {
  const unsigned char *start, *next, *end;
  const char *format;
  va_list arguments, first_argument;
  bool allocates; /* the current conversion has an `m` */
  bool stores;    /* the current conversion has no `*` */
  bool met_end;
  size_t width; /* what is left of it */
  int size;
} scanner;

static bool has_byte(scanner *in) {
  if (in->next < in->end) return true;
  in->met_end = true;
  return false;
}

/* Whether the current conversion may take another byte. */
static bool has_room(scanner *in) { return in->width && has_byte(in); }

static int take(scanner *in) {
  in->width--;
  return *in->next++;
}

/* Takes the next byte if it is this one, in either case. */
static bool accept(scanner *in, int c) {
  if (!has_room(in) || (c >= 'a' ? *in->next | ' ' : *in->next) != c) return false;
  take(in);
  return true;
}

static bool accept_sign(scanner *in) { return accept(in, '-') || accept(in, '+'); }

/* A byte that does not match is lost too. */
static bool expect(scanner *in, const char *word) {
  while (*word && has_room(in) && (take(in) | ' ') == *word) word++;
  return !*word;
}

static void skip_spaces(scanner *in) {
  while (has_byte(in) && isspace(*in->next)) in->next++;
}

static bool scan_integer(scanner *in, char letter) {
  int base = letter == 'd' || letter == 'u' ? 10 : 16;
  if (letter == 'i' || letter == 'o') base = letter == 'o' ? 8 : 0;
  const unsigned char *text = in->next;
  size_t used, left = (size_t)(in->end - text);
  uint64_t value = __pw_read_integer((const char *)text, left < in->width ? left : in->width, base,
                                     letter == 'd' || letter == 'i', &used);
  in->next += used;
  in->width -= used;
  if (!used) {
    if (letter == 'p' && in->width >= sizeof "(nil)" - 1 && accept(in, '('))
      used = accept(in, 'n') && accept(in, 'i') && accept(in, 'l') && accept(in, ')');
    else if (accept_sign(in))
      has_byte(in);
  } else {
    if (base % 16 == 0 && in->next[-1] == '0' && (used == 1 || (used == 2 && !isalnum(*text))))
      accept(in, 'x');
    has_byte(in);
  }
  if (used && in->stores)
    __pw_store_integer(va_arg(in->arguments, void *), letter == 'p' ? 8 : in->size, value);
  return used;
}

static bool skip_digits(scanner *in, bool is_hex) {
  const unsigned char *start = in->next;
  while (has_room(in) && (is_hex ? isxdigit(*in->next) : isdigit(*in->next))) take(in);
  return in->next > start;
}

/* Takes all that glibc does. False if that cannot be a number. */
static bool skip_float(scanner *in) {
  accept_sign(in);
  if (accept(in, 'n')) return expect(in, "an");
  if (accept(in, 'i')) return expect(in, "nf") && (!accept(in, 'i') || expect(in, "nity"));
  bool has_zero = accept(in, '0');
  /* glibc takes an x only if the width has room for more. */
  bool is_hex = has_zero && (in->width > 1 || !has_room(in)) && accept(in, 'x');
  bool has_digit = skip_digits(in, is_hex) || (has_zero && !is_hex), has_point = accept(in, '.');
  if (has_point) has_digit |= skip_digits(in, is_hex);
  if (has_digit && accept(in, is_hex ? 'p' : 'e')) {
    accept_sign(in);
    skip_digits(in, false);
  }
  return has_digit || (is_hex && has_point);
}

static bool scan_float(scanner *in) {
  const unsigned char *text = in->next;
  if (!skip_float(in)) return false;
  size_t used;
  long double value =
      __pw_convert_float((const char *)text, (size_t)(in->next - text), in->size, &used);
  if (!in->stores) return true;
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

static void skip_set(scanner *in) {
  bool is_negated = *in->format == '^';
  const char *set = in->format + is_negated, *end = *set ? strchr(set + 1, ']') : NULL;
  if (!end) return;
  in->format = end + 1;
  while (has_room(in) &&
         is_in_set(*in->next, (const unsigned char *)set, (const unsigned char *)end) != is_negated)
    take(in);
}

static void store_wide(wchar_t *place, const char *bytes, size_t size, bool ends) {
  for (const char *end = bytes + size; bytes < end; place++) {
    if ((unsigned char)*bytes > 0x7f)
      __pw_unsupported("a wide scanf conversion of more than ASCII");
    *place = *bytes++;
  }
  if (ends) *place = 0;
}

static bool scan_text(scanner *in, char letter) {
  const unsigned char *text = in->next;
  if (letter == 'c' && in->width == SIZE_MAX) in->width = 1;
  if (letter == '[')
    skip_set(in);
  else
    while (has_room(in) && (letter == 'c' || !isspace(*in->next))) take(in);
  size_t size = (size_t)(in->next - text);
  if (!size || !in->stores) return size;
  void *place = va_arg(in->arguments, void *);
  size_t unit = in->size == 4 ? 1 : sizeof(wchar_t);
  if (in->allocates && !(place = *(void **)place = malloc((size + (letter != 'c')) * unit)))
    return false;
  if (unit > 1) {
    store_wide(place, (const char *)text, size, letter != 'c');
  } else {
    memmove(place, text, size);
    if (letter != 'c') ((char *)place)[size] = '\0';
  }
  return true;
}

static bool convert(scanner *in, char letter) {
  if (strchr("diuxXop", letter)) return scan_integer(in, letter);
  if (strchr("fgeaFGEA", letter)) return scan_float(in);
  if (strchr("sc[", letter)) return scan_text(in, letter);
  if (letter != '%') __pw_unsupported("a scanf conversion that is unknown");
  in->stores = false;
  return accept(in, '%');
}

/* Every argument is a pointer. */
static void seek(scanner *in, int position) {
  va_end(in->arguments);
  va_copy(in->arguments, in->first_argument);
  while (--position) (void)va_arg(in->arguments, void *);
}

/* conversion: position? '*'? width? 'm'? length? letter */
static char read_conversion(scanner *in) {
  int position = __pw_read_position(&in->format);
  if (position) seek(in, position);
  in->stores = *in->format != '*';
  in->format += !in->stores;
  int width = __pw_read_count(&in->format);
  in->width = width ? (size_t)width : SIZE_MAX;
  in->allocates = *in->format == 'm';
  in->format += in->allocates;
  in->size = __pw_read_length(&in->format);
  return *in->format++;
}

static int scan(scanner *in) {
  int stored = 0;
  while (*in->format) {
    unsigned char c = (unsigned char)*in->format++;
    if (isspace(c)) {
      skip_spaces(in);
      continue;
    }
    char letter = c == '%' ? read_conversion(in) : 'c';
    if (!letter) break;
    if (letter == 'n') {
      if (in->stores)
        __pw_store_integer(va_arg(in->arguments, void *), in->size,
                           (uint64_t)(in->next - in->start));
      continue;
    }
    if (letter != 'c' && letter != '[') skip_spaces(in);
    if (!has_byte(in)) return stored ? stored : EOF;
    if (c == '%' ? !convert(in, letter) : *in->next != c) break;
    in->next += c != '%';
    stored += c == '%' && in->stores;
  }
  return stored;
}

int __pw_scan(const char *text, size_t size, const char *format, va_list arguments, size_t *used,
              bool *met_end) {
  const unsigned char *start = (const unsigned char *)text;
  scanner in = {.start = start, .next = start, .end = start + size, .format = format};
  va_copy(in.arguments, arguments);
  va_copy(in.first_argument, arguments);
  int stored = scan(&in);
  va_end(in.first_argument);
  va_end(in.arguments);
  *used = (size_t)(in.next - start);
  *met_end = in.met_end;
  return stored;
}

/* glibc measures the whole text first, however little of it the format needs. */
int vsscanf(const char *text, const char *format, va_list arguments) {
  size_t used;
  bool met_end;
  return __pw_scan(text, strlen(text), format, arguments, &used, &met_end);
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

/* Numbers from text: strtol, strtod and their kin. */
#include "libc.h"

/* The second is base 2 after a "0b", which only C23 reads. */
enum { MAX_BASE = 36, PREFIXED_BINARY };

/* Text that may be cut short, as by a width in scanf. */
typedef struct field {
  const char *text;
  size_t next, most;
} field;

static int peek(const field *in, size_t ahead) {
  return in->next + ahead < in->most ? (unsigned char)in->text[in->next + ahead] : '\0';
}

/* At least `base` if the character is not a digit. */
static unsigned digit_value(int c, unsigned base) {
  if ((unsigned)c - '0' < 10) return (unsigned)c - '0';
  if (base <= 10) return MAX_BASE;
  unsigned letter = (unsigned)(c | ' ') - 'a';
  return letter < base - 10 ? letter + 10 : MAX_BASE;
}

/* Whether it is a minus. */
static bool read_sign(field *in) {
  int c = peek(in, 0);
  if (c == '-') {
    in->next++;
    return true;
  }
  if (c == '+') in->next++;
  return false;
}

static bool has_hex_prefix(const field *in) {
  return peek(in, 0) == '0' && (peek(in, 1) | ' ') == 'x';
}

static unsigned read_base(field *in, unsigned base) {
  if ((base == 0 || base == 16) && has_hex_prefix(in) && isxdigit(peek(in, 2))) {
    in->next += 2;
    return 16;
  }
  if (base == PREFIXED_BINARY) {
    in->next += 2;
    return 2;
  }
  if (base) return base;
  return peek(in, 0) == '0' ? 8 : 10;
}

uint64_t __pw_read_integer(const char *text, size_t most, int base, bool is_signed, size_t *used) {
  field in = {text, 0, most};
  while (isspace(peek(&in, 0))) in.next++;
  bool is_negative = read_sign(&in), overflowed = false;
  unsigned radix = read_base(&in, (unsigned)base);
  uint64_t limit = is_signed ? (uint64_t)INT64_MAX + is_negative : UINT64_MAX;
  uint64_t value = 0, cutoff = limit / radix, largest = 0;
  size_t start = in.next;
  for (unsigned digit; (digit = digit_value(peek(&in, 0), radix)) < radix; in.next++) {
    /* `largest` does not depend on the digits, so short numbers ask the solver nothing more. */
    if (largest >= cutoff)
      overflowed |= (value > cutoff) | ((value == cutoff) & (digit > limit % radix));
    else
      largest = largest * radix + radix - 1;
    value = value * radix + digit;
  }
  *used = in.next == start ? 0 : in.next;
  if (!overflowed) return is_negative ? -value : value;
  errno = ERANGE;
  return limit;
}

static bool has_binary_prefix(const char *text) {
  field in = {text, 0, SIZE_MAX};
  while (isspace(peek(&in, 0))) in.next++;
  read_sign(&in);
  return peek(&in, 0) == '0' && (peek(&in, 1) | ' ') == 'b' && (peek(&in, 2) | 1) == '1';
}

static uint64_t to_integer(const char *text, char **end, int base, bool is_signed, bool is_c23) {
  if (base < 0 || base == 1 || base > MAX_BASE) {
    errno = EINVAL;
    return 0;
  }
  if (is_c23 && (base | 2) == 2 && has_binary_prefix(text)) base = PREFIXED_BINARY;
  size_t used;
  uint64_t value = __pw_read_integer(text, SIZE_MAX, base, is_signed, &used);
  if (end) *end = (char *)text + used;
  return value;
}

/* Newer glibc headers rename each of these. */
#define TO_INTEGER(type, name, is_signed)                                                          \
  type name(const char *text, char **end, int base) {                                              \
    return (type)to_integer(text, end, base, is_signed, false);                                    \
  }                                                                                                \
  type __isoc23_##name(const char *text, char **end, int base) {                                   \
    return (type)to_integer(text, end, base, is_signed, true);                                     \
  }

TO_INTEGER(long, strtol, true)
TO_INTEGER(long long, strtoll, true)
TO_INTEGER(intmax_t, strtoimax, true)
TO_INTEGER(unsigned long, strtoul, false)
TO_INTEGER(unsigned long long, strtoull, false)
TO_INTEGER(uintmax_t, strtoumax, false)

int atoi(const char *text) { return (int)strtol(text, NULL, 10); }
long atol(const char *text) { return strtol(text, NULL, 10); }
long long atoll(const char *text) { return strtoll(text, NULL, 10); }

static size_t skip_digits(field *in, unsigned base) {
  size_t start = in->next;
  while (digit_value(peek(in, 0), base) < base) in->next++;
  return in->next - start;
}

static bool skip_word(field *in, const char *word) {
  size_t size = 0;
  for (; word[size]; size++)
    if ((peek(in, size) | ' ') != word[size]) return false;
  in->next += size;
  return true;
}

static bool skip_named_float(field *in) {
  if (skip_word(in, "inf")) {
    skip_word(in, "inity");
    return true;
  }
  if (!skip_word(in, "nan")) return false;
  if (peek(in, 0) != '(') return true;
  do in->next++;
  while (isalnum(peek(in, 0)) | (peek(in, 0) == '_'));
  if (peek(in, 0) == ')') in->next++;
  return true;
}

/* Moves past all that could belong to a number. The machine fixes the bytes that it converts, so it
 * is shown no more of them than it needs. False if there is no number. */
static bool skip_float(field *in) {
  read_sign(in);
  if (skip_named_float(in)) return true;
  bool is_hex = has_hex_prefix(in);
  unsigned base = is_hex ? 16 : 10;
  if (is_hex) in->next += 2;
  size_t digits = skip_digits(in, base);
  if (peek(in, 0) == '.') {
    in->next++;
    digits += skip_digits(in, base);
  }
  if (digits && skip_word(in, is_hex ? "p" : "e")) {
    read_sign(in);
    skip_digits(in, 10);
  }
  return digits || is_hex;
}

long double __pw_convert_float(const char *text, size_t length, int size, size_t *used) {
  int out_of_range = 0;
  long double value = __pw_parse_float(text, length, size, used, &out_of_range);
  if (out_of_range) errno = ERANGE;
  return value;
}

static long double to_float(const char *text, char **end, int size) {
  field in = {text, 0, SIZE_MAX};
  while (isspace(peek(&in, 0))) in.next++;
  size_t used = 0;
  long double value = skip_float(&in) ? __pw_convert_float(text, in.next, size, &used) : 0;
  if (end) *end = (char *)text + used;
  return value;
}

static long double to_nan(const char *payload, int size) {
  size_t length = strlen(payload), used;
  char text[sizeof "nan()" + length];
  memcpy(text, "nan(", 4);
  memcpy(text + 4, payload, length);
  text[4 + length] = ')';
  return __pw_convert_float(text, sizeof text - 1, size, &used);
}

float nanf(const char *payload) { return (float)to_nan(payload, sizeof(float)); }
double nan(const char *payload) { return (double)to_nan(payload, sizeof(double)); }
long double nanl(const char *payload) { return to_nan(payload, sizeof(long double)); }

float strtof(const char *text, char **end) { return (float)to_float(text, end, sizeof(float)); }
double strtod(const char *text, char **end) { return (double)to_float(text, end, sizeof(double)); }
long double strtold(const char *text, char **end) {
  return to_float(text, end, sizeof(long double));
}
char *gcvt(double value, int digits, char *text) {
  enum { MOST_DIGITS = 17 };
  snprintf(text, SIZE_MAX, "%.*g", digits < MOST_DIGITS ? digits : MOST_DIGITS, value);
  return text;
}

double atof(const char *text) { return strtod(text, NULL); }

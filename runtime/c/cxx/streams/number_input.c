/* std::num_get<char>. */
#include "streams.h"

#include <float.h>

/* A std::istreambuf_iterator. The end of the range is always that of the stream. */
typedef struct source {
  buffer *buffer;
  int cached;
} source;

/* Defines a method, in which `read` is what it does. */
#define METHOD(name, type, read)                                                                   \
  static source name(UNUSED facet *self, source start, UNUSED source end, UNUSED format *style,    \
                     int *state, type *value) {                                                    \
    reader from = {start.buffer, start.buffer ? __pw_peek(start.buffer) : EOF, 0};                 \
    *value = (type)(read);                                                                         \
    *state |= from.state | (from.c == EOF ? EOF_BIT : 0);                                          \
    return (source){start.buffer, EOF};                                                            \
  }

typedef struct reader {
  buffer *buffer;
  int c, state;
} reader;

static void step(reader *from) {
  __pw_advance(from->buffer);
  from->c = __pw_peek(from->buffer);
}

static bool take(reader *from, int c) {
  if (from->c != c) return false;
  step(from);
  return true;
}

static uint64_t fail(reader *from, uint64_t value) {
  from->state = FAIL_BIT;
  return value;
}

/* ---- Integers ---- */

static unsigned digit_of(int c, unsigned base) {
  if ((unsigned)c - '0' < 10) return (unsigned)c - '0';
  return base > 10 && (unsigned)FOLD(c) - 'a' < 6 ? (unsigned)FOLD(c) - 'a' + 10 : base;
}

static uint64_t read_integer(reader *from, int flags, uint64_t most, bool is_signed) {
  int bases = flags & BASES;
  unsigned base = bases == OCTAL ? 8 : bases == HEXADECIMAL ? 16 : 10;
  bool is_negative = take(from, '-'), has_digit = false, overflows = false;
  if (!is_negative) take(from, '+');
  if ((!bases || base == 16) && take(from, '0')) {
    has_digit = !take(from, 'x') && !take(from, 'X');
    if (!bases) base = has_digit ? 8 : 16;
  }
  most += is_signed && is_negative;
  uint64_t value = 0;
  for (unsigned digit; (digit = digit_of(from->c, base)) < base; step(from)) {
    overflows |= __builtin_mul_overflow(value, base, &value);
    overflows |= __builtin_add_overflow(value, digit, &value);
    has_digit = true;
  }
  if (!has_digit) return fail(from, 0);
  if (overflows || value > most) return fail(from, most);
  return is_negative ? -value : value;
}

static bool read_truth(reader *from, int flags) {
  if (!(flags & BOOLALPHA)) {
    uint64_t number = read_integer(from, flags, LONG_MAX, true);
    return number > 1 ? fail(from, true) : number;
  }
  bool value = from->c == 't';
  for (const char *at = value ? "true" : "false"; *at; at++) {
    if (from->c != *at) return fail(from, false);
    /* Nothing past the word is looked at. */
    if (at[1])
      step(from);
    else
      __pw_advance(from->buffer);
  }
  return value;
}

/* ---- Floats ---- */

typedef struct text {
  char *bytes;
  size_t size;
} text;

static bool keep(reader *from, text *kept, bool wanted) {
  enum { CHUNK = 32 };
  if (!wanted) return false;
  if (kept->size % CHUNK == 0) kept->bytes = __pw_allocate(kept->bytes, kept->size + CHUNK);
  kept->bytes[kept->size++] = (char)from->c;
  step(from);
  return true;
}

static bool keep_digits(reader *from, text *kept) {
  size_t before = kept->size;
  while (keep(from, kept, digit_of(from->c, 10) < 10)) continue;
  return kept->size != before;
}

static long double read_real(reader *from, int size, long double most) {
  text kept = {0};
  keep(from, &kept, from->c == '-' || from->c == '+');
  bool has_digit = keep_digits(from, &kept);
  if (keep(from, &kept, from->c == '.')) has_digit |= keep_digits(from, &kept);
  bool is_whole = has_digit;
  if (keep(from, &kept, has_digit && FOLD(from->c) == 'e')) {
    keep(from, &kept, from->c == '-' || from->c == '+');
    is_whole = keep_digits(from, &kept);
  }
  size_t used;
  long double value =
      is_whole ? __pw_convert_float(kept.bytes, kept.size, size, &used) : fail(from, 0);
  free(kept.bytes);
  if (value <= most && value >= -most) return value;
  from->state = FAIL_BIT;
  return value < 0 ? -most : most;
}

METHOD(get_truth, bool, read_truth(&from, style->flags))
METHOD(get_long, long, read_integer(&from, style->flags, LONG_MAX, true))
METHOD(get_short, unsigned short, read_integer(&from, style->flags, USHRT_MAX, false))
METHOD(get_int, unsigned, read_integer(&from, style->flags, UINT_MAX, false))
METHOD(get_unsigned, unsigned long, read_integer(&from, style->flags, ULONG_MAX, false))
METHOD(get_pointer, uintptr_t, read_integer(&from, HEXADECIMAL, UINTPTR_MAX, false))
METHOD(get_float, float, read_real(&from, sizeof(float), FLT_MAX))
METHOD(get_double, double, read_real(&from, sizeof(double), DBL_MAX))
METHOD(get_long_double, long double, read_real(&from, sizeof(long double), LDBL_MAX))

extern const type
    reader_type TEMPLATE_SYMBOL("_ZTISt7num_getIcSt19istreambuf_iteratorIcSt11char_traitsIcEEE");

static const void *const methods[] = {NULL,         &reader_type,    NULL,         NULL,
                                      get_truth,    get_long,        get_short,    get_int,
                                      get_unsigned, get_long,        get_unsigned, get_float,
                                      get_double,   get_long_double, get_pointer};
facet __pw_number_reader = {methods + FIRST_METHOD, 1};

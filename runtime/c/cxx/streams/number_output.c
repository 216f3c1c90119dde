/* std::num_put<char>. */
#include "streams.h"

/* A std::ostreambuf_iterator. */
typedef struct sink {
  buffer *buffer;
  bool has_failed;
} sink;

static void put(sink *to, const char *bytes, long size) {
  if (size > 0 && !to->has_failed)
    to->has_failed = to->buffer->methods->write(to->buffer, bytes, size) != size;
}

/* Internal filling comes after any sign or 0x. */
static sink put_padded(sink to, format *style, char fill, const char *text, long size) {
  long before = 0, missing = style->width - size;
  int side = style->flags & (LEFT | RIGHT | INTERNAL);
  style->width = 0;
  if (side == LEFT) before = size;
  if (side == INTERNAL)
    before = *text == '-' || *text == '+' ? 1 : *text == '0' && FOLD(text[1]) == 'x' ? 2 : 0;
  put(&to, text, before);
  for (; missing > 0; missing--) put(&to, &fill, 1);
  put(&to, text + before, size - before);
  return to;
}

/* To print a number that depends on the inputs makes a path for each count of digits. */
static sink print(sink to, format *style, char fill, const char *pattern, ...) {
  if (to.buffer == &__pw_discarding_buffer) return put_padded(to, style, fill, "", 0);
  enum { WITHOUT_FRACTION = 48, MOST_WHOLE_DIGITS = 4933 };
  size_t room = WITHOUT_FRACTION;
  if (strchr(pattern, '*') && style->precision > 0) room += (size_t)style->precision;
  if (strchr(pattern, 'f')) room += MOST_WHOLE_DIGITS;
  char *text = __pw_allocate(NULL, room);
  va_list arguments;
  va_start(arguments, pattern);
  to = put_padded(to, style, fill, text, vsnprintf(text, room, pattern, arguments));
  va_end(arguments);
  free(text);
  return to;
}

static sink put_integer(sink to, format *style, char fill, long value, bool is_signed) {
  int flags = style->flags;
  const char *pattern = !is_signed ? "%lu" : flags & SHOWPOS ? "%+ld" : "%ld";
  if ((flags & BASES) == OCTAL) pattern = flags & SHOWBASE ? "%#lo" : "%lo";
  if ((flags & BASES) == HEXADECIMAL && flags & UPPERCASE)
    pattern = flags & SHOWBASE ? "%#lX" : "%lX";
  else if ((flags & BASES) == HEXADECIMAL)
    pattern = flags & SHOWBASE ? "%#lx" : "%lx";
  return print(to, style, fill, pattern, value);
}

static sink put_signed(UNUSED facet *self, sink to, format *style, char fill, long value) {
  return put_integer(to, style, fill, value, true);
}

static sink put_unsigned(UNUSED facet *self, sink to, format *style, char fill, long value) {
  return put_integer(to, style, fill, value, false);
}

static sink put_pointer(UNUSED facet *self, sink to, format *style, char fill, void *value) {
  return print(to, style, fill, "%#lx", value);
}

static sink put_truth(facet *self, sink to, format *style, char fill, bool value) {
  if (!(style->flags & BOOLALPHA)) return put_signed(self, to, style, fill, value);
  return print(to, style, fill, "%s", value ? "true" : "false");
}

enum { LONGEST_PATTERN = 8, HEXFLOAT = FIXED | SCIENTIFIC };

/* Returns the precision, which is negative for none. */
static int write_pattern(char *at, const format *style, bool is_long) {
  int notation = style->flags & HEXFLOAT;
  *at++ = '%';
  if (style->flags & SHOWPOS) *at++ = '+';
  if (style->flags & SHOWPOINT) *at++ = '#';
  at = stpcpy(at, is_long ? ".*L" : ".*");
  const char *letters = notation == FIXED        ? "ff"
                        : notation == SCIENTIFIC ? "eE"
                        : notation               ? "aA"
                                                 : "gG";
  at[0] = letters[(style->flags & UPPERCASE) != 0];
  at[1] = '\0';
  return notation == HEXFLOAT ? -1 : style->precision < 0 ? USUAL_PRECISION : (int)style->precision;
}

static sink put_double(UNUSED facet *self, sink to, format *style, char fill, double value) {
  char pattern[LONGEST_PATTERN];
  return print(to, style, fill, pattern, write_pattern(pattern, style, false), value);
}

static sink put_long_double(UNUSED facet *self, sink to, format *style, char fill,
                            long double value) {
  char pattern[LONGEST_PATTERN];
  return print(to, style, fill, pattern, write_pattern(pattern, style, true), value);
}

extern const type
    writer_type TEMPLATE_SYMBOL("_ZTISt7num_putIcSt19ostreambuf_iteratorIcSt11char_traitsIcEEE");

static const void *const methods[] = {
    NULL,         &writer_type, NULL,         NULL,       put_truth,       put_signed,
    put_unsigned, put_signed,   put_unsigned, put_double, put_long_double, put_pointer};
facet __pw_number_writer = {methods + FIRST_METHOD, 1};

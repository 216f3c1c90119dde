#include "lang/php/domain/convert.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/array_merge.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/library.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "page/semantics.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const pw_php_builtin int_cast = {"(int)", .semantics = &pw_page_number_cast},
                            float_cast = {"(float)", .semantics = &pw_page_number_cast};

enum { MAX_NUMBER = 400, DEFAULT_PRECISION = 14 };

static bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

static size_t skip_digits(pw_php_text text, size_t at) {
  while (at < text.size && text.bytes[at] >= '0' && text.bytes[at] <= '9') at++;
  return at;
}

static size_t skip_sign(pw_php_text text, size_t at) {
  return at + (at < text.size && (text.bytes[at] == '-' || text.bytes[at] == '+'));
}

/* The number that the text starts with, or NULL. */
static pw_php_value leading_number(pw_php *php, pw_php_text text, size_t *end) {
  size_t start = 0;
  while (start < text.size && is_space(text.bytes[start])) start++;
  size_t digits = skip_sign(text, start), whole = skip_digits(text, digits), at = whole;
  if (at < text.size && text.bytes[at] == '.') at = skip_digits(text, at + 1);
  if (whole == digits && at <= whole + 1) return NULL;
  if (at < text.size && (text.bytes[at] | 0x20) == 'e') {
    size_t exponent = skip_sign(text, at + 1);
    if (skip_digits(text, exponent) > exponent) at = skip_digits(text, exponent);
  }
  *end = at;
  char copy[MAX_NUMBER + 1];
  size_t size = PW_MIN(at - start, MAX_NUMBER);
  memcpy(copy, text.bytes + start, size);
  copy[size] = '\0';
  errno = 0;
  long long integer = strtoll(copy, NULL, 10);
  return at == whole && !errno ? pw_php_int(php, integer) : pw_php_float(php, strtod(copy, NULL));
}

pw_php_value pw_php_numeric(pw_php *php, pw_php_text text) {
  size_t end = 0;
  pw_php_value number = leading_number(php, text, &end);
  while (end < text.size && is_space(text.bytes[end])) end++;
  return end == text.size ? number : NULL;
}

bool pw_php_starts_with_number(pw_php *php, pw_php_text text) {
  size_t end;
  return leading_number(php, text, &end);
}

pw_php_value pw_php_to_number(pw_php *php, pw_php_value value) {
  if (pw_php_is(value, PW_TYPE_NUMBER)) return value;
  if (value->types != PW_TYPE_STRING) return pw_php_int(php, pw_php_constant_truth(php, value));
  size_t end;
  pw_php_value number = leading_number(php, pw_php_bytes(php, value), &end);
  return number ? number : pw_php_int(php, 0);
}

static pw_php_value float_to_string(pw_php *php, double real, int digits) {
  if (isnan(real)) return pw_php_c_string(php, "NAN");
  char text[64], written[80];
  snprintf(text, sizeof text, "%.*G", digits, real);
  char *exponent = strchr(text, 'E');
  if (!exponent) return pw_php_c_string(php, text);
  *exponent = '\0';
  snprintf(written, sizeof written, "%s%sE%+d", text, strchr(text, '.') ? "" : ".0",
           (int)strtol(exponent + 1, NULL, 10));
  return pw_php_c_string(php, written);
}

pw_php_value pw_php_exact_float(pw_php *php, double real) {
  char text[32];
  int digits = DBL_DIG;
  for (; digits < DBL_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*G", digits, real);
    if (strtod(text, NULL) == real) break;
  }
  return float_to_string(php, real, digits);
}

pw_php_value pw_php_leaf_to_string(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  char digits[24];
  switch (value->kind) {
  case PW_PAGE_ABSENT:
  case PW_PAGE_NULL: return pw_php_empty_string;
  case PW_PAGE_BOOLEAN: return value->integer ? pw_php_c_string(php, "1") : pw_php_empty_string;
  case PW_PAGE_INTEGER:
    snprintf(digits, sizeof digits, "%" PRId64, value->integer);
    return pw_php_c_string(php, digits);
  case PW_PAGE_FLOAT: return float_to_string(php, value->real, DEFAULT_PRECISION);
  case PW_PAGE_ARRAY: return pw_php_c_string(php, "Array");
  case PW_PAGE_OBJECT:
    return pw_php_unknown(php, PW_SOURCE_COMPUTED, "an object as a string", PW_TYPE_STRING);
  case PW_PAGE_ALIAS: return pw_php_plain_string(php, pw_php_resolve(php, value));
  case PW_PAGE_DECLARATION:
    return pw_php_unknown(php, PW_SOURCE_COMPUTED, "a name", PW_TYPE_STRING);
  default: return pw_php_extend(php, pw_php_empty_string, value);
  }
}

pw_php_value pw_php_plain_string(pw_php *php, pw_php_value value) {
  return value->types == PW_TYPE_STRING
             ? value
             : pw_php_map_choice(php, value, pw_php_leaf_to_string, NULL);
}

static int64_t truncate_float(double real, bool saturates) {
  const double limit = 9223372036854775808.0;
  if (real >= -limit && real < limit) return (int64_t)real;
  if (saturates) return real > 0 ? INT64_MAX : INT64_MIN;
  if (!isfinite(real)) return 0;
  uint64_t magnitude = (uint64_t)fmod(fabs(real), 2 * limit);
  return (int64_t)(real < 0 ? -magnitude : magnitude);
}

static pw_php_value leaf_to_int(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->types == PW_TYPE_INT) return value;
  if (value->flags & PW_PAGE_VARIES)
    return pw_php_result_of(php, &int_cast, &value, 1, PW_TYPE_INT, NULL);
  pw_php_value number = pw_php_to_number(php, value);
  if (number->kind == PW_PAGE_INTEGER) return number;
  return pw_php_int(php, truncate_float(number->real, value->types == PW_TYPE_STRING));
}

pw_php_value pw_php_to_int(pw_php *php, pw_php_value value) {
  return value->types == PW_TYPE_INT ? value : pw_php_map_choice(php, value, leaf_to_int, NULL);
}

static pw_php_value leaf_to_float(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->types == PW_TYPE_FLOAT) return value;
  if (value->flags & PW_PAGE_VARIES)
    return pw_php_result_of(php, &float_cast, &value, 1, PW_TYPE_FLOAT, NULL);
  return pw_php_float(php, pw_php_real(pw_php_to_number(php, value)));
}

pw_php_value pw_php_to_float(pw_php *php, pw_php_value value) {
  return pw_php_map_choice(php, value, leaf_to_float, NULL);
}

pw_php_value pw_php_to_array(pw_php *php, pw_php_value value) {
  value = pw_php_refine(php, value);
  if (value->kind == PW_PAGE_ARRAY) return value;
  if (pw_php_is(value, PW_TYPE_NOTHING)) return pw_php_empty_array;
  if (pw_php_is(value, PW_TYPE_SCALAR)) return pw_php_array_of(php, &value, 1);
  if (value->kind == PW_PAGE_OBJECT) return pw_php_object_to_array(php, value, true);
  if (value->kind == PW_PAGE_UNKNOWN) return pw_php_array_over(php, value);
  if (value->kind != PW_PAGE_CHOICE) return pw_php_empty_array;
  pw_php_value then = pw_php_to_array(php, value->choice.then);
  pw_php_value otherwise = pw_php_to_array(php, value->choice.otherwise);
  return pw_php_merge_arrays(php, value->choice.condition, then, otherwise, true);
}

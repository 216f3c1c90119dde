#include "report/text/json.h"

#include "base/os/files.h"
#include "report/text/unicode.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A number too large for Jansson is held as a string: a NUL, and then its digits. No text can be
 * mistaken for one, since decoded text has no NUL. */
static const char *wide_digits(const json_t *value) {
  size_t size = json_string_length(value);
  const char *string = json_string_value(value);
  return size > 1 && !string[0] && strspn(string + 1, "0123456789") == size - 1 ? string + 1 : NULL;
}

json_t *pw_json_bytes(const char *bytes, size_t size) {
  pw_text text = {0};
  pw_unicode_decode(&text, bytes, size);
  json_t *string = json_stringn_nocheck(pw_text_string(&text), text.size);
  pw_text_free(&text);
  return string;
}

json_t *pw_json_text(const char *string) {
  return string ? pw_json_bytes(string, strlen(string)) : json_null();
}

json_t *pw_json_unsigned(uint64_t number) {
  if (number <= INT64_MAX) return json_integer((json_int_t)number);
  char wide[24] = {0};
  int digits = snprintf(wide + 1, sizeof wide - 1, "%" PRIu64, number);
  return json_stringn_nocheck(wide, (size_t)digits + 1);
}

json_t *pw_json_real(double number) {
  if (isfinite(number)) return json_real(number);
  return json_string(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

const char *pw_json_string_at(const json_t *object, const char *key) {
  const char *string = json_string_value(json_object_get(object, key));
  return string ? string : "";
}

double pw_json_number(const json_t *value) {
  const char *digits = wide_digits(value);
  return digits ? strtod(digits, NULL) : json_number_value(value);
}

/* Several times faster than printf, which would dominate the writing of a large input. */
static void write_integer(int64_t number, pw_text *text) {
  char digits[24], *end = digits + sizeof digits, *first = end;
  uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0) *--first = '-';
  pw_text_append(text, first, (size_t)(end - first));
}

/* Writes enough digits to read back the same value, and a point so that it stays a float. */
static void write_real(double number, pw_text *text) {
  if (fabs(number) < 1e15 && number == trunc(number)) {
    if (signbit(number)) pw_text_add(text, "-");
    write_integer((int64_t)fabs(number), text);
    pw_text_add(text, ".0");
    return;
  }
  char digits[32];
  snprintf(digits, sizeof digits, "%.15g", number);
  if (strtod(digits, NULL) != number) snprintf(digits, sizeof digits, "%.17g", number);
  pw_text_add(text, digits);
  if (!strpbrk(digits, ".e")) pw_text_add(text, ".0");
}

void pw_json_write_number(const json_t *value, pw_text *text) {
  if (json_is_integer(value))
    write_integer(json_integer_value(value), text);
  else if (json_is_real(value))
    write_real(json_real_value(value), text);
  else if (wide_digits(value))
    pw_text_add(text, wide_digits(value));
  else if (json_is_string(value))
    pw_text_add(text, json_string_value(value));
}

/* Jansson's own writer takes longer to start than to write a short string. */
static void write_string(const char *at, size_t size, pw_text *text) {
  static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  const char *copied = at, *end = at + size;
  pw_text_append(text, "\"", 1);
  for (; at < end; at++) {
    if ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') continue;
    pw_text_append(text, copied, (size_t)(at - copied));
    copied = at + 1;
    const char *known = memchr(special, *at, sizeof special - 1);
    if (known)
      pw_text_append(text, (char[]){'\\', letters[known - special]}, 2);
    else
      pw_text_format(text, "\\u%04X", (unsigned)*at);
  }
  pw_text_append(text, copied, (size_t)(end - copied));
  pw_text_append(text, "\"", 1);
}

static void write_scalar(const json_t *value, pw_text *text) {
  if (json_is_number(value) || wide_digits(value))
    pw_json_write_number(value, text);
  else if (json_is_string(value))
    write_string(json_string_value(value), json_string_length(value), text);
  else if (value)
    pw_text_add(text, json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false");
}

/* Containers nested deeper than this, and lists of numbers, stay on one line. */
enum { INDENTED_LEVELS = 2 };

static void write_value(const json_t *value, int depth, pw_text *text);

static void start_member(size_t index, bool is_indented, int depth, pw_text *text) {
  if (index) pw_text_append(text, ",", 1);
  if (is_indented) pw_text_format(text, "\n%*s", 2 * depth, "");
}

static void write_array(const json_t *array, int depth, pw_text *text) {
  const json_t *first = json_array_get(array, 0);
  bool is_indented = depth < INDENTED_LEVELS && first && !json_is_number(first);
  pw_text_add(text, "[");
  for (size_t i = 0, count = json_array_size(array); i < count; i++) {
    start_member(i, is_indented, depth + 1, text);
    write_value(json_array_get(array, i), depth + 1, text);
  }
  start_member(0, is_indented, depth, text);
  pw_text_add(text, "]");
}

static void write_object(const json_t *object, int depth, pw_text *text) {
  bool is_indented = depth < INDENTED_LEVELS && json_object_size(object);
  size_t index = 0;
  const char *key;
  json_t *member;
  pw_text_add(text, "{");
  json_object_foreach((json_t *)object, key, member) {
    start_member(index++, is_indented, depth + 1, text);
    write_string(key, strlen(key), text);
    pw_text_add(text, is_indented ? ": " : ":");
    write_value(member, depth + 1, text);
  }
  start_member(0, is_indented, depth, text);
  pw_text_add(text, "}");
}

static void write_value(const json_t *value, int depth, pw_text *text) {
  if (json_is_object(value))
    write_object(value, depth, text);
  else if (json_is_array(value))
    write_array(value, depth, text);
  else
    write_scalar(value, text);
}

void pw_json_write(const json_t *document, pw_text *text) {
  write_value(document, 0, text);
  pw_text_add(text, "\n");
}

void pw_json_write_compact(const json_t *document, pw_text *text) {
  write_value(document, INDENTED_LEVELS, text);
}

/* The length of the string, number or single character that starts here. */
static size_t token_size(const char *at, const char *end) {
  const char *next = at + 1;
  if (*at == '"') {
    while (next < end && *next != '"') next += *next == '\\' ? 2 : 1;
    return (size_t)(PW_MIN(next + 1, end) - at);
  }
  return 1 + (*at == '-' || isdigit((unsigned char)*at) ? strspn(next, "0123456789.eE+-") : 0);
}

static bool is_too_wide(const char *token, size_t size) {
  static const char largest[] = "9223372036854775807";
  size_t digits = sizeof largest - 1;
  return size >= digits && strspn(token, "0123456789") == size &&
         (size > digits || memcmp(token, largest, digits) > 0);
}

/* Copies the text with its wide numbers in the form that Jansson can hold. */
static void quote_wide_numbers(const char *at, const char *end, pw_text *quoted) {
  const char *copied = at;
  for (size_t size; at < end; at += size) {
    size = token_size(at, end);
    if (!is_too_wide(at, size)) continue;
    pw_text_append(quoted, copied, (size_t)(at - copied));
    pw_text_format(quoted, "\"\\u0000%.*s\"", (int)size, at);
    copied = at + size;
  }
  pw_text_append(quoted, copied, (size_t)(end - copied));
}

static json_t *parse(const char *path, const pw_text *content, pw_error *error) {
  const char *start = pw_unicode_skip_mark(content->bytes);
  if (strncmp(start, "\xff\xfe", 2) == 0 || strncmp(start, "\xfe\xff", 2) == 0) {
    pw_error_set(error, "%s: this file is in UTF-16; save it as UTF-8", path);
    return NULL;
  }
  pw_text quoted = {0};
  quote_wide_numbers(start, content->bytes + content->size, &quoted);
  json_error_t fault;
  json_t *document = json_loadb(quoted.bytes, quoted.size, JSON_ALLOW_NUL, &fault);
  if (!document) pw_error_set(error, "%s:%d: not valid JSON: %s", path, fault.line, fault.text);
  pw_text_free(&quoted);
  return document;
}

json_t *pw_json_read(const char *path, pw_error *error) {
  const size_t largest_result = (size_t)512 << 20;
  pw_text content = {0};
  json_t *document =
      pw_files_read(path, largest_result, &content, error) ? parse(path, &content, error) : NULL;
  pw_text_free(&content);
  return document;
}

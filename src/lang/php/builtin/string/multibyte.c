/* The functions of mbstring and iconv that count characters, on known text in UTF-8. */
#include "base/utf8.h"
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/convert.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/filters.h"
#include "lang/php/builtin/taint/validators.h"

#include <ctype.h>
#include <string.h>

/* Whether the encoding at this position is UTF-8, as it is by default. */
static bool means_utf8(const pw_php_call *call, uint32_t index) {
  const char *name = pw_php_text_at(call, index).bytes;
  return name && (!*name || !strcasecmp(name, "UTF-8") || !strcasecmp(name, "UTF8"));
}

/* -1 unless the text is known and valid. */
static int64_t count_characters(pw_php_text text) {
  int64_t count = text.bytes ? 0 : -1;
  uint32_t code;
  for (size_t at = 0, size; at < text.size; at += size, count++)
    if (!(size = pw_utf8_decode(text.bytes + at, text.size - at, &code))) return -1;
  return count;
}

/* The byte that is so many characters past `at`, or the end. */
static size_t skip(pw_php_text text, size_t at, size_t characters) {
  for (; characters && at < text.size; characters--)
    while (++at < text.size && pw_utf8_is_continuation(text.bytes[at])) continue;
  return at;
}

static size_t start_of(pw_php_text text, size_t at) {
  while (at && at < text.size && pw_utf8_is_continuation(text.bytes[at])) at--;
  return at;
}

/* These take valid text of `count` characters, and give NULL where they cannot answer. */

static pw_php_value substring(pw_php_call *call, pw_php_text text, int64_t count) {
  int64_t offset = 0, length = INT64_MAX;
  if (!pw_php_integer_at(call, 1, &offset) || !pw_php_integer_at(call, 2, &length)) return NULL;
  pw_php_range range = pw_php_range_of(count, offset, length);
  size_t start = skip(text, 0, range.start);
  return pw_php_slice(call->php, call->arguments[0], start,
                      skip(text, start, range.end - range.start) - start);
}

/* It counts bytes, and moves each end back to the start of a character. */
static pw_php_value cut(pw_php_call *call, pw_php_text text) {
  int64_t offset = 0, length = INT64_MAX;
  if (!pw_php_integer_at(call, 1, &offset) || !pw_php_integer_at(call, 2, &length)) return NULL;
  pw_php_range range = pw_php_range_of(text.size, offset, length);
  size_t start = start_of(text, range.start);
  size_t size = length < 0 ? range.end - range.start : PW_MIN((size_t)length, text.size - start);
  return pw_php_slice(call->php, call->arguments[0], start, start_of(text, start + size) - start);
}

static pw_php_value split(pw_php_call *call, pw_php_text text, int64_t count) {
  int64_t length = 1;
  if (!pw_php_integer_at(call, 1, &length) || length < 1 || count > PW_PHP_LONGEST_ARRAY)
    return NULL;
  pw_php_value parts = pw_php_empty_array;
  for (size_t at = 0, end; at < text.size; at = end) {
    end = skip(text, at, (size_t)length);
    parts = pw_php_array_add(call->php, parts, pw_php_always, NULL,
                             pw_php_slice(call->php, call->arguments[0], at, end - at));
  }
  return parts;
}

static pw_php_value position(pw_php_call *call, const char *plain, pw_php_text text,
                             int64_t count) {
  int64_t offset = 0;
  if (!pw_php_integer_at(call, 2, &offset) || offset < 0 || offset > count) return NULL;
  pw_php_value arguments[] = {call->arguments[0], call->arguments[1],
                              pw_php_int(call->php, (int64_t)skip(text, 0, (size_t)offset))};
  pw_php_value found = pw_php_delegate(call->php, plain, arguments, PW_COUNT(arguments));
  if (found->kind != PW_PAGE_INTEGER) return found == pw_php_false ? found : NULL;
  int64_t before = count_characters((pw_php_text){text.bytes, (uint32_t)found->integer});
  return before < 0 ? NULL : pw_php_int(call->php, before);
}

/* On ASCII, each is its plain namesake, which takes `variant` arguments. The encoding follows
 * those.
 */
static pw_php_value multibyte(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0);
  const char *plain = strchr(call->builtin->name, '_') + 1;
  uint32_t taken = (uint32_t)call->builtin->variant;
  int64_t count = count_characters(text);
  pw_php_spend(call->php, text.size / 32);
  const char *encoding = pw_php_text_at(call, taken).bytes;
  if (count == text.size || (text.bytes && encoding && !strcmp(encoding, "8bit")))
    return pw_php_delegate(call->php, plain, call->arguments, PW_MIN(call->count, taken));
  pw_php_value result = NULL;
  if (count >= 0 && means_utf8(call, taken)) {
    if (!strcmp(plain, "strlen")) result = pw_php_int(call->php, count);
    if (!strcmp(plain, "substr")) result = substring(call, text, count);
    if (!strcmp(plain, "str_split")) result = split(call, text, count);
    if (pw_php_listed("strpos strrpos", plain)) result = position(call, plain, text, count);
    if (pw_php_listed("strstr substr_count", plain))
      result = pw_php_delegate(call->php, plain, call->arguments, PW_MIN(call->count, taken));
  }
  if (!result && pw_php_all_constant(call)) result = pw_php_recoded(call, call->arguments[0]);
  return result ? result
                : pw_php_opaque(call, call->builtin->types & (PW_TYPE_STRING | PW_TYPE_ARRAY)
                                          ? call->arguments[0]
                                          : NULL);
}

/* A word goes on past the signs that Unicode calls case-ignorable. */
static bool to_title(const pw_php_conversion *self, pw_php_text text, pw_text *out) {
  (void)self;
  pw_text_append(out, text.bytes, text.size);
  bool is_in_word = false;
  for (size_t i = 0; i < text.size; i++) {
    unsigned char byte = text.bytes[i];
    out->bytes[i] = is_in_word ? tolower(byte) : toupper(byte);
    if (!byte || !strchr("'.:^`", byte)) is_in_word = isalpha(byte);
  }
  return true;
}

/* Only on ASCII. */
static pw_php_value convert_case(pw_php_call *call) {
  enum { UPPER, LOWER, TITLE, FOLD };
  pw_php_text text = pw_php_text_at(call, 0);
  int64_t mode = UPPER;
  if (count_characters(text) != text.size || !means_utf8(call, 2) ||
      !pw_php_integer_at(call, 1, &mode) || mode < UPPER || mode > FOLD)
    return pw_php_opaque(call, call->arguments[0]);
  if (mode == TITLE) return pw_php_convert(call, &(pw_php_conversion){.convert = to_title});
  return pw_php_delegate(call->php, mode == UPPER ? "strtoupper" : "strtolower", call->arguments,
                         1);
}

static pw_php_value cut_bytes(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0);
  pw_php_spend(call->php, text.size / 32);
  pw_php_value result = count_characters(text) >= 0 && means_utf8(call, 3) ? cut(call, text) : NULL;
  return result ? result : pw_php_opaque(call, call->arguments[0]);
}

static pw_php_value check_encoding(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0);
  return text.bytes && means_utf8(call, 1) ? pw_php_bool(count_characters(text) >= 0) : NULL;
}

static pw_php_value detect_encoding(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0), list = pw_php_text_at(call, 1);
  int64_t count = count_characters(text);
  if (count < 0 || !list.bytes) return NULL;
  if (list.size && means_utf8(call, 1)) return pw_php_c_string(call->php, "UTF-8");
  if (list.size && strcmp(list.bytes, "ASCII,UTF-8") != 0) return NULL;
  return pw_php_c_string(call->php, count == text.size ? "ASCII" : "UTF-8");
}

static pw_php_value code_point(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0);
  uint32_t code;
  return text.size && means_utf8(call, 1) && pw_utf8_decode(text.bytes, text.size, &code)
             ? pw_php_int(call->php, code)
             : NULL;
}

static pw_php_value character(pw_php_call *call) {
  int64_t code = 0;
  char bytes[PW_UTF8_LONGEST];
  if (!pw_php_integer_at(call, 0, &code) || !means_utf8(call, 1)) return NULL;
  if (!pw_utf8_is_scalar((uint64_t)code)) return pw_php_false;
  return pw_php_string(call->php, bytes, pw_utf8_encode((uint32_t)code, bytes));
}

const pw_php_builtin pw_php_multibyte_builtins[] = {
    {"mb_strlen iconv_strlen", multibyte, PW_TYPE_INT, 1, .split = 1, .variant = 1,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_length, .traits = PW_TRAIT_LENGTH)},
    {"mb_substr iconv_substr", multibyte, PW_TYPE_STRING, 2, .split = 7, .variant = 3,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_substring,
                      .traits = PW_TRAIT_TAKES_START, .is_one_byte = pw_php_is_one_byte_substring)},
    {"mb_strpos iconv_strpos", multibyte, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 3, .variant = 3,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_position)},
    {"mb_stripos mb_strrpos mb_strripos", multibyte, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 3,
     .variant = 3},
    {"mb_strstr mb_stristr", multibyte, PW_TYPE_STRING | PW_TYPE_FALSE, 2, .split = 3,
     .variant = 3},
    {"mb_substr_count", multibyte, PW_TYPE_INT, 2, .split = 3, .variant = 2},
    {"mb_str_split", multibyte, PW_TYPE_ARRAY, 1, .split = 1, .variant = 2},
    {"mb_convert_case", convert_case, PW_TYPE_STRING, 2, .split = 1, PW_PHP_CARRIES(0)},
    {"mb_strcut", cut_bytes, PW_TYPE_STRING, 2, .split = 1, PW_PHP_CARRIES(0)},
    {"mb_check_encoding", check_encoding, PW_TYPE_BOOL, 1, .split = 1},
    {"mb_detect_encoding", detect_encoding, PW_TYPE_DATA, 1, .split = 1, PW_PHP_CARRIES_NOTHING},
    {"mb_ord", code_point, PW_TYPE_INT, 1, .split = 1},
    {"mb_chr", character, PW_TYPE_STRING | PW_TYPE_FALSE, 1, .split = 1},
    {0}};

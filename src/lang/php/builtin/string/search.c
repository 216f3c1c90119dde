/* Measuring, searching and comparing strings. */
#include "base/tunables.h"
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/filters.h"
#include "lang/php/builtin/taint/validators.h"

#include <ctype.h>
#include <string.h>

enum { FOLDS = 1, BACKWARDS = 2, BOUNDED = 4 };

static pw_php_text folded_if(pw_php *php, pw_php_text text, bool folds) {
  if (!folds || !text.bytes) return text;
  char *copy = pw_php_allocate(php, text.size + 1);
  for (size_t i = 0; i < text.size; i++) copy[i] = tolower((unsigned char)text.bytes[i]);
  return (pw_php_text){copy, text.size};
}

static pw_php_text operand(const pw_php_call *call, pw_php_value value) {
  return folded_if(call->php, pw_php_bytes(call->php, value), call->builtin->variant & FOLDS);
}

/* For a call that is not decided as it stands. Its literals are only looked at, so are not lost. */
static pw_php_value undecided(pw_php_call *call) {
  pw_php_value result = pw_php_each_variant(call, 0);
  return result ? result : pw_php_opaque(call, NULL);
}

static pw_php_value string_length(pw_php_call *call) {
  pw_php_value string = pw_php_string_at(call, 0);
  if (pw_php_is_constant(string)) return pw_php_int(call->php, string->size);
  pw_php_value length = undecided(call);
  if (length->kind != PW_PAGE_UNKNOWN || !PW_TUNED(builtin_splits_empty_length)) return length;
  /* Code tests a length mostly to learn whether the string is empty. */
  pw_php_condition is_empty =
      pw_php_compare(call->php, PW_PHP_IDENTICAL, string, pw_php_empty_string);
  return pw_php_choice(call->php, is_empty, pw_php_int(call->php, 0), length);
}

static bool surely_contains(const pw_php_call *call, pw_php_value string, pw_php_text needle) {
  if (string->kind != PW_PAGE_CONCAT || !needle.bytes) return false;
  pw_php_pieces pieces = pw_php_pieces_of(call->php, string);
  for (size_t i = 0; i < pieces.count; i++) {
    pw_php_text text = operand(call, pieces.items[i]);
    if (text.bytes && memmem(text.bytes, text.size, needle.bytes, needle.size)) return true;
  }
  return false;
}

static const char *find_last(pw_php_text text, pw_php_text needle, int64_t offset) {
  int64_t last = (int64_t)text.size - needle.size;
  if (offset < 0) last = PW_MIN(last, text.size + offset);
  for (int64_t at = last; at >= PW_MAX(offset, 0); at--)
    if (!memcmp(text.bytes + at, needle.bytes, needle.size)) return text.bytes + at;
  return NULL;
}

static pw_php_value position(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value string = pw_php_string_at(call, 0), head = pw_php_edge_of(php, string, false);
  pw_php_text text = operand(call, head), needle = operand(call, call->arguments[1]);
  int64_t offset = 0;
  bool is_backwards = call->builtin->variant & BACKWARDS;
  if (!needle.bytes || !pw_php_integer_at(call, 2, &offset)) return pw_php_opaque(call, NULL);
  if (offset >= -(int64_t)text.size && offset <= text.size &&
      (head == string || (offset >= 0 && !is_backwards))) {
    size_t start = offset < 0 ? text.size + offset : offset;
    const char *found =
        is_backwards ? find_last(text, needle, offset)
                     : memmem(text.bytes + start, text.size - start, needle.bytes, needle.size);
    if (found) return pw_php_int(php, found - text.bytes);
    if (head == string) return pw_php_false;
  }
  pw_php_check_call(call);
  pw_php_value result = undecided(call);
  if (result->kind != PW_PAGE_UNKNOWN || offset || !surely_contains(call, string, needle))
    return result;
  return pw_php_result_of(php, call->builtin, call->arguments, call->count, PW_TYPE_INT, NULL);
}

static pw_php_value str_contains(pw_php_call *call) {
  pw_php_value string = pw_php_string_at(call, 0);
  pw_php_text text = pw_php_bytes(call->php, string), needle = pw_php_text_at(call, 1);
  if (text.bytes && needle.bytes)
    return pw_php_bool(memmem(text.bytes, text.size, needle.bytes, needle.size));
  return surely_contains(call, string, needle) ? pw_php_true : undecided(call);
}

static pw_php_value has_edge(pw_php_call *call) {
  bool at_end = call->builtin->variant & BACKWARDS;
  pw_php_value string = pw_php_string_at(call, 0), edge = pw_php_edge_of(call->php, string, at_end);
  pw_php_text text = pw_php_bytes(call->php, edge), needle = pw_php_text_at(call, 1);
  if (!needle.bytes) return pw_php_opaque(call, NULL);
  size_t size = PW_MIN(text.size, needle.size);
  if (memcmp(text.bytes + (at_end ? text.size - size : 0),
             needle.bytes + (at_end ? needle.size - size : 0), size))
    return pw_php_false;
  return size == needle.size || edge == string ? pw_php_bool(size == needle.size) : undecided(call);
}

static pw_php_value from_needle(pw_php_call *call) {
  pw_php_value string = pw_php_string_at(call, 0);
  pw_php_text text = operand(call, string), needle = operand(call, call->arguments[1]);
  bool wants_start = false;
  if (!text.bytes || !needle.bytes || !pw_php_flag_at(call, 2, &wants_start))
    return pw_php_evaluate_copy(call);
  const char *found = call->builtin->variant & BACKWARDS
                          ? memrchr(text.bytes, *needle.bytes, text.size)
                          : memmem(text.bytes, text.size, needle.bytes, needle.size);
  if (!found) return pw_php_false;
  size_t at = found - text.bytes;
  return pw_php_slice(call->php, string, wants_start ? 0 : at, wants_start ? at : text.size - at);
}

static pw_php_value substr_count(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0), needle = pw_php_text_at(call, 1);
  if (!text.bytes || !needle.bytes) return undecided(call);
  if (!needle.size || call->count > 2) return pw_php_evaluate(call);
  int64_t count = 0;
  const char *end = text.bytes + text.size;
  for (const char *at = text.bytes; (at = memmem(at, end - at, needle.bytes, needle.size));
       at += needle.size)
    count++;
  return pw_php_int(call->php, count);
}

static pw_php_value span(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 0), set = pw_php_text_at(call, 1);
  int64_t offset = 0, length = INT64_MAX;
  if (!text.bytes || !set.bytes || !pw_php_integer_at(call, 2, &offset) ||
      !pw_php_integer_at(call, 3, &length))
    return undecided(call);
  bool is_inside = call->builtin->variant;
  pw_php_range range = pw_php_range_of(text.size, offset, length);
  size_t at = range.start;
  while (at < range.end && !memchr(set.bytes, text.bytes[at], set.size) != is_inside) at++;
  return pw_php_int(call->php, at - range.start);
}

static pw_php_value compare(pw_php_call *call) {
  pw_php *php = call->php;
  int variant = call->builtin->variant;
  pw_php_text one = operand(call, call->arguments[0]), other = operand(call, call->arguments[1]);
  int64_t length = INT64_MAX;
  if (!one.bytes || !other.bytes || (variant & BOUNDED && !pw_php_integer_at(call, 2, &length)) ||
      length < 0) {
    pw_php_check_call(call);
    if (variant) return undecided(call);
    pw_php_condition is_same =
        pw_php_compare(php, PW_PHP_IDENTICAL, pw_php_string_at(call, 0), pw_php_string_at(call, 1));
    return pw_php_choice(php, is_same, pw_php_int(php, 0), undecided(call));
  }
  int64_t left = PW_MIN(one.size, length), right = PW_MIN(other.size, length);
  for (int64_t i = 0; i < PW_MIN(left, right); i++)
    if (one.bytes[i] != other.bytes[i])
      return pw_php_int(php, (unsigned char)one.bytes[i] - (unsigned char)other.bytes[i]);
  return pw_php_int(php, (left > right) - (left < right));
}

static pw_php_value hash_equals(pw_php_call *call) {
  return pw_php_binary(call->php, PW_PHP_IDENTICAL, call->arguments[0], call->arguments[1]);
}

static pw_php_value ord(pw_php_call *call) {
  pw_php_value string = pw_php_string_at(call, 0), head = pw_php_edge_of(call->php, string, false);
  if (!head->size && head != string) return undecided(call);
  return pw_php_int(call->php, (unsigned char)*pw_php_bytes(call->php, head).bytes);
}

const pw_php_builtin pw_php_search_builtins[] = {
    {"strlen", string_length, PW_TYPE_INT, 1, .split = 1,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_length, .traits = PW_TRAIT_LENGTH)},
    {"strpos", position, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 7,
     .parameters = "haystack,needle,offset", PW_PHP_SEMANTICS(.if_tested = pw_php_test_position)},
    {"stripos", position, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 7, .variant = FOLDS,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_folded_position)},
    {"strrpos", position, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 7, .variant = BACKWARDS},
    {"strripos", position, PW_TYPE_INT | PW_TYPE_FALSE, 2, .split = 7,
     .variant = FOLDS | BACKWARDS},
    {"str_contains", str_contains, PW_TYPE_BOOL, 2, .split = 3, .parameters = "haystack,needle",
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_contains)},
    {"str_starts_with", has_edge, PW_TYPE_BOOL, 2, .split = 3, .parameters = "haystack,needle",
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_starts_with)},
    {"str_ends_with", has_edge, PW_TYPE_BOOL, 2, .split = 3, .variant = BACKWARDS,
     .parameters = "haystack,needle"},
    {"strstr strchr", from_needle, PW_TYPE_STRING | PW_TYPE_FALSE, 2, .split = 7,
     .parameters = "haystack,needle,before_needle",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_lose_start,
                      .if_tested = pw_php_test_contains)},
    {"stristr", from_needle, PW_TYPE_STRING | PW_TYPE_FALSE, 2, .split = 7, .variant = FOLDS,
     PW_PHP_CARRIES(0)},
    {"strrchr", from_needle, PW_TYPE_STRING | PW_TYPE_FALSE, 2, .split = 3, .variant = BACKWARDS,
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_lose_start)},
    {"substr_count", substr_count, PW_TYPE_INT, 2, .split = 3,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_occurrences)},
    {"strspn", span, PW_TYPE_INT, 2, .split = 15, .variant = true,
     PW_PHP_SEMANTICS(.if_equal = pw_php_span_equals)},
    {"strcspn", span, PW_TYPE_INT, 2, .split = 15},
    {"strcmp strcoll", compare, PW_TYPE_INT, 2, .split = 3,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_same)},
    {"strcasecmp", compare, PW_TYPE_INT, 2, .split = 3, .variant = FOLDS,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_same)},
    {"strncmp", compare, PW_TYPE_INT, 3, .split = 7, .variant = BOUNDED,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_same_start)},
    {"strncasecmp", compare, PW_TYPE_INT, 3, .split = 7, .variant = BOUNDED | FOLDS,
     PW_PHP_SEMANTICS(.if_tested = pw_php_test_same_start)},
    {"hash_equals", hash_equals, PW_TYPE_BOOL, .required = 2},
    {"ord", ord, PW_TYPE_INT, 1, .split = 1, PW_PHP_SEMANTICS(.traits = PW_TRAIT_BYTE_CODE)},
    {0}};

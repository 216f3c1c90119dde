#include "lang/php/builtin/taint/validators.h"

#include "lang/php/builtin/taint/regex.h"

#include <string.h>

static const pw_taint_constraint nothing;

static bool is_found(pw_page_tested_result result) {
  return result == PW_RESULT_TRUTHY || result == PW_RESULT_NOT_FALSE;
}

static bool is_zero(pw_page_tested_result result) {
  return result == PW_RESULT_ZERO || result == PW_RESULT_FALSY;
}

static pw_taint_constraint only_if_found(const pw_page_node *call, pw_page_tested_result result,
                                         const char *allowed) {
  return is_found(result) ? pw_taint_only(pw_page_argument(call, 0), pw_charset_of(allowed))
                          : nothing;
}

pw_taint_constraint pw_php_test_harmless(const pw_page_node *call, pw_page_tested_result result) {
  return only_if_found(call, result, "");
}

pw_taint_constraint pw_php_test_hexadecimal(const pw_page_node *call,
                                            pw_page_tested_result result) {
  return only_if_found(call, result, "a..fA..F0..9");
}

pw_taint_constraint pw_php_test_alphanumeric(const pw_page_node *call,
                                             pw_page_tested_result result) {
  return only_if_found(call, result, "a..zA..Z0..9");
}

pw_taint_constraint pw_php_test_visible(const pw_page_node *call, pw_page_tested_result result) {
  return only_if_found(call, result, "!..~");
}

pw_taint_constraint pw_php_test_length(const pw_page_node *call, pw_page_tested_result result) {
  return is_zero(result) ? pw_taint_none(pw_page_argument(call, 0)) : nothing;
}

pw_taint_constraint pw_php_test_membership(const pw_page_node *call, pw_page_tested_result result) {
  bool is_listed = is_found(result) && pw_taint_is_absent_from(pw_page_argument(call, 1));
  return is_listed ? pw_taint_none(pw_page_argument(call, 0)) : nothing;
}

#define TEXT(string)                                                                               \
  { PW_PAGE_TEXT, .types = PW_TYPE_STRING, .size = sizeof(string) - 1, .text.bytes = (string) }

pw_taint_constraint pw_php_test_pattern(const pw_page_node *call, pw_page_tested_result result) {
  /* A pattern that fixes the start mostly asks for one of these. */
  static const pw_page_node url = TEXT("https://x.invalid/"), path = TEXT("/");
  pw_page_constant text;
  if (!pw_page_constant_argument(call, 0, &text)) return nothing;
  pw_php_regex_summary pattern = pw_php_regex_summarize(text.bytes, 0);
  const pw_page_node *subject = pw_page_argument(call, 1);
  if (is_zero(result)) return pw_taint_only(subject, ~pattern.singles);
  if (result != PW_RESULT_TRUTHY) return nothing;
  return (pw_taint_constraint){subject, pattern.is_whole ? pattern.alphabet : PW_CHARSET_ALL,
                               pattern.fixes_start, strstr(text.bytes, "http") ? &url : &path};
}

pw_taint_constraint pw_php_test_same(const pw_page_node *call, pw_page_tested_result result) {
  const pw_page_node *one = pw_page_argument(call, 0), *other = pw_page_argument(call, 1);
  if (!is_zero(result) || pw_taint_is_absent_from(one) == pw_taint_is_absent_from(other))
    return nothing;
  return pw_taint_none(pw_taint_is_absent_from(one) ? other : one);
}

static pw_taint_constraint needle_is_first(const pw_page_node *call) {
  return pw_taint_starts_with(pw_page_argument(call, 0), pw_page_argument(call, 1));
}

/* As in strpos('abc', $value). */
static pw_taint_constraint needle_is_found(const pw_page_node *call) {
  pw_page_constant haystack;
  if (!pw_page_constant_argument(call, 0, &haystack)) return nothing;
  return pw_taint_only(pw_page_argument(call, 1), pw_charset_of(haystack.bytes));
}

static pw_taint_constraint needle_is_missing(const pw_page_node *call, bool is_any_character) {
  pw_page_constant needle;
  if (!pw_page_constant_argument(call, 1, &needle) || (needle.size != 1 && !is_any_character))
    return nothing;
  return pw_taint_only(pw_page_argument(call, 0), ~pw_charset_of(needle.bytes));
}

pw_taint_constraint pw_php_test_same_start(const pw_page_node *call, pw_page_tested_result result) {
  return is_zero(result) ? needle_is_first(call) : nothing;
}

pw_taint_constraint pw_php_test_starts_with(const pw_page_node *call,
                                            pw_page_tested_result result) {
  return result == PW_RESULT_TRUTHY ? needle_is_first(call) : nothing;
}

pw_taint_constraint pw_php_test_folded_position(const pw_page_node *call,
                                                pw_page_tested_result result) {
  if (result == PW_RESULT_ZERO) return needle_is_first(call);
  return result == PW_RESULT_FALSE ? needle_is_missing(call, false) : nothing;
}

pw_taint_constraint pw_php_test_position(const pw_page_node *call, pw_page_tested_result result) {
  return is_found(result) ? needle_is_found(call) : pw_php_test_folded_position(call, result);
}

pw_taint_constraint pw_php_test_contains(const pw_page_node *call, pw_page_tested_result result) {
  return is_found(result) ? needle_is_found(call) : needle_is_missing(call, false);
}

pw_taint_constraint pw_php_test_contains_any(const pw_page_node *call,
                                             pw_page_tested_result result) {
  return is_found(result) ? nothing : needle_is_missing(call, true);
}

pw_taint_constraint pw_php_test_occurrences(const pw_page_node *call,
                                            pw_page_tested_result result) {
  pw_page_constant search;
  if (is_found(result)) return nothing;
  if (!is_zero(result) || call->unknown.count != 3 || !pw_page_constant_argument(call, 0, &search))
    return needle_is_missing(call, false);
  pw_charset sought = search.size == 1 ? pw_charset_single(search.bytes[0])
                                       : pw_php_regex_summarize(search.bytes, 0).singles;
  return pw_taint_only(pw_page_argument(call, 2), ~sought);
}

pw_taint_constraint pw_php_span_equals(const pw_page_node *call, const pw_page_node *other) {
  const pw_page_node *subject = pw_page_argument(call, 0);
  pw_page_constant list;
  if (!pw_page_has_trait(other, PW_TRAIT_LENGTH) || subject != pw_page_argument(other, 0) ||
      !pw_page_constant_argument(call, 1, &list))
    return nothing;
  return pw_taint_only(subject, pw_charset_of(list.bytes));
}

pw_taint_constraint pw_php_trimmed_equals(const pw_page_node *call, const pw_page_node *other) {
  pw_page_constant list;
  if (!pw_taint_is_absent_from(other) || other->types & PW_TYPE_TRUE ||
      !pw_page_constant_argument(call, 1, &list))
    return nothing;
  return pw_taint_only(pw_page_argument(call, 0), pw_charset_of(list.bytes));
}

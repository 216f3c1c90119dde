#include "lang/php/builtin/taint/filters.h"

#include "lang/php/builtin/support/flags.h"
#include "lang/php/builtin/taint/escapes.h"
#include "lang/php/builtin/taint/members.h"
#include "lang/php/builtin/taint/regex.h"

#include <string.h>

/* What a filter of filter_var lets through. */
static pw_charset kept_by(int64_t filter) {
  switch (filter) {
  case PW_PHP_FILTER_VALIDATE_INT:
  case PW_PHP_FILTER_VALIDATE_BOOL:
  case PW_PHP_FILTER_VALIDATE_FLOAT:
  case PW_PHP_FILTER_VALIDATE_IP:
  case PW_PHP_FILTER_VALIDATE_MAC:
  case PW_PHP_FILTER_SANITIZE_NUMBER_INT:
  case PW_PHP_FILTER_SANITIZE_NUMBER_FLOAT: return 0;
  case PW_PHP_FILTER_VALIDATE_URL:
  case PW_PHP_FILTER_SANITIZE_URL:
  case PW_PHP_FILTER_VALIDATE_EMAIL: return pw_charset_of("!..~"); /* a local part may be quoted */
  case PW_PHP_FILTER_SANITIZE_EMAIL: return pw_charset_of("a..zA..Z0..9!#$%&'*+=?^_`{|}~@[].-");
  default: return PW_CHARSET_ALL;
  }
}

static const pw_page_node *entry_of(const pw_page_node *array, const char *name) {
  const pw_page_node *key, *value;
  pw_page_constant text;
  for (uint32_t i = 0;
       array && array->kind == PW_PAGE_ARRAY && (value = pw_php_member_at(array, i, &key)); i++)
    if (pw_page_constant_of(key, &text) && strcmp(text.bytes, name) == 0) return value;
  return NULL;
}

static void filter_by_pattern(const pw_page_node *call, pw_taint *taint) {
  const pw_page_node *settings = entry_of(pw_page_argument(call, 2), "options");
  pw_page_constant text;
  if (!pw_page_constant_of(entry_of(settings, "regexp"), &text)) return;
  pw_php_regex_summary pattern = pw_php_regex_summarize(text.bytes, 0);
  if (pattern.is_whole) pw_taint_keep_only(taint, pattern.alphabet);
  taint->has_fixed_start |= pattern.fixes_start;
}

void pw_php_taint_filter(const pw_page_node *call, unsigned position, pw_taint *taint) {
  int64_t filter = pw_page_integer_argument(call, 1, 0);
  pw_taint_keep_only(taint, kept_by(filter));
  switch (filter) {
  case PW_PHP_FILTER_VALIDATE_REGEXP: filter_by_pattern(call, taint); break;
  case PW_PHP_FILTER_SANITIZE_SPECIAL_CHARS:
  case PW_PHP_FILTER_SANITIZE_FULL_SPECIAL_CHARS:
    pw_taint_to_entities(taint, pw_charset_of("<>&'\""));
    break;
  case PW_PHP_FILTER_SANITIZE_STRING:
    pw_taint_keep_only(taint, ~pw_charset_single('<'));
    pw_taint_to_entities(taint, pw_charset_of("'\""));
    break;
  case PW_PHP_FILTER_SANITIZE_ENCODED: pw_php_taint_encode_url(call, position, taint); break;
  case PW_PHP_FILTER_SANITIZE_ADD_SLASHES: pw_php_taint_add_slashes(call, position, taint); break;
  default: break;
  }
}

pw_taint_constraint pw_php_test_filter(const pw_page_node *call, pw_page_tested_result result) {
  if (result == PW_RESULT_FALSE || result == PW_RESULT_FALSY) return (pw_taint_constraint){0};
  return pw_taint_only(pw_page_argument(call, 0), kept_by(pw_page_integer_argument(call, 1, 0)));
}

void pw_php_taint_strip_tags(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  const pw_page_node *allowed = pw_page_argument(call, 1);
  pw_page_constant tags;
  if (!allowed || allowed->kind == PW_PAGE_NULL ||
      (pw_page_constant_of(allowed, &tags) && !tags.size))
    pw_taint_keep_only(taint, ~pw_charset_single('<'));
}

void pw_php_taint_base_name(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  pw_taint_keep_only(taint, ~pw_charset_single('/'));
  taint->has_fixed_start = false;
}

void pw_php_taint_substring(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  int64_t offset = pw_page_integer_argument(call, 1, -1),
          length = pw_page_integer_argument(call, 2, -1);
  if (offset >= 0 && length >= 0 && length <= PW_TAINT_HARMLESS_SIZE) *taint = (pw_taint){0};
  if (offset != 0) taint->has_fixed_start = false;
}

void pw_php_taint_lose_start(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  taint->has_fixed_start = false;
}

void pw_php_taint_capture(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  pw_page_constant pattern;
  unsigned group = (unsigned)pw_page_integer_argument(call, 2, 0);
  if (pw_page_constant_argument(call, 0, &pattern))
    pw_taint_keep_only(taint, pw_php_regex_summarize(pattern.bytes, group).alphabet);
}

/* With a limit or flags, separators may be left in the fields. */
void pw_php_taint_split_by_pattern(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  pw_page_constant pattern;
  if (call->unknown.count == 2 && pw_page_constant_argument(call, 0, &pattern))
    pw_taint_keep_only(taint, ~pw_php_regex_summarize(pattern.bytes, 0).singles);
}

/* It is not known which field is printed, so the first few all get the text. */
bool pw_php_invert_split(const pw_page_node *call, const pw_page_wanted *wanted, pw_text *subject) {
  pw_page_constant separator;
  if (!pw_page_constant_argument(call, 0, &separator)) return false;
  for (int i = 0; i < 3; i++)
    pw_text_format(subject, "%s%s", i ? separator.bytes : "", wanted->text->bytes);
  return true;
}

bool pw_php_is_one_byte_substring(const pw_page_node *call) {
  return pw_page_integer_argument(call, 2, 0) == 1;
}

bool pw_php_is_one_byte_chunk(const pw_page_node *call) {
  return pw_page_integer_argument(call, 1, 1) == 1;
}

#include "lang/php/builtin/taint/escapes.h"

#include "lang/php/builtin/support/flags.h"

#include <ctype.h>

static pw_charset quotes_of(int64_t flags) {
  return (flags & PW_PHP_ENT_SINGLE ? pw_charset_single('\'') : 0) |
         (flags & PW_PHP_ENT_DOUBLE ? pw_charset_single('"') : 0);
}

void pw_php_taint_escape_html(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  int64_t flags = pw_page_integer_argument(call, 1, PW_PHP_ENT_QUOTES);
  pw_taint_to_entities(taint, pw_charset_of("<>&") | quotes_of(flags));
}

void pw_php_taint_encode_url(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  *taint = (pw_taint){.raw = taint->raw ? pw_charset_of("a..zA..Z0..9%+_.-") : 0};
}

void pw_php_taint_encode_json(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  int64_t flags = pw_page_integer_argument(call, 1, 0);
  pw_charset hidden = pw_charset_of("\n\r\t") |
                      (flags & PW_PHP_JSON_HEX_TAG ? pw_charset_of("<>") : 0) |
                      (flags & PW_PHP_JSON_HEX_AMP ? pw_charset_single('&') : 0) |
                      (flags & PW_PHP_JSON_HEX_APOS ? pw_charset_single('\'') : 0);
  taint->raw |= taint->slashed;
  taint->slashed = 0;
  if (!taint->raw) return;
  pw_taint_keep_only(taint, ~hidden);
  pw_taint_add_slashes(taint, pw_charset_of(flags & PW_PHP_JSON_UNESCAPED_SLASHES ? "\\" : "\\/"));
  taint->raw |= pw_charset_single('"');
  taint->is_json = taint->has_fixed_start = true;
}

void pw_php_taint_encode_binary(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  *taint = (pw_taint){0};
}

void pw_php_taint_add_slashes(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  pw_taint_add_slashes(taint, pw_charset_of("'\"\\"));
}

void pw_php_taint_add_listed_slashes(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  pw_page_constant list;
  if (pw_page_constant_argument(call, 1, &list))
    pw_taint_add_slashes(taint, pw_charset_of(list.bytes));
}

void pw_php_taint_quote_pattern(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  pw_page_constant delimiter;
  pw_page_constant_argument(call, 1, &delimiter);
  pw_taint_add_slashes(taint, pw_charset_of("\\+*?[^]$(){}=!<>|:-#.") |
                                  pw_charset_single(delimiter.bytes[0]));
}

void pw_php_taint_decode_html(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)position;
  int64_t flags = pw_page_integer_argument(call, 1, PW_PHP_ENT_QUOTES);
  pw_charset still_encoded = quotes_of(~flags) & ~taint->raw;
  pw_taint_decode(taint, '&');
  taint->raw |= taint->entities | (taint->entities ? pw_charset_single('&') : 0);
  taint->raw &= ~still_encoded;
}

void pw_php_taint_decode_url(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  pw_taint_decode(taint, '%');
}

void pw_php_taint_decode_binary(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  pw_taint_decode(taint, '1');
}

void pw_php_taint_strip_slashes(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  taint->raw |= taint->slashed;
  taint->is_json = false;
}

void pw_php_taint_decode_slashes(const pw_page_node *call, unsigned position, pw_taint *taint) {
  pw_taint_decode(taint, '\\');
  pw_php_taint_strip_slashes(call, position, taint);
}

/* Appends the text, with all but letters and digits in hexadecimal between `before` and `after`. */
static void add_escaped(pw_text *out, const pw_text *text, const char *before, const char *after) {
  for (const char *at = pw_text_string(text); *at; at++)
    if (isalnum((unsigned char)*at))
      pw_text_append(out, at, 1);
    else
      pw_text_format(out, "%s%02x%s", before, (unsigned char)*at, after);
}

bool pw_php_invert_base64(const pw_page_node *call, const pw_page_wanted *wanted,
                          pw_text *subject) {
  (void)call;
  pw_text_add_base64(subject, wanted->text->bytes, wanted->text->size);
  return true;
}

bool pw_php_invert_hexadecimal(const pw_page_node *call, const pw_page_wanted *wanted,
                               pw_text *subject) {
  (void)call;
  for (size_t i = 0; i < wanted->text->size; i++)
    pw_text_format(subject, "%02x", (unsigned char)wanted->text->bytes[i]);
  return true;
}

bool pw_php_invert_url(const pw_page_node *call, const pw_page_wanted *wanted, pw_text *subject) {
  (void)call;
  add_escaped(subject, wanted->text, "%", "");
  return true;
}

bool pw_php_invert_html(const pw_page_node *call, const pw_page_wanted *wanted, pw_text *subject) {
  (void)call;
  add_escaped(subject, wanted->text, "&#x", ";");
  return true;
}

bool pw_php_invert_json(const pw_page_node *call, const pw_page_wanted *wanted, pw_text *subject) {
  (void)call;
  for (size_t i = 0; i < wanted->key_count; i++) {
    pw_page_constant key;
    pw_page_constant_of(wanted->keys[i], &key);
    pw_text_format(subject, "{\"%s\":", key.bytes);
  }
  pw_text_add(subject, "\"");
  add_escaped(subject, wanted->text, "\\u00", "");
  pw_text_add(subject, "\"");
  for (size_t i = 0; i < wanted->key_count; i++) pw_text_add(subject, "}");
  return true;
}

#include "lang/php/builtin/taint/replacements.h"

#include "base/memory.h"
#include "lang/php/builtin/taint/members.h"
#include "lang/php/builtin/taint/regex.h"

#include <string.h>

enum { SEARCH, REPLACEMENT, SUBJECT, LIMIT };

/* A replacement's own tags are the author's; any other of its characters is now the attacker's. */
static pw_charset characters_given_by(const pw_page_constant *replacement) {
  bool is_markup = strchr(replacement->bytes, '<') && strchr(replacement->bytes, '>');
  return is_markup ? 0 : pw_charset_of(replacement->bytes);
}

/* The replacement may escape the characters with a backslash or as a character reference. One that
 * refers to the match, as "$0" does, otherwise leaves them in. */
static void replace_characters(pw_taint *taint, pw_charset replaced,
                               const pw_page_node *replacement) {
  pw_page_constant text;
  pw_page_constant_of(replacement, &text);
  bool has_reference = false;
  for (const char *at = text.bytes; *at; at++)
    has_reference |=
        (*at == '$' || *at == '\\') && ((at[1] >= '0' && at[1] <= '9') || at[1] == '{');
  if (text.bytes[0] == '\\' && text.size > 1 &&
      (has_reference || replaced & pw_charset_single(text.bytes[text.size - 1])))
    pw_taint_add_slashes(taint, replaced);
  else if (text.bytes[0] == '&' && text.size > 2 && !has_reference)
    pw_taint_to_entities(taint, replaced);
  else if (!has_reference && text.size == 1 && taint->raw & replaced)
    pw_taint_keep_only(taint, ~replaced), taint->raw |= characters_given_by(&text);
  else if (!has_reference)
    pw_taint_keep_only(taint, ~replaced | characters_given_by(&text));
}

static void replace_one(pw_taint *taint, const pw_page_node *search,
                        const pw_page_node *replacement, bool is_pattern) {
  pw_page_constant text, added;
  if (!pw_page_constant_of(search, &text)) return;
  if (is_pattern)
    replace_characters(taint, pw_php_regex_summarize(text.bytes, 0).singles, replacement);
  else if (text.size == 1)
    replace_characters(taint, pw_charset_single(text.bytes[0]), replacement);
  else if (text.bytes[0] == '&' && pw_page_constant_of(replacement, &added) && added.size == 1)
    taint->raw |= taint->entities & pw_charset_single(added.bytes[0]);
  else if (strcmp(text.bytes, "</") == 0)
    pw_taint_add_slashes(taint, pw_charset_single('/'));
  else if (strcmp(text.bytes, "--") == 0)
    replace_characters(taint, pw_charset_single('-'), replacement);
}

static void replace_each(const pw_page_node *call, bool is_pattern, pw_taint *taint) {
  const pw_page_node *search = pw_page_argument(call, SEARCH),
                     *with = pw_page_argument(call, REPLACEMENT), *key, *one;
  if (search->kind != PW_PAGE_ARRAY) replace_one(taint, search, with, is_pattern);
  for (uint32_t i = 0; search->kind == PW_PAGE_ARRAY && (one = pw_php_member_at(search, i, &key));
       i++)
    replace_one(taint, one, with->kind == PW_PAGE_ARRAY ? pw_php_member_at(with, i, &key) : with,
                is_pattern);
}

void pw_php_taint_replace_text(const pw_page_node *call, unsigned position, pw_taint *taint) {
  if (position == SUBJECT) replace_each(call, false, taint);
}

void pw_php_taint_replace_pattern(const pw_page_node *call, unsigned position, pw_taint *taint) {
  if (position == SUBJECT && pw_page_integer_argument(call, LIMIT, -1) < 0)
    replace_each(call, true, taint);
}

/* What a callback makes of each match is put among the rest of the subject. */
void pw_php_taint_replace_by_callback(const pw_page_node *call, unsigned position,
                                      pw_taint *taint) {
  pw_page_constant text;
  const pw_page_node *inserted = pw_page_argument(call, REPLACEMENT);
  if (position == SUBJECT && call->unknown.count == LIMIT &&
      pw_page_constant_argument(call, SEARCH, &text))
    pw_taint_keep_only(taint, ~pw_php_regex_summarize(text.bytes, 0).singles);
  if (position != REPLACEMENT || !taint->raw) return;
  if (inserted->kind == PW_PAGE_CONCAT && pw_page_constant_of(inserted->concat.left, &text) &&
      strcmp(text.bytes, "\\") == 0)
    pw_taint_add_slashes(taint, PW_CHARSET_ALL);
  taint->raw |= pw_charset_of("a..z");
}

void pw_php_taint_translate(const pw_page_node *call, unsigned position, pw_taint *taint) {
  if (position != 0) return;
  const pw_page_node *table = pw_page_argument(call, 1), *key, *value;
  pw_page_constant from, to;
  if (pw_page_constant_of(table, &from) && pw_page_constant_of(pw_page_argument(call, 2), &to)) {
    pw_charset taken = 0, given = 0;
    for (uint32_t i = 0; i < PW_MIN(from.size, to.size); i++) {
      taken |= pw_charset_single(from.bytes[i]);
      if (taint->raw & pw_charset_single(from.bytes[i])) given |= pw_charset_single(to.bytes[i]);
    }
    pw_taint_keep_only(taint, ~taken);
    taint->raw |= given;
  }
  for (uint32_t i = 0;
       table && table->kind == PW_PAGE_ARRAY && (value = pw_php_member_at(table, i, &key)); i++)
    replace_one(taint, key, value, false);
}

/* The characters that str_replace seeks, or all if they are not known. */
static pw_charset characters_sought(const pw_page_node *search) {
  pw_page_constant text;
  if (search->kind != PW_PAGE_ARRAY)
    return pw_page_constant_of(search, &text) ? pw_charset_of(text.bytes) : PW_CHARSET_ALL;
  pw_charset sought = 0;
  const pw_page_node *key, *one;
  for (uint32_t i = 0; (one = pw_php_member_at(search, i, &key)); i++)
    sought |= characters_sought(one);
  return sought;
}

pw_taint_constraint pw_php_limit_replaced(const pw_page_node *call, pw_charset allowed) {
  if (call->unknown.count <= SUBJECT) return (pw_taint_constraint){0};
  pw_charset added = characters_sought(pw_page_argument(call, SEARCH)) & ~allowed;
  /* If the subject may hold dangerous characters, the constraint on the result is worth more. */
  if (added & pw_charset_of("<>\"' =:(")) return (pw_taint_constraint){0};
  return pw_taint_only(pw_page_argument(call, SUBJECT), allowed | added);
}

const pw_page_node *pw_php_markup_of_replaced(const pw_page_node *call) {
  pw_page_constant pattern, replacement;
  const pw_page_node *subject = pw_page_argument(call, SUBJECT);
  if (!(call->flags & PW_PAGE_MARKUP) || !subject || subject->types != PW_TYPE_STRING ||
      !pw_page_constant_argument(call, SEARCH, &pattern) ||
      !pw_page_constant_argument(call, REPLACEMENT, &replacement))
    return NULL;
  pw_charset changed =
      pw_php_regex_summarize(pattern.bytes, 0).alphabet | pw_charset_of(replacement.bytes);
  return changed & pw_charset_of("!..~") ? NULL : subject;
}

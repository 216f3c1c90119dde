/* Strings as ropes, whose leaves remember the literals that they came from. Concatenations lean
 * left, so what was printed earlier is shared by all that follows it. */
#ifndef PW_LANG_PHP_VALUE_ROPE_H
#define PW_LANG_PHP_VALUE_ROPE_H

#include "lang/php/machine/types.h"

/* A longer string becomes an unknown. */
enum { PW_PHP_MAX_STRING = 4 << 20 };

/* Whether it can be part of a rope. An unknown stands in one as it is, whatever its types. */
static inline bool pw_php_is_piece(pw_php_value value) {
  return value->types == PW_TYPE_STRING || value->kind == PW_PAGE_UNKNOWN;
}
static inline bool pw_php_is_empty_text(pw_php_value string) {
  return string->kind == PW_PAGE_TEXT && !string->size;
}

/* A TEXT over bytes that last, credited to the same literal as the TEXT `source`, which may be
 * NULL. */
pw_page_node *pw_php_new_text(pw_php *php, const char *bytes, size_t size, pw_php_value source);
/* Room for bytes, with a NUL after them. */
char *pw_php_new_bytes(pw_php *php, size_t size);
/* A copy of `bytes` that is credited to the same literal as the TEXT `source`. */
pw_php_value pw_php_rewritten(pw_php *php, pw_php_value source, const char *bytes, size_t size);
/* These two copy their bytes, which come from no literal. */
pw_php_value pw_php_string(pw_php *php, const char *bytes, size_t size);
pw_php_value pw_php_c_string(pw_php *php, const char *string);
/* A constant string as one TEXT. */
pw_php_value pw_php_flatten(pw_php *php, pw_php_value string);
/* Of a constant string's bytes alone. */
uint64_t pw_php_text_hash(pw_php *php, pw_php_value string);
/* A new CONCAT of two pieces. */
pw_php_value pw_php_pair(pw_php *php, pw_php_value left, pw_php_value right);
/* The same unless one is empty. `left` stays the start of the result, so that pw_php_suffix can
 * find it. */
pw_php_value pw_php_extend(pw_php *php, pw_php_value left, pw_php_value right);
/* A REPEAT, SCOPE or REFERENCE. Conditions from `first_local` on are decided anew each time that
 * its body starts. */
pw_page_node *pw_php_group(pw_php *php, pw_page_kind kind, pw_php_value body, uint32_t first_local);
/* The longest string from which both were made by appending, or NULL. */
pw_php_value pw_php_common_start(pw_php_value a, pw_php_value b);
/* What was appended to `start` to make `string`, or NULL if it was not made so. */
pw_php_value pw_php_suffix(pw_php *php, pw_php_value string, pw_php_value start);
/* For people, with * for each unknown part. It lasts for the entry point. */
const char *pw_php_describe(pw_php *php, pw_php_value value);

#endif

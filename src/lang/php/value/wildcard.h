/* Wildcard patterns: the known bytes of a string, in order, for trying many names against it. */
#ifndef PW_LANG_PHP_VALUE_WILDCARD_H
#define PW_LANG_PHP_VALUE_WILDCARD_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

typedef struct pw_php_wildcard {
  uint32_t known; /* bytes */
  uint32_t size;
  int16_t pattern[200]; /* bytes, with -1 for any number of others */
} pw_php_wildcard;

void pw_php_wildcard_of(pw_php_value string, pw_php_wildcard *wildcard);
/* A wildcard as a string with * for what is unknown, and back. */
pw_php_value pw_php_wildcard_text(pw_php *php, const pw_php_wildcard *wildcard);
void pw_php_wildcard_from_text(pw_php_text text, pw_php_wildcard *wildcard);
/* False if the string surely is not `text`. */
bool pw_php_wildcard_matches(const pw_php_wildcard *wildcard, pw_php_text text);

#endif

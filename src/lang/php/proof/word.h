/* Names of functions, methods and classes, as the proofs compare them. */
#ifndef PW_LANG_PHP_PROOF_WORD_H
#define PW_LANG_PHP_PROOF_WORD_H

#include "base/map.h"
#include "lang/php/syntax/ast.h"

/* In lower case, and without a namespace or a class before it. A longer name is cut. */
typedef struct pw_php_word {
  char bytes[96];
} pw_php_word;

pw_php_word pw_php_word_of(pw_php_text name);
bool pw_php_has_word(const pw_names *words, pw_php_text name);
void pw_php_add_word(pw_names *words, pw_php_text name);

#endif

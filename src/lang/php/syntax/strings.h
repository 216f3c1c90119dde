/* The lexer's reading of text: quoted strings, heredocs, their escapes and their interpolation. */
#ifndef PW_LANG_PHP_SYNTAX_STRINGS_H
#define PW_LANG_PHP_SYNTAX_STRINGS_H

#include "lang/php/syntax/lexer.h"

/* Adds a run of inline HTML. */
void pw_php_lexer_html(pw_php_lexer *self, const char *end);
/* Reads or opens the string that starts here. False if none does. */
bool pw_php_lexer_string(pw_php_lexer *self);
/* Reads on in the text of the innermost open string. */
void pw_php_lexer_text(pw_php_lexer *self);

#endif

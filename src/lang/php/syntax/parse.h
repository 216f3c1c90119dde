/* Parses PHP. Our own parser is used because PHP's rejects old applications and keeps no columns.
 */
#ifndef PW_LANG_PHP_SYNTAX_PARSE_H
#define PW_LANG_PHP_SYNTAX_PARSE_H

#include "lang/php/syntax/ast.h"

enum {
  PW_PHP_MAX_SOURCE = 32 << 20, /* its tree can take thirty times as much */
  PW_PHP_MAX_NESTING = 1000,    /* of brackets and statements; it bounds the parser's stack */
  PW_PHP_MAX_HEIGHT = 20000     /* of a tree, which a long chain such as a . b . c makes tall */
};

typedef struct pw_php_source {
  const char *name;  /* for messages */
  const char *bytes; /* followed by a NUL; needed only during the call */
  size_t size;
  bool short_open_tag;
  bool is_code; /* it starts inside <?php, as the text of an eval does */
} pw_php_source;

/* Fills in a zeroed tree, which the caller frees either way. An error says "name:line: cause", and
 * then shows the line with a caret. A file that does not parse still gets its literals, as far as
 * it can be split into tokens. */
bool pw_php_parse(const pw_php_source *source, pw_php_tree *tree, pw_error *error);
void pw_php_tree_free(pw_php_tree *tree);

#endif

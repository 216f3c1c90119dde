/* The cells of global names. */
#ifndef PW_LANG_PHP_STATE_NAMES_H
#define PW_LANG_PHP_STATE_NAMES_H

#include "lang/php/machine/cell.h"

/* PHP's separate spaces of global names. A file's path names whether it has been included. */
typedef enum pw_php_space {
  PW_PHP_SPACE_GLOBAL,
  PW_PHP_SPACE_CONSTANT,
  PW_PHP_SPACE_FUNCTION,
  PW_PHP_SPACE_CLASS,
  PW_PHP_SPACE_INCLUDED
} pw_php_space;

/* The cell of a global name, which starts absent. */
pw_php_cell *pw_php_named(pw_php *php, const pw_php_symbol *name, pw_php_space space);
/* The same, or NULL if nothing has asked for it yet. */
pw_php_cell *pw_php_find_named(pw_php *php, const pw_php_symbol *name, pw_php_space space);

#endif

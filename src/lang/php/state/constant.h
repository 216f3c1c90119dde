/* Global constants. */
#ifndef PW_LANG_PHP_STATE_CONSTANT_H
#define PW_LANG_PHP_STATE_CONSTANT_H

#include "lang/php/machine/cell.h"

/* A constant's cell, which starts with the library's value if there is one. */
pw_php_cell *pw_php_constant_cell(pw_php *php, const pw_php_symbol *name);
/* What a constant is where the program does not define it. */
pw_php_value pw_php_unknown_constant(pw_php *php, const pw_php_symbol *name);
/* Defines it on the paths where it is not yet defined. */
void pw_php_define(pw_php *php, const pw_php_symbol *name, pw_php_value value);
/* What it is on a path that has not defined it. That is the unknown, unless another path has made
 * it one of the application's folders, as `if (!defined('ROOT')) define('ROOT', __DIR__)` does. */
pw_php_value pw_php_missing_constant(pw_php *php, const pw_php_symbol *name);

#endif

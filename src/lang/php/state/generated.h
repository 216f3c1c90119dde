/* Code that the application makes and then runs, by eval or through a file that it has written.
 *
 * Its literals inherit the sources of the bytes that they were made from. Its statements stand in
 * the file that gave most of those, at the lines that they came from. So a compiled template points
 * at the template, whatever engine compiled it.
 *
 * The code may have holes: unknowns such as a time or a random name. Each is written as a number of
 * its own, which a literal turns back into the unknown unless it is also part of a name. */
#ifndef PW_LANG_PHP_STATE_GENERATED_H
#define PW_LANG_PHP_STATE_GENERATED_H

#include "lang/php/machine/machine.h"
#include "lang/php/machine/unit.h"

/* The number that stands for a hole, as a TEXT; NULL if the value cannot be one. */
pw_php_value pw_php_stand_in(pw_php *php, pw_php_value value);
/* Whether a string starts with an opening tag. */
bool pw_php_starts_as_code(pw_php_value string);
/* If the value is PHP code, the same with those for its unknowns, so that a compiler can go on
 * working on it. Any other value is left as it is. */
pw_php_value pw_php_fill_holes(pw_php *php, pw_php_value value);
/* The condition of a choice in the code that the path has not decided, or NULL. */
pw_php_condition pw_php_open_condition(pw_php *php, pw_php_value code);
/* NULL if the code is not known well enough, or does not parse. `path` is NULL for eval. */
pw_php_unit *pw_php_compile(pw_php *php, pw_php_value code, const char *path);
/* The value of a STRING or INTEGER in the running unit, which was generated. NULL if the node
 * itself tells it. */
pw_php_value pw_php_generated_scalar(pw_php *php, const pw_php_ast *node);

#endif

/* Files that cannot be pages of their own, although nothing is seen to include them. */
#ifndef PW_LANG_PHP_PROJECT_FRAGMENT_H
#define PW_LANG_PHP_PROJECT_FRAGMENT_H

#include "lang/php/project/program.h"

/* Whether the file includes nothing, and yet calls a function that another of the program's files
 * declares. PHP stops there, unless some page has loaded both. */
bool pw_php_needs_other_files(const pw_php_program *program, uint32_t file);

#endif

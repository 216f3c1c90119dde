/* The files that an application writes, as far as its text names them. */
#ifndef PW_LANG_PHP_PROJECT_WRITTEN_H
#define PW_LANG_PHP_PROJECT_WRITTEN_H

#include "base/map.h"
#include "lang/php/project/program.h"

/* Adds the last part of each such path, and the empty name. A path counts if it ends in a literal,
 * or in a variable, property or constant that is set to one which does. It may be given to
 * a function of the application that writes to its first argument. */
void pw_php_list_written(const pw_php_program *program, pw_names *names);

#endif

/* The names that an application spells out as the first argument of a call. */
#ifndef PW_LANG_PHP_PROJECT_SPELLED_H
#define PW_LANG_PHP_PROJECT_SPELLED_H

#include "base/map.h"
#include "lang/php/project/program.h"

/* Adds a key for each such call in its own files, and one more, so that the map is never empty. */
void pw_php_list_spelled(const pw_php_program *program, pw_map *spelled);
/* Whether some call gives `name` to a function or method that is called `function`. */
bool pw_php_is_spelled(const pw_map *spelled, pw_php_text function, pw_php_text name);

#endif

/* Evidence of where literals went that are never printed. */
#ifndef PW_LANG_PHP_VALUE_LOST_H
#define PW_LANG_PHP_VALUE_LOST_H

#include "lang/php/machine/types.h"

/* Records that the literals in `value` went into the function `name` and did not come out. */
void pw_php_lose(pw_php *php, pw_php_value value, const char *name);

#endif

/* Allow-lists. Once a path has tested that a value from the request is one of a few constants, the
 * value is the choice among those, so an include or a call that it names is known. */
#ifndef PW_LANG_PHP_DOMAIN_ALLOW_LIST_H
#define PW_LANG_PHP_DOMAIN_ALLOW_LIST_H

#include "lang/php/machine/types.h"

/* The value, with each unknown that can only be one of a few constants replaced by those. */
pw_php_value pw_php_apply_allow_list(pw_php *php, pw_php_value value);

#endif

/* Which option may get a run past the statement that ends its pages. */
#ifndef PW_LANG_PHP_DRIVER_ADVICE_H
#define PW_LANG_PHP_DRIVER_ADVICE_H

#include "base/text.h"
#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

/* For the run that has just ended. Appends it, as the start of a sentence in lower case. */
void pw_php_advise(pw_php *php, const pw_php_ast *statement, pw_text *advice);

#endif

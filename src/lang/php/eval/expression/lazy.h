/* Lazy initialization: a function tests a property or a static variable, and then gives it a new
 * object. After many merges no condition tells any more which paths have done so, and each use
 * would make the service again. So in degraded mode all paths have it once one has. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_LAZY_H
#define PW_LANG_PHP_EVAL_EXPRESSION_LAZY_H

#include "lang/php/eval/expression/lvalue.h"

/* Before an ASSIGN stores an object. Marks the cell if this is its lazy initialization. */
void pw_php_note_initialization(pw_php *php, const pw_php_ast *assignment,
                                const pw_php_lvalue *lvalue);

#endif

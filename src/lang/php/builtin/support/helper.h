/* Concretization by the real runtime: pure built-ins that have no code here run in a helper php
 * process, on constant arguments. Only the rows that name these functions get there.
 *
 * Each gives an unknown or NULL if it cannot answer. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_HELPER_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_HELPER_H

#include "lang/php/run/native.h"

/* Real PHP's result, if every argument is constant. */
pw_php_value pw_php_evaluate(pw_php_call *call);
/* For arguments that PHP is expected to refuse: raises what it does, if they are all constant. */
void pw_php_check_call(pw_php_call *call);
/* As pw_php_evaluate, for a function that copies from its first argument, whose literals are kept.
 */
pw_php_value pw_php_evaluate_copy(pw_php_call *call);
/* The same for one that also inserts its arguments from the third on, as wordwrap does. */
pw_php_value pw_php_evaluate_inserting(pw_php_call *call);
/* For a function of mbstring or iconv, on constants. Its result is made from `source`. NULL if PHP
 * lacks the extension. */
pw_php_value pw_php_recoded(pw_php_call *call, pw_php_value source);
/* serialize, which mostly needs no helper. */
pw_php_value pw_php_serialize(pw_php_call *call);

#endif

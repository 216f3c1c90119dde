/* The join and the widening of two arrays, entry by entry. */
#ifndef PW_LANG_PHP_DOMAIN_ARRAY_MERGE_H
#define PW_LANG_PHP_DOMAIN_ARRAY_MERGE_H

#include "lang/php/machine/types.h"

/* Whether two values deep inside a costly merge should become one unknown. */
bool pw_php_is_too_costly_to_merge(const pw_php *php, pw_php_value a, pw_php_value b);
/* NULL if their keys are in conflicting orders, unless it is forced. */
pw_php_value pw_php_merge_arrays(pw_php *php, pw_php_condition condition, pw_php_value a,
                                 pw_php_value b, bool is_forced);
/* The cases for arrays of pw_php_abstract and pw_php_widen. */
pw_php_value pw_php_abstract_array(pw_php *php, pw_php_value array);
pw_php_value pw_php_widen_array(pw_php *php, pw_php_value old, pw_php_value added,
                                unsigned max_strings);

#endif

/* Names that are only partly known, as a choice among the functions, methods or classes that match.
 */
#ifndef PW_LANG_PHP_EVAL_CLASS_NAME_MATCH_H
#define PW_LANG_PHP_EVAL_CLASS_NAME_MATCH_H

#include "lang/php/machine/library.h"

/* These three give a choice of constant names, with pw_php_absent for any other. */
pw_php_value pw_php_matching_functions(pw_php *php, pw_php_value name);
pw_php_value pw_php_matching_methods(pw_php *php, pw_php_class *class, pw_php_value name);
pw_php_value pw_php_matching_classes(pw_php *php, pw_php_value name);
/* Whether nothing but those can have the name, which is so for a router's names from the request.
 */
bool pw_php_is_match_complete(const pw_php *php, pw_php_value name, pw_php_value found);
/* If so, calls a built-in such as class_exists with each of them as argument 0 or 1. Otherwise
 * NULL. */
pw_php_value pw_php_call_with_matches(const pw_php_call *call, uint32_t index, pw_php_value found);

#endif

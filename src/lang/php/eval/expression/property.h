/* Properties, with their hooks and magic methods, and class constants. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_PROPERTY_H
#define PW_LANG_PHP_EVAL_EXPRESSION_PROPERTY_H

#include "lang/php/eval/expression/lvalue.h"

/* The name of a member; `is_folded` for that of a method. */
pw_php_name pw_php_evaluate_name(pw_php *php, const pw_php_ast *node, bool is_folded);
/* May be absent. With a key, only that entry of it will be looked at. */
pw_php_value pw_php_read_property(pw_php *php, pw_php_value object, pw_php_name name, bool is_quiet,
                                  pw_php_value key);
/* For isset: it is null or absent just where that is false. */
pw_php_value pw_php_test_property(pw_php *php, pw_php_value object, pw_php_name name);
void pw_php_change_property(pw_php *php, pw_php_value object, pw_php_name name,
                            pw_php_change *change);
pw_php_value pw_php_class_constant(pw_php *php, pw_php_value class, pw_php_name name);
/* An ALIAS of the property, an unknown, or a choice of those. `typed` is set if it is one known
 * property with a type. */
pw_php_value pw_php_static_property(pw_php *php, const pw_php_ast *node, bool is_quiet,
                                    const pw_php_member **typed);

#endif

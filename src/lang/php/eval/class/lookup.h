/* Finding the class that a name or a value stands for, with autoloading. */
#ifndef PW_LANG_PHP_EVAL_CLASS_LOOKUP_H
#define PW_LANG_PHP_EVAL_CLASS_LOOKUP_H

#include "lang/php/machine/types.h"
#include "lang/php/syntax/ast.h"

bool pw_php_is_autoloading(const pw_php *php, const pw_php_symbol *symbol);
/* A DECLARATION, absent, or a choice of those. `symbol` is `name` in lower case. */
pw_php_value pw_php_find_class_named(pw_php *php, const pw_php_symbol *symbol, pw_php_text name,
                                     bool may_autoload);
/* The same for a value; absent unless it is constant. */
pw_php_value pw_php_find_class(pw_php *php, pw_php_value name, bool may_autoload);
/* The class of an object, or the one that a string names. A name of no class is left as it is. */
pw_php_value pw_php_class_of(pw_php *php, pw_php_value value);
/* The same for a class as an expression names it. */
pw_php_value pw_php_evaluate_class(pw_php *php, const pw_php_ast *node);

#endif

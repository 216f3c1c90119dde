/* The evaluator's entry points, for the folders below this one.
 *
 * Syntax, calls and classes are mutually recursive, as in any interpreter. Each of those folders
 * includes only earlier ones, and this header lists every way back. On a dead path nothing runs,
 * and every value is null. */
#ifndef PW_LANG_PHP_EVAL_EVAL_H
#define PW_LANG_PHP_EVAL_EVAL_H

#include "lang/php/machine/cell.h"
#include "lang/php/project/program.h"
#include "lang/php/syntax/ast.h"

/* Runs a statement, which may be NULL, in the current frame. */
void pw_php_execute(pw_php *php, const pw_php_ast *node);
/* The value of an expression, which is never an alias or absent. */
pw_php_value pw_php_value_of(pw_php *php, const pw_php_ast *node);
/* The same, but a variable, entry or property may be absent. `is_quiet` is for isset and ??. */
pw_php_value pw_php_fetch(pw_php *php, const pw_php_ast *node, bool is_quiet);
/* An alias of an lvalue; the value of anything else. */
pw_php_value pw_php_reference(pw_php *php, const pw_php_ast *node);
/* To an lvalue or a list pattern. */
void pw_php_assign(pw_php *php, const pw_php_ast *target, pw_php_value value);
/* To a cell, and through any alias in it. */
void pw_php_assign_cell(pw_php *php, pw_php_cell *cell, pw_php_value value);

/* As include_once. */
void pw_php_include_once(pw_php *php, const pw_php_file *file);

/* PHP's cast, which calls an object's __toString. */
pw_php_value pw_php_to_string(pw_php *php, pw_php_value value);
/* Throws a new exception of a built-in class. */
void pw_php_throw_error(pw_php *php, const char *class_name, pw_php_value message);

/* Calls any form of callback. If it never returns, the result is null and the path is dead; a
 * built-in may carry on regardless, since nothing has an effect on a dead path. */
pw_php_value pw_php_invoke(pw_php *php, pw_php_value callback, const pw_php_value *arguments,
                           size_t count);
/* The same for a call that is made only where `condition` holds; elsewhere it gives null. */
pw_php_value pw_php_invoke_if(pw_php *php, pw_php_condition condition, pw_php_value callback,
                              const pw_php_value *arguments, size_t count);

#endif

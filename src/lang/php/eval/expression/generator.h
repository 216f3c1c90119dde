/* Generators. One that a foreach starts runs straight through, and each yield runs the loop's body.
 * One that is stepped by hand is suspended instead: a yield stores the variables in the generator
 * and returns, and statement/resume.h finds the way back to it. */
#ifndef PW_LANG_PHP_EVAL_EXPRESSION_GENERATOR_H
#define PW_LANG_PHP_EVAL_EXPRESSION_GENERATOR_H

#include "lang/php/machine/cell.h"
#include "lang/php/machine/library.h"
#include "lang/php/syntax/ast.h"

/* Where a suspended generator keeps a variable ('$' and its slot) or a loop's cursor ('@' and its
 * node). */
pw_php_cell *pw_php_saved_cell(pw_php *php, pw_php_value generator, char kind, uint32_t number);
/* Whether this yield, or with NULL any, is in the node. */
bool pw_php_holds_yield(const pw_php_ast *node, const pw_php_ast *yield);
/* Runs all of it; false if it has been started already. */
bool pw_php_run_generator(pw_php *php, pw_php_value generator, pw_php_consumer *consumer);
/* The cursor of a foreach or a `yield from` in the running generator. */
pw_php_value pw_php_saved_cursor(pw_php *php, const pw_php_ast *node);
/* The subject of a foreach, as a cursor if the loop may be suspended. */
pw_php_value pw_php_suspendable(pw_php *php, const pw_php_ast *loop, pw_php_value subject);
pw_php_value pw_php_yield(pw_php *php, const pw_php_ast *node);
/* The built-in Pathwise\resume($generator, $sent, $is_thrown). */
pw_php_value pw_php_resume(pw_php_call *call);

#endif

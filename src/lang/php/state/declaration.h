/* Declaring functions and classes. A declaration is a value in the cell of its name, so one under
 * an unknown test becomes a choice. */
#ifndef PW_LANG_PHP_STATE_DECLARATION_H
#define PW_LANG_PHP_STATE_DECLARATION_H

#include "lang/php/machine/class.h"
#include "lang/php/machine/function.h"

/* The entry point's one function for this node in this class, which may be NULL. */
pw_php_function *pw_php_function_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit,
                                     pw_php_class *class);
/* The same for a class, which is not yet linked. */
pw_php_class *pw_php_class_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit);
/* Writes a DECLARATION to the cell of a function or a class. */
void pw_php_declare(pw_php *php, pw_php_cell *cell, pw_php_value declaration);
/* What such a cell holds on this path. */
pw_php_value pw_php_declared(pw_php *php, pw_php_cell *cell);
void pw_php_declare_function(pw_php *php, const pw_php_ast *node);
/* A DECLARATION, absent, or a choice of those. */
pw_php_value pw_php_declared_function(pw_php *php, const pw_php_symbol *name);
void pw_php_declare_class(pw_php *php, const pw_php_ast *node);
/* A class of a prelude, by its name in lower case. */
pw_php_class *pw_php_builtin_class(pw_php *php, const char *name);
pw_php_callee pw_php_method_callee(pw_php *php, const pw_php_member *method, pw_php_value self,
                                   pw_php_class *called);
/* Declares the functions and classes at the top level of the running file. */
void pw_php_hoist(pw_php *php);

#endif

/* Scopes: finding the cell that a variable's name stands for. */
#ifndef PW_LANG_PHP_STATE_VARIABLE_H
#define PW_LANG_PHP_STATE_VARIABLE_H

#include "lang/php/machine/machine.h"

pw_php_cell *pw_php_global(pw_php *php, const pw_php_symbol *name);
/* The cell of a variable in the current scope. */
pw_php_cell *pw_php_variable_named(pw_php *php, const pw_php_symbol *name);
/* The slow path of pw_php_slot. */
pw_php_cell *pw_php_bind_slot(pw_php *php, uint32_t slot);
/* The cell of a VARIABLE other than $this, which may be a superglobal. */
pw_php_cell *pw_php_variable_cell(pw_php *php, const pw_php_ast *node);
/* The one alias of a cell. */
pw_php_value pw_php_alias_of(pw_php *php, pw_php_cell *cell);
/* The cell for variables whose names are unknown, global ones or those of the current scope. */
pw_php_cell *pw_php_unnamed(pw_php *php, bool is_global);
/* Lets a file that is not there have defined any variable of the scope that is still undefined. */
void pw_php_open_scope(pw_php *php);
/* As $GLOBALS, or get_defined_vars(). */
pw_php_value pw_php_scope_array(pw_php *php, bool is_global);
/* Fills in a frame for a file, which shares its includer's variables, and makes it the running one.
 */
void pw_php_enter_file(pw_php *php, pw_php_frame *frame, pw_php_unit *unit);

/* The cell of a variable that the running code names. */
static inline pw_php_cell *pw_php_slot(pw_php *php, uint32_t slot) {
  pw_php_frame *frame = php->frame;
  return frame->locals ? &frame->locals[slot] : pw_php_bind_slot(php, slot);
}

#endif

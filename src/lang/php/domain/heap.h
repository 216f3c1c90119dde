/* Values in cells: strong and weak updates, and PHP's references. A reference is an alias: a value
 * that points to a cell. */
#ifndef PW_LANG_PHP_DOMAIN_HEAP_H
#define PW_LANG_PHP_DOMAIN_HEAP_H

#include "lang/php/machine/cell.h"

/* Replaces the value, or widens it if the cell is weak. Nothing is written on a dead path. */
void pw_php_set(pw_php *php, pw_php_cell *cell, pw_php_value value);
/* From now on the cell holds all that is written to it. */
void pw_php_weaken(pw_php *php, pw_php_cell *cell);
/* Gives a weak cell a value that includes its old one. */
void pw_php_write_weakly(pw_php *php, pw_php_cell *cell, pw_php_value widened);
/* For a path that has ended the page: takes back what it did to weak cells since the weak log had
 * this size, at this epoch. The undo log is still to be rolled back. */
void pw_php_forget_weakening(pw_php *php, size_t mark, uint32_t epoch);

pw_php_value pw_php_resolve_slowly(pw_php *php, pw_php_value value);
/* Resolves, at any depth, the aliases made since `first_id`, when nothing else holds them. */
pw_php_value pw_php_unshare(pw_php *php, pw_php_value value, uint32_t first_id);
/* An array with nothing unknown in it, without its references at any depth. Any other value is left
 * as it is. */
pw_php_value pw_php_dereference(pw_php *php, pw_php_value value);
/* The cell's value, resolved and refined. With a key, a memo depends only on that entry of its
 * array. */
pw_php_value pw_php_load(pw_php *php, pw_php_cell *cell, pw_php_value key);

/* The value with each alias replaced by what it refers to. */
static inline pw_php_value pw_php_resolve(pw_php *php, pw_php_value value) {
  return value->types & PW_TYPE_ALIAS ? pw_php_resolve_slowly(php, value) : value;
}

#endif

#include "lang/php/state/names.h"

#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/value/value.h"

pw_php_cell *pw_php_find_named(pw_php *php, const pw_php_symbol *name, pw_php_space space) {
  return pw_php_lookup(php, PW_PHP_NAMES, name->hash + space);
}

pw_php_cell *pw_php_named(pw_php *php, const pw_php_symbol *name, pw_php_space space) {
  pw_php_cell *cell = pw_php_find_named(php, name, space);
  if (cell) return cell;
  cell = pw_php_new_cell(php, pw_php_absent, 0);
  cell->is_internal = space != PW_PHP_SPACE_GLOBAL;
  pw_php_remember(php, PW_PHP_NAMES, name->hash + space, cell);
  if (space == PW_PHP_SPACE_GLOBAL)
    pw_php_list_variable(php, &php->world->globals.variables, name, cell);
  if (space == PW_PHP_SPACE_CONSTANT)
    pw_php_list_variable(php, &php->world->globals.constants, name, cell);
  if (space == PW_PHP_SPACE_FUNCTION)
    pw_php_list_variable(php, &php->world->globals.functions, name, cell);
  return cell;
}

#include "lang/php/state/constant.h"

#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/names.h"
#include "lang/php/value/unknown.h"

pw_php_cell *pw_php_constant_cell(pw_php *php, const pw_php_symbol *name) {
  pw_php_cell *cell = pw_php_find_named(php, name, PW_PHP_SPACE_CONSTANT);
  if (cell) return cell;
  cell = pw_php_named(php, name, PW_PHP_SPACE_CONSTANT);
  pw_php_value value = php->library->find_constant(php, name->name);
  if (value) cell->value = value;
  return cell;
}

pw_php_value pw_php_unknown_constant(pw_php *php, const pw_php_symbol *name) {
  return pw_php_root(php, PW_SOURCE_ENVIRONMENT, name->name, PW_TYPE_ABSENT | PW_TYPE_SCALAR);
}

void pw_php_define(pw_php *php, const pw_php_symbol *name, pw_php_value value) {
  pw_php_cell *cell = pw_php_constant_cell(php, name);
  pw_php_value old = pw_php_refine(php, pw_php_get(php, cell));
  if (old->types & PW_TYPE_ABSENT) pw_php_set(php, cell, pw_php_replace_absent(php, old, value));
}

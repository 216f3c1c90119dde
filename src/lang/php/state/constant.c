#include "lang/php/state/constant.h"

#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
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

pw_php_value pw_php_missing_constant(pw_php *php, const pw_php_symbol *name) {
  pw_php_value folder = pw_php_lookup(php, PW_PHP_NAMES, pw_php_key(name, 'd'));
  if (!folder) return pw_php_unknown_constant(php, name);
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "a missing file does not move a folder that the application has a constant for");
  return folder;
}

static bool is_own_folder(pw_php *php, pw_php_value value) {
  const char *path = pw_php_is_text(value) ? pw_php_bytes(php, value).bytes : "";
  return *path == '/' && pw_php_program_probe(php->program, path) == PW_PHP_IS_FOLDER;
}

void pw_php_define(pw_php *php, const pw_php_symbol *name, pw_php_value value) {
  pw_php_cell *cell = pw_php_constant_cell(php, name);
  pw_php_value old = pw_php_refine(php, pw_php_get(php, cell));
  if (!(old->types & PW_TYPE_ABSENT)) return;
  pw_php_set(php, cell, pw_php_replace_absent(php, old, value));
  if (php->world->globals.has_unknown_constants && PW_TUNED(php_fixed_folders) &&
      is_own_folder(php, value))
    pw_php_remember(php, PW_PHP_NAMES, pw_php_key(name, 'd'), value);
}

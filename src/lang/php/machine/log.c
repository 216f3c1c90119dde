#include "lang/php/machine/log.h"

#include "lang/php/machine/region.h"
#include "lang/php/machine/symbol.h"

pw_php_cell *pw_php_new_cell(pw_php *php, pw_php_value value, uint32_t born) {
  pw_php_cell *cell = pw_php_region_take(&php->memory.state, sizeof *cell);
  *cell = (pw_php_cell){.value = value, .born = born};
  return cell;
}

void pw_php_list_variable(pw_php *php, pw_php_variable **list, const pw_php_symbol *name,
                          pw_php_cell *cell) {
  pw_php_variable *variable = pw_php_new_state(php, sizeof *variable);
  *variable = (pw_php_variable){name, cell, *list};
  *list = variable;
}

void pw_php_note_read(pw_php *php, pw_php_cell *cell) {
  if (cell->read >= php->memo.began) return;
  cell->read = php->world->clock.epoch;
  PW_PUSH(php->memo.reads, (pw_php_read){cell, NULL, cell->value});
}

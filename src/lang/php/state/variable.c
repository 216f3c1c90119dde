#include "lang/php/state/variable.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/state/names.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>

/* A missing file is taken to hold settings, and so no objects. */
static pw_php_value missing_file_variable(pw_php *php, const pw_php_symbol *name) {
  pw_text text = {0};
  pw_text_format(&text, "$%s", name->name);
  const char *written = pw_php_symbol_of(php, text.bytes)->name;
  pw_text_free(&text);
  return pw_php_root(php, PW_SOURCE_ENVIRONMENT, written, PW_TYPE_ABSENT | PW_TYPE_DATA);
}

pw_php_cell *pw_php_global(pw_php *php, const pw_php_symbol *name) {
  pw_php_cell *cell = pw_php_find_named(php, name, PW_PHP_SPACE_GLOBAL);
  if (cell) return cell;
  cell = pw_php_named(php, name, PW_PHP_SPACE_GLOBAL);
  if (php->world->globals.registered)
    cell->value = pw_php_element(php, php->world->globals.registered,
                                 pw_php_string(php, name->name, name->size));
  else if (php->world->globals.has_unknown_variables)
    cell->value = missing_file_variable(php, name);
  if (php->world->globals.unnamed.value != pw_php_absent)
    cell->value = pw_php_one_of(php, cell->value, php->world->globals.unnamed.value);
  return cell;
}

pw_php_cell *pw_php_variable_named(pw_php *php, const pw_php_symbol *name) {
  pw_php_frame *owner = php->frame->owner;
  if (!owner || name->is_superglobal) return pw_php_global(php, name);
  for (uint32_t slot = 0; slot < owner->scope->variable_count; slot++) {
    pw_php_text text = owner->scope->variables[slot];
    if (text.size == name->size && !memcmp(text.bytes, name->name, text.size))
      return &owner->locals[slot];
  }
  for (const pw_php_variable *extra = owner->extras; extra; extra = extra->next)
    if (extra->name == name) return extra->cell;
  pw_php_list_variable(php, &owner->extras, name, pw_php_new_cell(php, pw_php_absent, owner->born));
  return owner->extras->cell;
}

pw_php_cell *pw_php_bind_slot(pw_php *php, uint32_t slot) {
  pw_php_frame *frame = php->frame;
  if (!frame->bound) return pw_php_new_cell(php, pw_php_absent, php->world->clock.epoch);
  if (frame->bound[slot]) return frame->bound[slot];
  pw_php_text name = frame->scope->variables[slot];
  return frame->bound[slot] = pw_php_variable_named(php, pw_php_intern(php, name.bytes, name.size));
}

pw_php_cell *pw_php_variable_cell(pw_php *php, const pw_php_ast *node) {
  if (node->text.bytes[0] == '_') {
    const pw_php_symbol *name = pw_php_site_symbol(php, node, false);
    if (name->is_superglobal) return pw_php_global(php, name);
  }
  return pw_php_slot(php, node->slot);
}

pw_php_value pw_php_alias_of(pw_php *php, pw_php_cell *cell) {
  uint64_t key = pw_php_key(cell, '&');
  pw_php_value alias = pw_php_lookup(php, PW_PHP_NAMES, key);
  if (!alias)
    pw_php_remember(php, PW_PHP_NAMES, key, alias = pw_php_handle(php, PW_PAGE_ALIAS, cell));
  return alias;
}

pw_php_cell *pw_php_unnamed(pw_php *php, bool is_global) {
  pw_php_frame *owner = php->frame->owner;
  if (is_global || !owner) return &php->world->globals.unnamed;
  if (!owner->unnamed) owner->unnamed = pw_php_new_cell(php, pw_php_absent, owner->born);
  return owner->unnamed;
}

void pw_php_open_scope(pw_php *php) {
  if (php->frame->owner) {
    pw_php_cell *unnamed = pw_php_unnamed(php, false);
    pw_php_value any =
        pw_php_unknown(php, PW_SOURCE_ENVIRONMENT, "a variable of a missing file", PW_TYPE_DATA);
    pw_php_set(php, unnamed, pw_php_widen(php, unnamed->value, any, 0));
    return;
  }
  if (php->world->globals.has_unknown_variables) return;
  php->world->globals.has_unknown_variables = true;
  for (const pw_php_variable *global = php->world->globals.variables; global; global = global->next)
    if (global->cell->value == pw_php_absent)
      global->cell->value = missing_file_variable(php, global->name);
}

static pw_php_value add_variable(pw_php *php, pw_php_value array, pw_php_text name,
                                 pw_php_cell *cell) {
  pw_php_value value = pw_php_load(php, cell, NULL);
  return value == pw_php_absent
             ? array
             : pw_php_array_set(php, array, pw_php_string(php, name.bytes, name.size), value);
}

pw_php_value pw_php_scope_array(pw_php *php, bool is_global) {
  const pw_php_frame *owner = is_global ? NULL : php->frame->owner;
  pw_php_value array = pw_php_empty_array;
  for (uint32_t slot = 0; owner && slot < owner->scope->variable_count; slot++)
    array = add_variable(php, array, owner->scope->variables[slot], &owner->locals[slot]);
  for (const pw_php_variable *one = owner ? owner->extras : php->world->globals.variables; one;
       one = one->next)
    array = add_variable(php, array, (pw_php_text){one->name->name, one->name->size}, one->cell);
  return array;
}

void pw_php_enter_file(pw_php *php, pw_php_frame *frame, pw_php_unit *unit) {
  *frame = php->frame ? *php->frame : (pw_php_frame){0};
  frame->caller = php->frame;
  frame->unit = unit;
  frame->covered = pw_php_coverage_of(php, unit);
  frame->scope = &unit->tree->scope;
  frame->locals = NULL;
  frame->activation = NULL;
  frame->bound = pw_php_allocate(php, (frame->scope->variable_count + 1) * sizeof *frame->bound);
  unit->evidence.is_included = true;
  php->frame = frame;
}

/* Finding the cell that a variable's name stands for. */
#include "lang/php/run/evaluate.h"

bool pw_php_is_named(const pw_php_ast *node, const char *variable) {
  return node->kind == PW_PHP_AST_VARIABLE && node->text.bytes[0] == variable[0] &&
         !strcmp(node->text.bytes, variable);
}

/* A missing file is taken to hold settings, and so no objects. */
static pw_php_value foreign_variable(pw_php *php, const pw_php_symbol *name) {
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
  if (php->world->registered)
    cell->value =
        pw_php_element(php, php->world->registered, pw_php_string(php, name->name, name->size));
  else if (php->world->has_foreign_globals)
    cell->value = foreign_variable(php, name);
  if (php->world->unnamed.value != pw_php_absent)
    cell->value = pw_php_one_of(php, cell->value, php->world->unnamed.value);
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
  if (!frame->bound) return pw_php_new_cell(php, pw_php_absent, php->world->epoch);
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
  pw_php_value alias = pw_php_table_get(&php->world->names, key);
  if (!alias)
    pw_php_remember(php, &php->world->names, key, alias = pw_php_handle(php, PW_PAGE_ALIAS, cell));
  return alias;
}

pw_php_cell *pw_php_unnamed(pw_php *php, bool is_global) {
  pw_php_frame *owner = php->frame->owner;
  if (is_global || !owner) return &php->world->unnamed;
  if (!owner->unnamed) owner->unnamed = pw_php_new_cell(php, pw_php_absent, owner->born);
  return owner->unnamed;
}

void pw_php_open_scope(pw_php *php) {
  if (php->frame->owner) {
    pw_php_cell *unnamed = pw_php_unnamed(php, false);
    pw_php_value foreign =
        pw_php_unknown(php, PW_SOURCE_ENVIRONMENT, "a variable of a missing file", PW_TYPE_DATA);
    pw_php_set(php, unnamed, pw_php_cover(php, unnamed->value, foreign, 0));
    return;
  }
  if (php->world->has_foreign_globals) return;
  php->world->has_foreign_globals = true;
  for (const pw_php_variable *global = php->world->globals; global; global = global->next)
    if (global->cell->value == pw_php_absent)
      global->cell->value = foreign_variable(php, global->name);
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
  for (const pw_php_variable *one = owner ? owner->extras : php->world->globals; one;
       one = one->next)
    array = add_variable(php, array, (pw_php_text){one->name->name, one->name->size}, one->cell);
  return array;
}

/* Names, units and notes: what a worker keeps from one entry point to the next. */
#include "lang/php/run/flow.h"
#include "lang/php/syntax/parse.h"

pw_php_symbol *pw_php_intern(pw_php *php, const char *name, size_t size) {
  uint32_t number = pw_names_intern(&php->symbol_names, name, size);
  if (number < php->symbols.count) return php->symbols.items[number];
  pw_php_symbol *symbol = pw_arena_new(&php->arena, 1, sizeof *symbol);
  symbol->name = pw_names_text(&php->symbol_names, number, NULL);
  symbol->size = (uint32_t)size;
  symbol->hash = pw_hash_mix(pw_hash_bytes(name, size), size);
  PW_PUSH(php->symbols, symbol);
  return symbol;
}

pw_php_symbol *pw_php_symbol_of(pw_php *php, const char *name) {
  return pw_php_intern(php, name, strlen(name));
}

pw_php_symbol *pw_php_intern_folded(pw_php *php, const char *name, size_t size) {
  if (size && name[0] == '\\') name++, size--;
  char small[128];
  char *folded = size <= sizeof small ? small : pw_php_allocate(php, size);
  small[0] = '\0';
  for (size_t i = 0; i < size; i++)
    folded[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] + 'a' - 'A' : name[i]);
  return pw_php_intern(php, folded, size);
}

pw_php_symbol *pw_php_site_symbol(pw_php *php, const pw_php_ast *node, bool is_folded) {
  const void **site = &php->frame->unit->sites[node->id];
  if (!*site)
    *site =
        (is_folded ? pw_php_intern_folded : pw_php_intern)(php, node->text.bytes, node->text.size);
  return (pw_php_symbol *)*site;
}

pw_php_cell *pw_php_find_named(pw_php *php, const pw_php_symbol *name, pw_php_space space) {
  return pw_php_table_get(&php->world->names, name->hash + space);
}

pw_php_cell *pw_php_named(pw_php *php, const pw_php_symbol *name, pw_php_space space) {
  pw_php_cell *cell = pw_php_find_named(php, name, space);
  if (cell) return cell;
  cell = pw_php_new_cell(php, pw_php_absent, 0);
  cell->is_fixed = space != PW_PHP_SPACE_GLOBAL;
  pw_php_remember(php, &php->world->names, name->hash + space, cell);
  if (space == PW_PHP_SPACE_GLOBAL) pw_php_list_variable(php, &php->world->globals, name, cell);
  if (space == PW_PHP_SPACE_CONSTANT) pw_php_list_variable(php, &php->world->constants, name, cell);
  if (space == PW_PHP_SPACE_FUNCTION) pw_php_list_variable(php, &php->world->functions, name, cell);
  return cell;
}

static pw_php_unit *new_unit(pw_php *php, const pw_php_tree *tree, const pw_php_file *file) {
  pw_php_unit *unit = pw_arena_new(&php->arena, 1, sizeof *unit);
  *unit = (pw_php_unit){.file = file, .tree = tree, .index = file ? file->index : PW_PAGE_NOWHERE};
  unit->sites = pw_memory_new(tree->node_count, sizeof *unit->sites);
  unit->evidence.reached = pw_arena_new(&php->arena, tree->literals.count, 1);
  unit->evidence.lost_in = pw_arena_new(&php->arena, tree->literals.count, sizeof(char *));
  unit->evidence.functions = pw_arena_new(&php->arena, tree->node_count, 1);
  return unit;
}

pw_php_unit *pw_php_unit_of(pw_php *php, const pw_php_file *file) {
  while (php->units.count <= file->index) PW_PUSH(php->units, NULL);
  pw_php_unit **unit = &php->units.items[file->index];
  if (!*unit) *unit = new_unit(php, &file->tree, file);
  return *unit;
}

pw_php_unit *pw_php_unit_from(pw_php *php, const char *code, size_t size) {
  uint64_t *number = pw_map_at(&php->evals, pw_hash_bytes(code, size));
  if (*number) return php->own_units.items[*number - 1];
  pw_php_tree *tree = pw_arena_new(&php->arena, 1, sizeof *tree);
  pw_php_source source = {.name = "eval", .bytes = code, .size = size, .is_code = true};
  pw_error error;
  pw_php_unit *unit = NULL;
  if (pw_php_parse(&source, tree, &error))
    unit = new_unit(php, tree, NULL);
  else
    pw_php_tree_free(tree);
  PW_PUSH(php->own_units, unit);
  *number = php->own_units.count;
  return unit;
}

uint8_t *pw_php_seen_in(pw_php *php, const pw_php_unit *unit) {
  uint8_t *seen = pw_php_table_get(&php->world->names, pw_php_key(unit, 0));
  if (seen) return seen;
  seen = pw_php_new_state(php, unit->tree->node_count + 1);
  pw_php_remember(php, &php->world->names, pw_php_key(unit, 0), seen);
  return seen;
}

void pw_php_add_note_at(pw_php *php, pw_php_note_kind kind, const char *text, uint32_t file,
                        uint32_t line) {
  size_t size = strlen(text);
  uint64_t place = (uint64_t)file << 32 | line;
  uint64_t *is_known =
      pw_map_at(&php->note_keys, pw_hash_mix(pw_hash_bytes(text, size) + kind, place));
  if (*is_known) return;
  *is_known = true;
  text = pw_arena_copy(&php->arena, text, size);
  PW_PUSH(php->notes, (pw_php_note){kind, file, line, text});
}

void pw_php_add_note(pw_php *php, pw_php_note_kind kind, const char *text) {
  if (pw_php_alive(php)) pw_php_add_note_at(php, kind, text, pw_php_here(php), php->line);
}

#include "lang/php/machine/unit.h"

#include "lang/php/machine/machine.h"
#include "lang/php/syntax/parse.h"

#include <stdlib.h>

static pw_php_unit *new_unit(pw_php *php, const pw_php_tree *tree, const pw_php_file *file) {
  pw_php_unit *unit = pw_arena_new(&php->memory.arena, 1, sizeof *unit);
  *unit = (pw_php_unit){.file = file, .tree = tree, .index = file ? file->index : PW_PAGE_NOWHERE};
  unit->is_library = file && file->is_library;
  unit->sites = pw_memory_new(tree->node_count, sizeof *unit->sites);
  unit->evidence.reached = pw_arena_new(&php->memory.arena, tree->literals.count, 1);
  unit->evidence.lost_in = pw_arena_new(&php->memory.arena, tree->literals.count, sizeof(char *));
  unit->evidence.functions = pw_arena_new(&php->memory.arena, tree->node_count, 1);
  return unit;
}

pw_php_unit *pw_php_unit_of(pw_php *php, const pw_php_file *file) {
  while (php->units.files.count <= file->index) PW_PUSH(php->units.files, NULL);
  pw_php_unit **unit = &php->units.files.items[file->index];
  if (!*unit) *unit = new_unit(php, &file->tree, file);
  return *unit;
}

pw_php_unit *pw_php_unit_from(pw_php *php, const pw_php_source *source, uint64_t key) {
  uint64_t *number = pw_map_at(&php->units.eval_numbers, key);
  if (*number) return php->units.evals.items[*number - 1];
  pw_php_tree *tree = pw_arena_new(&php->memory.arena, 1, sizeof *tree);
  pw_error error;
  pw_php_unit *unit = NULL;
  if (pw_php_parse(source, tree, &error))
    unit = new_unit(php, tree, NULL);
  else
    pw_php_tree_free(tree);
  PW_PUSH(php->units.evals, unit);
  *number = php->units.evals.count;
  return unit;
}

bool pw_php_is_own_unit(const pw_php *php, const pw_php_unit *unit) {
  return unit->index != PW_PAGE_NOWHERE && !php->units.files.items[unit->index]->file->is_library;
}

bool pw_php_is_in_library(const pw_php *php) {
  const pw_php_frame *frame = php->frame;
  while (frame && frame->unit->is_prelude) frame = frame->caller;
  return frame && frame->unit->is_library;
}

uint8_t *pw_php_coverage_of(pw_php *php, const pw_php_unit *unit) {
  uint8_t *covered = pw_php_lookup(php, PW_PHP_NAMES, pw_php_key(unit, 0));
  if (covered) return covered;
  covered = pw_php_new_state(php, unit->tree->node_count + 1);
  pw_php_remember(php, PW_PHP_NAMES, pw_php_key(unit, 0), covered);
  return covered;
}

void pw_php_free_units(pw_php *php) {
  for (size_t i = 0; i < php->units.files.count; i++)
    if (php->units.files.items[i]) free(php->units.files.items[i]->sites);
  for (size_t i = 0; i < php->units.evals.count; i++) {
    if (!php->units.evals.items[i]) continue;
    free(php->units.evals.items[i]->sites);
    pw_php_tree_free((pw_php_tree *)php->units.evals.items[i]->tree);
  }
  PW_RELEASE(php->units.files);
  PW_RELEASE(php->units.evals);
  pw_map_free(&php->units.eval_numbers);
}

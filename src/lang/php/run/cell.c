#include "lang/php/run/entries.h"
#include "lang/php/run/flow.h"

enum { WEAK_ROOM = 8, MAX_ALIAS_CHAIN = 16 };

pw_php_cell *pw_php_new_cell(pw_php *php, pw_php_value value, uint32_t born) {
  pw_php_cell *cell = pw_php_region_take(&php->state, sizeof *cell);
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
  if (cell->read >= php->recording) return;
  cell->read = php->world->epoch;
  PW_PUSH(php->reads, (pw_php_read){cell, NULL, cell->value});
}

void pw_php_set(pw_php *php, pw_php_cell *cell, pw_php_value value) {
  pw_php_world *world = php->world;
  if (!pw_php_alive(php)) return;
  if (cell->kind == PW_PHP_CELL_WEAK) {
    if (pw_php_is_foreign(value) && cell->value->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT)) return;
    pw_php_value covered = pw_php_cover(php, cell->value, value, WEAK_ROOM);
    world->weak_changes += covered->hash != cell->value->hash;
    cell->value = covered;
    return;
  }
  /* A write that changes nothing here could change something where a summary is used. */
  if (cell->kind == PW_PHP_CELL_HEAP && cell->born < php->recording && cell != &world->out)
    pw_php_note_read(php, cell);
  if (cell->value == value) return;
  if (cell->logged != world->epoch && cell->born < world->horizon) {
    cell->logged = world->epoch;
    PW_PUSH(php->trail, (pw_php_write){cell, cell->value});
  }
  cell->value = value;
}

/* Its values on other paths join it as the trail is undone and arrivals are merged. */
void pw_php_weaken(pw_php *php, pw_php_cell *cell) {
  if (cell->kind != PW_PHP_CELL_HEAP || cell->is_fixed) return;
  cell->kind = PW_PHP_CELL_WEAK;
  cell->value = pw_php_blur(php, cell->value);
}

static pw_php_value resolve(pw_php *php, pw_php_value value, unsigned depth) {
  if (!(value->types & PW_TYPE_ALIAS)) return value;
  if (depth > MAX_ALIAS_CHAIN)
    return pw_php_unknown(php, PW_SOURCE_WIDENED, "a reference", PW_TYPE_ANY);
  value = pw_php_refine(php, value);
  if (value->kind == PW_PAGE_ALIAS) return resolve(php, pw_php_get(php, value->pointer), depth + 1);
  if (value->kind != PW_PAGE_CHOICE) return value;
  pw_php_value then = resolve(php, value->choice.then, depth + 1);
  return pw_php_choice(php, value->choice.condition, then,
                       resolve(php, value->choice.otherwise, depth + 1));
}

pw_php_value pw_php_resolve_slowly(pw_php *php, pw_php_value value) {
  return resolve(php, value, 0);
}

static pw_php_value unshare(pw_php *php, pw_php_value value, uint32_t first_id, unsigned depth) {
  if (!value || !(value->flags & PW_PAGE_OBJECTS) || value->id < first_id ||
      depth > MAX_ALIAS_CHAIN)
    return value;
  if (value->kind == PW_PAGE_ALIAS) {
    const pw_php_cell *cell = value->pointer;
    return cell->born ? unshare(php, cell->value, first_id, depth + 1) : value;
  }
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_value then = unshare(php, value->choice.then, first_id, depth),
                 otherwise = unshare(php, value->choice.otherwise, first_id, depth);
    return then == value->choice.then && otherwise == value->choice.otherwise
               ? value
               : pw_php_choice(php, value->choice.condition, then, otherwise);
  }
  if (value->kind != PW_PAGE_ARRAY) return value;
  const pw_php_entries *entries = value->pointer;
  pw_php_value *values = pw_php_allocate(php, (entries->count + 1) * sizeof *values);
  bool is_changed = false;
  for (uint32_t i = 0; i < entries->count; i++) {
    values[i] = unshare(php, pw_php_entry_at(entries, i), first_id, depth + 2);
    is_changed |= values[i] != pw_php_entry_at(entries, i);
  }
  if (!is_changed) return value;
  pw_page_node *plain = pw_php_build_array(php, value, NULL, values, entries->count);
  plain->flags |= value->flags & PW_PAGE_MARKUP;
  return pw_php_finish_array(plain);
}

pw_php_value pw_php_unshare(pw_php *php, pw_php_value value, uint32_t first_id) {
  return unshare(php, value, first_id, 0);
}

pw_php_condition pw_php_is_absent(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_CHOICE || !(value->types & PW_TYPE_ABSENT))
    return value == pw_php_absent ? pw_php_always : pw_php_never;
  pw_php_condition test = pw_php_decide(php, value->choice.condition);
  pw_php_condition then = test == pw_php_never ? test : pw_php_is_absent(php, value->choice.then);
  if (test == pw_php_always) return then;
  return pw_php_select(php, test, then, pw_php_is_absent(php, value->choice.otherwise));
}

#include "lang/php/run/flow.h"

enum { WEAK_ROOM = 8, MAX_ALIAS_CHAIN = 16 };

pw_php_cell *pw_php_new_cell(pw_php *php, pw_value value, uint32_t born) {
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

void pw_php_set(pw_php *php, pw_php_cell *cell, pw_value value) {
  pw_php_world *world = php->world;
  if (!pw_php_alive(php)) return;
  if (cell->kind == PW_CELL_WEAK) {
    pw_value covered = pw_php_cover(php, cell->value, value, WEAK_ROOM);
    world->weak_changes += covered->hash != cell->value->hash;
    cell->value = covered;
    return;
  }
  /* A write that changes nothing here could change something where a summary is used. */
  if (cell->kind == PW_CELL_HEAP && cell->born < php->recording && cell != &world->out)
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
  if (cell->kind != PW_CELL_HEAP || cell->is_fixed) return;
  cell->kind = PW_CELL_WEAK;
  cell->value = pw_php_blur(php, cell->value);
}

static pw_value resolve(pw_php *php, pw_value value, unsigned depth) {
  if (!(value->types & PW_TYPE_ALIAS)) return value;
  if (depth > MAX_ALIAS_CHAIN)
    return pw_php_unknown(php, PW_SOURCE_WIDENED, "a reference", PW_TYPE_ANY);
  value = pw_php_refine(php, value);
  if (value->kind == PW_PAGE_ALIAS) return resolve(php, pw_php_get(php, value->pointer), depth + 1);
  if (value->kind != PW_PAGE_CHOICE) return value;
  pw_value then = resolve(php, value->choice.then, depth + 1);
  return pw_php_choice(php, value->choice.condition, then,
                       resolve(php, value->choice.otherwise, depth + 1));
}

pw_value pw_php_resolve_slowly(pw_php *php, pw_value value) { return resolve(php, value, 0); }

pw_condition pw_php_is_absent(pw_php *php, pw_value value) {
  if (value->kind != PW_PAGE_CHOICE || !(value->types & PW_TYPE_ABSENT))
    return value == pw_php_absent ? pw_php_always : pw_php_never;
  pw_condition test = pw_php_decide(php, value->choice.condition);
  pw_condition then = test == pw_php_never ? test : pw_php_is_absent(php, value->choice.then);
  if (test == pw_php_always) return then;
  return pw_php_select(php, test, then, pw_php_is_absent(php, value->choice.otherwise));
}

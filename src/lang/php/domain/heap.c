#include "lang/php/domain/heap.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/escape.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/log.h"
#include "lang/php/precision/limits.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/unknown.h"

void pw_php_set(pw_php *php, pw_php_cell *cell, pw_php_value value) {
  pw_php_world *world = php->world;
  if (!pw_php_alive(php)) return;
  if (world->heap.loose_count && cell->kind != PW_PHP_CELL_LOCAL &&
      cell != &world->heap.pending_destructors)
    pw_php_escape(php, value, cell->value);
  if (cell->kind == PW_PHP_CELL_WEAK) {
    if (pw_php_is_missing_file_variable(value) &&
        cell->value->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT))
      return;
    pw_php_value widened = pw_php_widen(php, cell->value, value, PW_TUNED(php_weak_strings));
    world->heap.weak_changes += widened->hash != cell->value->hash;
    pw_php_write_weakly(php, cell, widened);
    return;
  }
  /* A write that changes nothing here could change something where a memo is replayed. */
  if (cell->kind == PW_PHP_CELL_HEAP && cell->born < php->memo.began && cell != &world->output.text)
    pw_php_note_read(php, cell);
  pw_php_overwrite(php, cell, value);
}

/* Its values on other paths are added as the undo log is rolled back and arrivals are merged. */
void pw_php_weaken(pw_php *php, pw_php_cell *cell) {
  if (cell->kind != PW_PHP_CELL_HEAP || cell->is_internal) return;
  PW_PUSH(php->weak_log, (pw_php_weak_change){PW_PHP_WEAKENED_CELL, cell, cell->value});
  cell->kind = PW_PHP_CELL_WEAK;
  cell->value = pw_php_abstract(php, cell->value);
}

void pw_php_write_weakly(pw_php *php, pw_php_cell *cell, pw_php_value widened) {
  if (widened != cell->value)
    PW_PUSH(php->weak_log, (pw_php_weak_change){PW_PHP_WEAK_WRITE, cell, cell->value});
  cell->value = widened;
}

/* Whatever was made since the epoch may live on in a memo or a summary, so it stays as it is. */
void pw_php_forget_weakening(pw_php *php, size_t mark, uint32_t epoch) {
  const pw_php_weak_change *log = php->weak_log.items;
  for (size_t i = php->weak_log.count; i-- > mark;) {
    if (log[i].kind == PW_PHP_NEW_TWIN) {
      pw_php_object_of(log[i].value)->is_abandoned = true;
    } else if (log[i].kind == PW_PHP_WEAKENED_OBJECT) {
      pw_php_object *object = log[i].value->pointer;
      object->is_weak = object->born >= epoch;
    } else if (log[i].kind != PW_PHP_STRONG_VALUE && log[i].cell->born < epoch) {
      log[i].cell->value = log[i].value;
      if (log[i].kind == PW_PHP_WEAKENED_CELL) log[i].cell->kind = PW_PHP_CELL_HEAP;
    }
  }
  /* The undo log gave up these values while their cells were weak. The last is the oldest. */
  for (size_t i = mark; i < php->weak_log.count; i++)
    if (log[i].kind == PW_PHP_STRONG_VALUE && log[i].cell->kind == PW_PHP_CELL_HEAP)
      log[i].cell->value = log[i].value;
  php->weak_log.count = mark;
}

static pw_php_value resolve(pw_php *php, pw_php_value value, unsigned depth) {
  if (!(value->types & PW_TYPE_ALIAS)) return value;
  if (depth > PW_TUNED(php_alias_depth))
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

typedef struct unsharing {
  uint32_t first_id;
  uint64_t
      limit; /* of charged effort, since choices that share their parts can be vast as a tree */
} unsharing;

static pw_php_value unshare(pw_php *php, pw_php_value value, unsharing how, unsigned depth) {
  if (!value || !(value->flags & PW_PAGE_OBJECTS) || value->id < how.first_id ||
      pw_php_charged_effort(php) > how.limit || depth > PW_TUNED(php_alias_depth))
    return value;
  if (value->kind == PW_PAGE_ALIAS) {
    const pw_php_cell *cell = value->pointer;
    return cell->born ? unshare(php, cell->value, how, depth + 1) : value;
  }
  if (value->kind == PW_PAGE_CHOICE) {
    pw_php_value then = unshare(php, value->choice.then, how, depth),
                 otherwise = unshare(php, value->choice.otherwise, how, depth);
    return then == value->choice.then && otherwise == value->choice.otherwise
               ? value
               : pw_php_choice(php, value->choice.condition, then, otherwise);
  }
  if (value->kind != PW_PAGE_ARRAY) return value;
  const pw_php_entries *entries = value->pointer;
  pw_php_value *values = pw_php_allocate(php, (entries->count + 1) * sizeof *values);
  bool is_changed = false;
  for (uint32_t i = 0; i < entries->count; i++) {
    values[i] = unshare(php, pw_php_entry_at(entries, i), how, depth + 2);
    is_changed |= values[i] != pw_php_entry_at(entries, i);
  }
  if (!is_changed) return value;
  pw_page_node *plain = pw_php_build_array(php, value, NULL, values, entries->count);
  plain->flags |= value->flags & PW_PAGE_MARKUP;
  return pw_php_finish_array(plain);
}

pw_php_value pw_php_unshare(pw_php *php, pw_php_value value, uint32_t first_id) {
  unsharing how = {first_id, pw_php_charged_effort(php) + PW_TUNED(php_nested_tolerance)};
  return unshare(php, value, how, 0);
}

static pw_php_value dereference(pw_php *php, pw_php_value value, unsigned depth) {
  value = pw_php_resolve(php, value);
  if (value->kind != PW_PAGE_ARRAY ||
      (value->flags & (PW_PAGE_OBJECTS | PW_PAGE_VARIES)) != PW_PAGE_OBJECTS ||
      depth > PW_TUNED(php_alias_depth) || !pw_php_tick(php))
    return value;
  const pw_php_entries *entries = value->pointer;
  pw_page_node *copy = pw_php_copy_array(php, value, entries->count);
  for (uint32_t i = 0; i < entries->count; i++) {
    pw_php_value entry = pw_php_entry_at(entries, i);
    if (entry && entry->kind == PW_PAGE_OBJECT) return value;
    if (entry && entry->flags & PW_PAGE_OBJECTS)
      pw_php_put_at(php, copy, i, dereference(php, entry, depth + 1));
  }
  return pw_php_finish_array(copy);
}

pw_php_value pw_php_dereference(pw_php *php, pw_php_value value) {
  return value->kind == PW_PAGE_ARRAY ? dereference(php, value, 0) : value;
}

pw_php_value pw_php_load(pw_php *php, pw_php_cell *cell, pw_php_value key) {
  for (unsigned chain = 0;
       cell->value->kind == PW_PAGE_ALIAS && chain < PW_TUNED(php_followed_aliases); chain++)
    cell = pw_php_get(php, cell)->pointer;
  pw_php_value value = cell->value;
  if (cell->born < php->memo.began && cell->kind != PW_PHP_CELL_LOCAL &&
      cell->read < php->memo.began) {
    if (key && value->kind == PW_PAGE_ARRAY && pw_php_is_constant(key))
      PW_PUSH(php->memo.reads, (pw_php_read){cell, key, value});
    else
      pw_php_note_read(php, cell);
  }
  return pw_php_refine(php, pw_php_resolve(php, value));
}

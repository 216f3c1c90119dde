#include "lang/php/state/reference.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/machine/log.h"
#include "lang/php/state/join.h"
#include "lang/php/value/entries.h"

#include <string.h>

enum { MOST_HOLDERS = 8 }; /* one that has had so many is no longer counted */

typedef struct reference {
  pw_php_cell cell, holders;
  pw_php_value plain, counted; /* its two aliases */
  pw_php_home home;
  const struct pw_php_member *typed; /* a typed property that has held it, or NULL */
} reference;

static reference *reference_of(pw_php_value value) {
  return value->kind == PW_PAGE_ALIAS && ((const pw_php_cell *)value->pointer)->is_reference
             ? value->pointer
             : NULL;
}

static int64_t count_holders(pw_php *php, reference *self) {
  pw_php_value count = pw_php_load(php, &self->holders, NULL);
  return count->kind == PW_PAGE_INTEGER && self->cell.kind != PW_PHP_CELL_WEAK ? count->integer
                                                                               : MOST_HOLDERS;
}

pw_php_value pw_php_new_reference(pw_php *php, pw_php_value value, pw_php_home home) {
  reference *self = pw_php_new_state(php, sizeof *self);
  uint32_t born = php->world->clock.epoch;
  self->cell = (pw_php_cell){.value = value, .born = born, .is_reference = true};
  self->holders = (pw_php_cell){.value = pw_php_int(php, 1), .born = born};
  self->plain = pw_php_handle(php, PW_PAGE_ALIAS, self);
  pw_page_node *counted = (pw_page_node *)pw_php_handle(php, PW_PAGE_ALIAS, self);
  counted->hash++;
  self->counted = counted;
  size_t size = home.key_count * sizeof *home.keys;
  if (size) home.keys = memcpy(pw_php_allocate(php, size), home.keys, size);
  self->home = home;
  return self->plain;
}

pw_php_value pw_php_hold(pw_php *php, pw_php_value alias) {
  reference *self = reference_of(alias);
  if (!self) return alias;
  if (self->holders.value != pw_php_int(php, MOST_HOLDERS))
    pw_php_set(php, &self->holders,
               pw_php_int(php, PW_MIN(count_holders(php, self) + 1, MOST_HOLDERS)));
  return self->plain;
}

void pw_php_type_reference(pw_php_value alias, const struct pw_php_member *property) {
  reference *self = reference_of(alias);
  if (self) self->typed = property;
}

const struct pw_php_member *pw_php_reference_type(pw_php *php, pw_php_cell *cell) {
  reference *self = cell->is_reference ? (reference *)cell : NULL;
  return self && self->typed && pw_php_has_one_path(php) ? self->typed : NULL;
}

pw_php_value pw_php_counted(pw_php_value value) {
  const reference *self = reference_of(value);
  return self ? self->counted : value;
}

/* The array with the value in place of the reference, if that is still under the keys from `at` on.
 */
static pw_php_value without(pw_php *php, pw_php_value array, reference *self, uint32_t at) {
  array = pw_php_refine(php, array);
  if (at == self->home.key_count)
    return array == self->plain ? pw_php_get(php, &self->cell) : array;
  pw_php_value key = self->home.keys[at];
  if (array->kind != PW_PAGE_ARRAY || !key || !pw_php_is_constant(key)) return array;
  pw_php_value old = pw_php_refine(php, pw_php_array_peek(php, array, key));
  pw_php_value entry = without(php, old, self, at + 1);
  return entry == old ? array : pw_php_array_set(php, array, key, entry);
}

static pw_php_value let_go(pw_php *php, pw_php_value value, void *context) {
  pw_php_value *copy = context;
  reference *self = reference_of(value);
  int64_t count = self && value == self->counted ? count_holders(php, self) : MOST_HOLDERS;
  if (count == MOST_HOLDERS) return NULL;
  pw_php_set(php, &self->holders, pw_php_int(php, count - 1));
  pw_php_cell *home = self->home.cell;
  if (count != 2 || !home || !self->home.key_count) return NULL;
  if (copy && (*copy)->kind == PW_PAGE_ARRAY) *copy = without(php, *copy, self, 0);
  if (home->kind == PW_PHP_CELL_WEAK ||
      (home->kind == PW_PHP_CELL_LOCAL && home >= php->stack.locals_top))
    return NULL;
  pw_php_value old = pw_php_refine(php, pw_php_get(php, home)), plain = without(php, old, self, 0);
  if (plain != old) pw_php_set(php, home, plain);
  return NULL;
}

static bool has_counted(pw_php_value value) {
  if (value->kind == PW_PAGE_CHOICE && value->types & PW_TYPE_ALIAS)
    return has_counted(value->choice.then) || has_counted(value->choice.otherwise);
  const reference *self = reference_of(value);
  return self && value == self->counted;
}

void pw_php_let_go(pw_php *php, pw_php_value value, pw_php_value *copy) {
  if (!has_counted(value) || value->flags & PW_PAGE_PLURAL || !pw_php_alive(php)) return;
  pw_php_split(php, value, let_go, value->kind == PW_PAGE_ALIAS ? copy : NULL);
}

static uint64_t copy_key(pw_php_value array) { return pw_php_key(array, '&'); }

void pw_php_note_copy(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_ARRAY && value->flags & PW_PAGE_OBJECTS && pw_php_has_one_path(php) &&
      !php->frame->unit->is_library && !php->frame->unit->is_prelude)
    pw_php_remember(php, PW_PHP_DERIVED, copy_key(value), pw_php_true);
}

void pw_php_separate(pw_php *php, pw_php_value array) {
  if (!(array->flags & PW_PAGE_OBJECTS) || !pw_php_has_one_path(php) ||
      pw_php_lookup(php, PW_PHP_DERIVED, copy_key(array)) != pw_php_true)
    return;
  pw_php_remember(php, PW_PHP_DERIVED, copy_key(array), pw_php_false);
  const pw_php_entries *entries = array->pointer;
  pw_php_spend(php, entries->count / 8);
  for (uint32_t i = 0; i < entries->count; i++) {
    pw_php_value entry = pw_php_entry_at(entries, i);
    reference *self = entry ? reference_of(entry) : NULL;
    if (self && count_holders(php, self) > 1) pw_php_hold(php, entry);
  }
}

static pw_php_value unless_ended(pw_php *php, pw_php_value entry, void *context) {
  (void)context;
  reference *self = reference_of(entry);
  return self && count_holders(php, self) <= 1 ? pw_php_get(php, &self->cell) : entry;
}

pw_php_value pw_php_unless_ended(pw_php *php, pw_php_value entry) {
  return entry->types & PW_TYPE_ALIAS ? pw_php_map_choice(php, entry, unless_ended, NULL) : entry;
}

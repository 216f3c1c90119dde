#include "lang/php/eval/class/twin.h"

#include "base/tunables.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/machine/log.h"
#include "lang/php/value/value.h"

/* The objects of one class, place and constant arguments. */
typedef struct family {
  pw_php_cell made; /* how many of them the path has */
  uint32_t count;
  struct twin {
    pw_php_value object;
    struct twin *next;
  } * first;
} family;

/* The most that a count can be on this path. */
static uint32_t most_of(pw_php *php, pw_php_value count) {
  count = pw_php_refine(php, count);
  if (count->kind != PW_PAGE_CHOICE)
    return count->kind == PW_PAGE_INTEGER ? (uint32_t)count->integer : UINT32_MAX;
  uint32_t then = most_of(php, count->choice.then),
           otherwise = most_of(php, count->choice.otherwise);
  return PW_MAX(then, otherwise);
}

static void *state_for(pw_php *php, uint64_t key, size_t size) {
  void *state = pw_php_lookup(php, PW_PHP_CALLS, key);
  if (!state) pw_php_remember(php, PW_PHP_CALLS, key, state = pw_php_new_state(php, size));
  return state;
}

static void take_over(pw_php *php, pw_php_object *twin, const pw_php_object *fresh) {
  pw_php_overwrite(php, &twin->rest, fresh->rest.value);
  for (uint32_t i = 0; i < twin->class->field_count; i++)
    pw_php_overwrite(php, &twin->fields[i], fresh->fields[i].value);
  for (const pw_php_variable *extra = twin->extras; extra; extra = extra->next)
    pw_php_overwrite(php, extra->cell, pw_php_absent);
}

static bool has_weak_cell(const pw_php_object *object) {
  for (uint32_t i = 0; i < object->class->field_count; i++)
    if (object->fields[i].kind == PW_PHP_CELL_WEAK) return true;
  for (const pw_php_variable *extra = object->extras; extra; extra = extra->next)
    if (extra->cell->kind == PW_PHP_CELL_WEAK) return true;
  return object->rest.kind == PW_PHP_CELL_WEAK;
}

/* An object from a round of a fixpoint or from a memo may outlive its path, so it is no twin. Nor
 * are those from a place that makes many: they are data, and counting them would cost every merge.
 */
pw_php_value pw_php_new_twin(pw_php *php, pw_php_class *class, const pw_php_arguments *arguments) {
  pw_php_value fresh = pw_php_new_object(php, class);
  if (php->nesting.fixpoints || php->memo.began > php->memo.forbidden_at || !pw_php_alive(php))
    return fresh;
  const void *place = arguments->count && arguments->sources ? arguments->sources[0] : NULL;
  uint64_t key =
      pw_php_key(class, place ? (uintptr_t)place : pw_php_key(php->frame->unit, php->line));
  uint32_t *population = state_for(php, key, sizeof *population);
  for (uint32_t i = 0; i < arguments->count; i++)
    if (pw_php_is_text(arguments->values[i])) key = pw_hash_mix(key, arguments->values[i]->hash);
  bool is_full = *population >= PW_TUNED(php_twin_objects);
  family *kin =
      is_full ? pw_php_lookup(php, PW_PHP_CALLS, ~key) : state_for(php, ~key, sizeof *kin);
  if (!kin) return fresh;
  if (!kin->made.value) kin->made = (pw_php_cell){.value = pw_php_int(php, 0), .is_internal = true};
  uint32_t position = most_of(php, kin->made.value);
  position = PW_MIN(position, kin->count);
  if (position == kin->count && is_full) return fresh;
  struct twin **twin = &kin->first;
  for (uint32_t i = 0; i < position; i++) twin = &(*twin)->next;
  pw_php_overwrite(php, &kin->made, pw_php_int(php, position + 1));
  if (!*twin) {
    *twin = pw_php_new_state(php, sizeof **twin);
    kin->count++;
    ++*population;
  }
  if (!(*twin)->object || pw_php_object_of((*twin)->object)->is_abandoned) {
    PW_PUSH(php->weak_log, (pw_php_weak_change){PW_PHP_NEW_TWIN, NULL, fresh});
    return (*twin)->object = fresh;
  }
  if (has_weak_cell((*twin)->object->pointer)) return fresh;
  take_over(php, (*twin)->object->pointer, fresh->pointer);
  return (*twin)->object;
}

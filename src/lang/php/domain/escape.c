#include "lang/php/domain/escape.h"

#include "lang/php/value/entries.h"
#include "lang/php/value/value.h"

static void drop(pw_php_heap *heap, uint32_t at) {
  for (heap->loose_count--; at < heap->loose_count; at++) heap->loose[at] = heap->loose[at + 1];
}

void pw_php_set_loose(pw_php *php, pw_php_value object) {
  pw_php_heap *heap = &php->world->heap;
  if (heap->loose_count == PW_PHP_MAX_LOOSE) drop(heap, 0);
  heap->loose[heap->loose_count++] = object;
}

static void escape(pw_php_heap *heap, pw_php_value value, pw_php_value old, unsigned *fuel);

/* Versions of an array share the chunks that did not change. */
static void escape_entries(pw_php_heap *heap, const pw_php_entries *now, const pw_php_entries *old,
                           unsigned *fuel) {
  escape(heap, now->rest, old ? old->rest : NULL, fuel);
  for (uint32_t i = 0; i < now->count && heap->loose_count; i++) {
    if (old && i + PW_PHP_CHUNK <= old->count &&
        now->chunks[i / PW_PHP_CHUNK] == old->chunks[i / PW_PHP_CHUNK])
      i |= PW_PHP_CHUNK - 1;
    else
      escape(heap, pw_php_entry_at(now, i), old ? pw_php_entry_at(old, i) : NULL, fuel);
  }
}

/* Nothing loose is inside an object or behind an alias, since those hold their values in cells. */
static void escape(pw_php_heap *heap, pw_php_value value, pw_php_value old, unsigned *fuel) {
  if (!value || value == old || !(value->flags & PW_PAGE_OBJECTS) || !heap->loose_count) return;
  if (!*fuel) {
    heap->loose_count = 0;
    return;
  }
  --*fuel;
  if (value->kind == PW_PAGE_CHOICE) {
    escape(heap, value->choice.then, old, fuel);
    escape(heap, value->choice.otherwise, old, fuel);
  } else if (value->kind == PW_PAGE_ARRAY) {
    escape_entries(heap, value->pointer, old && old->kind == PW_PAGE_ARRAY ? old->pointer : NULL,
                   fuel);
  }
  for (uint32_t i = heap->loose_count; i--;)
    if (heap->loose[i] == value) drop(heap, i);
}

void pw_php_escape(pw_php *php, pw_php_value value, pw_php_value old) {
  unsigned fuel = PW_TUNED(php_destructor_search);
  escape(&php->world->heap, value, old, &fuel);
}

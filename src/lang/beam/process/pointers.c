#include "lang/beam/process/pointers.h"

#include "lang/beam/machine/machine.h"

#include <stdlib.h>

void pw_beam_pointers_add(pw_beam *beam, pw_beam_pointers *pointers, void *item) {
  if (pointers->count == pointers->capacity) {
    pointers->capacity = 2 * pointers->capacity + 8;
    void **items = pw_arena_new(beam->heap, pointers->capacity, sizeof *items);
    for (size_t i = 0; i < pointers->count; i++) items[i] = pointers->items[i];
    pointers->items = items;
  }
  pointers->items[pointers->count++] = item;
}

void pw_beam_pointers_keep(pw_beam_pointers *pointers, bool (*is_wanted)(const void *item)) {
  size_t kept = 0;
  for (size_t i = 0; i < pointers->count; i++) {
    void *item = pointers->items[i];
    pointers->items[i] = NULL; /* the collector reads the whole array */
    if (is_wanted(item)) pointers->items[kept++] = item;
  }
  pointers->count = kept;
}

static pw_beam_value handle_of(const void *item) { return *(const pw_beam_value *)item; }

static int by_handle(const void *key, const void *place) {
  pw_beam_value a = handle_of(key), b = handle_of(*(void *const *)place);
  return (a > b) - (a < b);
}

/* The newest items have consecutive numbers, and so do all of them until some are removed. */
void *pw_beam_pointers_find(const pw_beam_pointers *pointers, pw_beam_value handle) {
  if (!pointers->count) return NULL;
  void *const *last = &pointers->items[pointers->count - 1];
  uint64_t age = pw_beam_handle_number(handle_of(*last)) - pw_beam_handle_number(handle);
  if (age < pointers->count && handle_of(*(last - age)) == handle) return *(last - age);
  void *const *found = (void *const *)bsearch(&handle, (const void *)pointers->items,
                                              pointers->count, sizeof(void *), by_handle);
  return found ? *found : NULL;
}

#include "lang/beam/process/pointers.h"

#include "lang/beam/machine/machine.h"

void pw_beam_pointers_add(pw_beam *beam, pw_beam_pointers *pointers, void *item) {
  if (pointers->count == pointers->capacity) {
    pointers->capacity = 2 * pointers->capacity + 8;
    void **items = pw_arena_new(beam->heap, pointers->capacity, sizeof *items);
    for (size_t i = 0; i < pointers->count; i++) items[i] = pointers->items[i];
    pointers->items = items;
  }
  pointers->items[pointers->count++] = item;
}

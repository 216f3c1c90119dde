#include "lang/php/machine/table.h"

#include "lang/php/machine/region.h"

#include <assert.h>
#include <string.h>

enum { FIRST_CAPACITY = 512 };

static void insert(pw_php_table *table, uint64_t key, void *value) {
  for (uint64_t at = key;; at++) {
    struct pw_php_table_slot *slot = &table->slots[at & (table->capacity - 1)];
    if (slot->value && slot->key != key) continue;
    table->count += !slot->value;
    *slot = (struct pw_php_table_slot){key, value};
    return;
  }
}

void pw_php_table_put(pw_php_table *table, pw_php_region *region, uint64_t key, const void *value) {
  assert(value);
  if (table->count >= table->capacity / 8 * 5) {
    pw_php_table old = *table;
    uint32_t capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    size_t size = capacity * sizeof *old.slots;
    *table = (pw_php_table){memset(pw_php_region_take(region, size), 0, size), 0, capacity};
    for (uint32_t i = 0; i < old.capacity; i++)
      if (old.slots[i].value) insert(table, old.slots[i].key, old.slots[i].value);
  }
  insert(table, key, (void *)value);
}

/* A hash table with linear probing that lives inside a region. Its keys are hashes already, and are
 * trusted to be distinct. */
#ifndef PW_LANG_PHP_MACHINE_TABLE_H
#define PW_LANG_PHP_MACHINE_TABLE_H

#include "lang/php/machine/region.h"

typedef struct pw_php_table {
  struct pw_php_table_slot {
    uint64_t key;
    void *value;
  } * slots;
  uint32_t count, capacity;
} pw_php_table;

/* NULL if the key is not there. */
static inline void *pw_php_table_get(const pw_php_table *table, uint64_t key) {
  if (!table->capacity) return NULL;
  for (uint64_t at = key;; at++) {
    const struct pw_php_table_slot *slot = &table->slots[at & (table->capacity - 1)];
    if (slot->key == key || !slot->value) return slot->value;
  }
}

/* `value` is not NULL. */
void pw_php_table_put(pw_php_table *table, pw_php_region *region, uint64_t key, const void *value);

#endif

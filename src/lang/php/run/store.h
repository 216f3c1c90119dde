/* Memory for one entry point. It is contiguous, so that a whole state can be saved by copying it
 * and put back at the same address, pointers and all. */
#ifndef PW_LANG_PHP_RUN_STORE_H
#define PW_LANG_PHP_RUN_STORE_H

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pw_php_region {
  char *start, *next, *usable, *mapped,
      *end;          /* the limit is checked each time `usable` is passed */
  const char *limit; /* or NULL. To take memory beyond it is to jump to `escape` */
  jmp_buf *escape;
} pw_php_region;

/* Reserves addresses; memory is taken as it is used. */
void pw_php_region_open(pw_php_region *region, size_t size);
void pw_php_region_close(pw_php_region *region);
void pw_php_region_grow(pw_php_region *region, size_t size);

/* Takes back all from `next` on, and keeps no more than `kept` bytes of it in memory. */
void pw_php_region_rewind(pw_php_region *region, char *next, size_t kept);

/* Not zeroed; aligned to 8 bytes. */
static inline void *pw_php_region_take(pw_php_region *region, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if ((size_t)(region->usable - region->next) < size) pw_php_region_grow(region, size);
  void *block = region->next;
  region->next += size;
  return block;
}

/* A hash table inside a region. Its keys are hashes already, and are trusted to be distinct. */
typedef struct pw_php_table {
  struct pw_php_slot {
    uint64_t key;
    void *value;
  } * slots;
  uint32_t count, capacity;
} pw_php_table;

static inline void *pw_php_table_get(const pw_php_table *table, uint64_t key) {
  if (!table->capacity) return NULL;
  for (uint64_t at = key;; at++) {
    const struct pw_php_slot *slot = &table->slots[at & (table->capacity - 1)];
    if (slot->key == key || !slot->value) return slot->value;
  }
}

/* `value` is not NULL. */
void pw_php_table_put(pw_php_table *table, pw_php_region *region, uint64_t key, const void *value);

#endif

#include "lang/php/run/store.h"

#include "base/memory.h"

#include <string.h>
#include <sys/mman.h>

enum { GROWTH = 4 << 20, FIRST_CAPACITY = 256 };

/* Ends the process with the allocator's own message. */
static void refuse(void) { (void)pw_memory_new(SIZE_MAX, SIZE_MAX / 2); }

void pw_php_region_open(pw_php_region *region, size_t size) {
  char *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) refuse();
#ifdef MADV_HUGEPAGE
  madvise(start + GROWTH, size - GROWTH, MADV_HUGEPAGE);
#endif
  *region = (pw_php_region){
      .start = start, .next = start, .usable = start, .mapped = start, .end = start + size};
}

void pw_php_region_close(pw_php_region *region) {
  munmap(region->start, (size_t)(region->end - region->start));
}

void pw_php_region_rewind(pw_php_region *region, char *next, size_t kept) {
  size_t wanted = ((size_t)(next - region->start) + kept) / GROWTH * GROWTH + GROWTH;
  if (wanted < (size_t)(region->mapped - region->start)) {
    madvise(region->start + wanted, (size_t)(region->mapped - region->start) - wanted,
            MADV_DONTNEED);
    region->mapped = region->start + wanted;
  }
  region->next = region->usable = next;
  region->limit = NULL;
}

void pw_php_region_grow(pw_php_region *region, size_t size) {
  if (region->limit && region->next + size > region->limit) longjmp(*region->escape, 1);
  size_t wanted = ((size_t)(region->next - region->start) + size) / GROWTH * GROWTH + GROWTH;
  if (wanted > (size_t)(region->end - region->start)) refuse();
  region->usable = region->start + wanted;
  if (region->usable <= region->mapped) return;
  if (mprotect(region->mapped, (size_t)(region->usable - region->mapped), PROT_READ | PROT_WRITE) !=
      0)
    refuse();
  region->mapped = region->usable;
}

static void place(pw_php_table *table, uint64_t key, void *value) {
  for (uint64_t at = key;; at++) {
    struct pw_php_slot *slot = &table->slots[at & (table->capacity - 1)];
    if (slot->value && slot->key != key) continue;
    table->count += !slot->value;
    *slot = (struct pw_php_slot){key, value};
    return;
  }
}

void pw_php_table_put(pw_php_table *table, pw_php_region *region, uint64_t key, const void *value) {
  if (table->count >= table->capacity / 8 * 5) {
    pw_php_table old = *table;
    uint32_t capacity = old.capacity ? old.capacity * 4 : FIRST_CAPACITY;
    size_t size = capacity * sizeof *old.slots;
    *table = (pw_php_table){memset(pw_php_region_take(region, size), 0, size), 0, capacity};
    for (uint32_t i = 0; i < old.capacity; i++)
      if (old.slots[i].value) place(table, old.slots[i].key, old.slots[i].value);
  }
  place(table, key, (void *)value);
}

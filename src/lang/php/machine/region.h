/* A region: a bump allocator over one range of addresses. All that it holds can be saved by copying
 * it, and put back at the same address with its pointers intact. */
#ifndef PW_LANG_PHP_MACHINE_REGION_H
#define PW_LANG_PHP_MACHINE_REGION_H

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pw_php_region {
  char *start, *next;
  char *usable; /* `limit` is checked each time that this is passed */
  char *mapped, *end;
  const char *limit; /* or NULL. To take memory beyond it is to jump to `escape` */
  jmp_buf *escape;
} pw_php_region;

/* Reserves addresses; memory is taken as it is used. */
void pw_php_region_open(pw_php_region *region, size_t size);
void pw_php_region_close(pw_php_region *region);
/* Takes back all from `next` on, and keeps no more than `kept` bytes of it in memory. */
void pw_php_region_rewind(pw_php_region *region, char *next, size_t kept);
/* The slow path of pw_php_region_take. */
void pw_php_region_grow(pw_php_region *region, size_t size);

/* Not zeroed; aligned to 8 bytes. */
static inline void *pw_php_region_take(pw_php_region *region, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if ((size_t)(region->usable - region->next) < size) pw_php_region_grow(region, size);
  void *block = region->next;
  region->next += size;
  return block;
}

#endif

#include "lang/php/machine/region.h"

#include "base/memory.h"

#include <assert.h>
#include <setjmp.h>
#include <sys/mman.h>

enum { GROWTH = 4 << 20 };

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
  assert(next >= region->start && next <= region->mapped);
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

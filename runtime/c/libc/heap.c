/* Allocators in terms of the machine's own. */
#include "libc.h"

void *__pw_allocate(void *block, size_t size) {
  return block ? realloc(block, size) : malloc(size);
}

void *reallocarray(void *block, size_t count, size_t size) {
  if (!size || count <= SIZE_MAX / size) return realloc(block, count * size);
  errno = ENOMEM;
  return NULL;
}

void *memalign(size_t alignment, size_t size) { return aligned_alloc(alignment, size); }
void *valloc(size_t size) { return aligned_alloc(PAGE_SIZE, size); }

int posix_memalign(void **block, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1))) return EINVAL;
  void *made = aligned_alloc(alignment, size);
  if (!made) return ENOMEM;
  *block = made;
  return 0;
}

/* The heap has nothing to tune, and nothing to give back. */
int mallopt(UNUSED int parameter, UNUSED int value) { return 1; }
int malloc_trim(UNUSED size_t kept) { return 0; }

char *__pw_copy_string(const char *text) {
  size_t size = strlen(text) + 1;
  return memcpy(__pw_allocate(NULL, size), text, size);
}

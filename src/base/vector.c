#include "base/vector.h"

#include "base/memory.h"

void *pw_vector_grow(void *items, size_t *capacity, size_t wanted, size_t size) {
  if (wanted <= *capacity) return items;
  size_t doubled = *capacity ? 2 * *capacity : 8;
  *capacity = PW_MAX(doubled, wanted);
  return pw_memory_resize(items, *capacity, size);
}

/* qsort and bsearch. The sort is a top-down merge sort, which compares as glibc's does. */
#include "libc.h"

typedef int comparison(const void *left, const void *right);
typedef int comparison_with(const void *left, const void *right, void *context);

typedef struct sorter {
  size_t size;
  comparison *compare; /* or NULL, and then `compare_with` is set */
  comparison_with *compare_with;
  void *context;
  char *spare;
} sorter;

static void merge_sort(const sorter *how, char *items, size_t count) {
  if (count < 2) return;
  size_t size = how->size;
  char *middle = items + count / 2 * size, *end = items + count * size;
  merge_sort(how, items, count / 2);
  merge_sort(how, middle, count - count / 2);
  char *left = items, *right = middle, *out = how->spare;
  for (; left < middle && right < end; out += size) {
    int order =
        how->compare ? how->compare(left, right) : how->compare_with(left, right, how->context);
    if (order <= 0) {
      memcpy(out, left, size);
      left += size;
    } else {
      memcpy(out, right, size);
      right += size;
    }
  }
  memcpy(out, left, (size_t)(middle - left));
  memcpy(items, how->spare, (size_t)(right - items));
}

static void sort(sorter *how, void *items, size_t count) {
  char small[1024];
  size_t room = count * how->size;
  /* A stray element is as a rule met first in the comparison, but no heap has so much room. */
  if (room > INT_MAX) __pw_require_writable(items, room);
  how->spare = room <= sizeof small ? small : __pw_allocate(NULL, room);
  merge_sort(how, items, count);
  if (room > sizeof small) free(how->spare);
  how->spare = NULL;
  __pw_require_writable(items, room);
}

void qsort(void *items, size_t count, size_t size, comparison *compare) {
  sort(&(sorter){.size = size, .compare = compare}, items, count);
}

void qsort_r(void *items, size_t count, size_t size, comparison_with *compare, void *context) {
  sort(&(sorter){.size = size, .compare_with = compare, .context = context}, items, count);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, comparison *compare) {
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = (low + high) / 2;
    const char *item = (const char *)items + middle * size;
    int order = compare(key, item);
    if (order == 0) return (void *)item;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

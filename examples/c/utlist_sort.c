/* The merge sort of utlist.h (Debian's uthash-dev), which no input makes quadratic.
 *
 *   pathwise worst examples/c/utlist_sort.c \
 *     --call 'sort(int keys[n], n)' --size 10000
 *
 * Expect growth n log n, whatever the input.
 */
#include <stdlib.h>
#include <utlist.h>

struct item { int key; struct item *prev, *next; };

static int by_key(const struct item *a, const struct item *b) {
  return (a->key > b->key) - (a->key < b->key);
}

void sort(const int *keys, int n) {
  struct item *items = calloc(n, sizeof *items), *list = NULL;
  for (int i = 0; i < n; i++) {
    items[i].key = keys[i];
    DL_APPEND(list, &items[i]);
  }
  DL_SORT(list, by_key);
  free(items);
}

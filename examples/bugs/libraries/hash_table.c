// call: exercise(unsigned char operations[4], int keys[4], 4)
/* uthash, from Debian's uthash-dev: insertions, deletions and look-ups in any order. */
#include <assert.h>
#include <uthash.h>

struct item {
  int key;
  UT_hash_handle hh;
};

void exercise(const unsigned char *operations, const int *keys, int count) {
  struct item *table = NULL, *item, *next;
  unsigned size = 0;
  for (int i = 0; i < count; i++) {
    HASH_FIND_INT(table, &keys[i], item);
    if (!item && operations[i] == '+') {
      item = malloc(sizeof *item);
      item->key = keys[i];
      HASH_ADD_INT(table, key, item);
      size++;
    } else if (item && operations[i] == '-') {
      HASH_DEL(table, item);
      free(item);
      size--;
    }
    assert(HASH_COUNT(table) == size);
  }
  HASH_ITER(hh, table, item, next) {
    HASH_DEL(table, item);
    free(item);
  }
}

/* One quicksort, of keys that are made from the elements in several ways; and a well-mixed hash. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef int order(const void *, const void *);

static void quick(const void **items, int n, order *compare) {
  while (n > 1) {
    const void *pivot = items[n / 2];
    int less = 0;
    items[n / 2] = items[n - 1];
    for (int i = 0; i < n - 1; i++) {
      const void *item = items[i];
      if (compare(item, pivot) < 0) items[i] = items[less], items[less++] = item;
    }
    items[n - 1] = items[less];
    quick(items, less, compare);
    items += less + 1, n -= less + 1;
  }
}

static void sort(const void *keys, int n, size_t size, order *compare) {
  const void **items = malloc(n * sizeof *items);
  for (int i = 0; i < n; i++) items[i] = (const char *)keys + i * size;
  quick(items, n, compare);
  free(items);
}

static int by_number(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a > b) - (a < b);
}

/* Greatest first, and no two keys are equal. */
void packed(const int *values, int n) {
  int64_t *keys = malloc(n * sizeof *keys);
  for (int i = 0; i < n; i++) keys[i] = -(int64_t)values[i] * n + i * 7 % n;
  sort(keys, n, sizeof *keys, by_number);
  free(keys);
}

static int by_bytes(const void *left, const void *right) {
  return memcmp(left, right, 4);
}

void rows(const unsigned char *bytes, int n) { sort(bytes, n, 4, by_bytes); }

int mixed(const uint64_t *keys, int n) {
  enum { SLOTS = 1024 };
  uint64_t table[SLOTS] = {0};
  int count = 0;
  for (int i = 0; i < n; i++) {
    uint64_t hash = (keys[i] ^ keys[i] >> 31) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 29) * 0xd6e8feb86659fd93;
    unsigned at = (hash ^ hash >> 32) % SLOTS;
    while (table[at] && table[at] != keys[i]) at = (at + 1) % SLOTS;
    count += !table[at];
    table[at] = keys[i];
  }
  return count;
}

/* The rest of search.h: hash tables, arrays and queues. */
#include "../libc.h"

void *calloc(size_t count, size_t size);

typedef struct entry {
  char *key;
  void *data;
} entry;

typedef struct table {
  entry *entries;
  unsigned size, count;
} table;

static table shared;

static bool is_prime(size_t odd) {
  for (size_t divisor = 3; divisor * divisor <= odd; divisor += 2)
    if (odd % divisor == 0) return false;
  return true;
}

/* It holds as many as glibc's does: the next prime. */
int hcreate_r(size_t size, table *made) {
  if (made->entries) return 0;
  if (size > INT_MAX) return !FAIL(ENOMEM);
  for (size = size < 3 ? 3 : size | 1; !is_prime(size);) size += 2;
  *made = (table){calloc(size, sizeof(entry)), (unsigned)size, 0};
  return made->entries != NULL;
}

void hdestroy_r(table *ended) {
  free(ended->entries);
  ended->entries = NULL;
}

int hsearch_r(entry item, int enters, entry **found, table *in) {
  unsigned hash = 0;
  for (const char *at = item.key; *at; at++) hash = hash * 33 + (unsigned char)*at;
  unsigned index = hash % in->size, step = 1 + hash % (in->size - 1);
  for (unsigned tries = 0; tries < in->size; tries++, index = (index + step) % in->size) {
    entry *at = *found = &in->entries[index];
    if (at->key && !strcmp(at->key, item.key)) return 1;
    if (at->key) continue;
    if (!enters) break;
    *at = item;
    in->count++;
    return 1;
  }
  *found = NULL;
  return !FAIL(enters ? ENOMEM : ESRCH);
}

int hcreate(size_t size) { return hcreate_r(size, &shared); }
void hdestroy(void) { hdestroy_r(&shared); }

entry *hsearch(entry item, int enters) {
  entry *found;
  hsearch_r(item, enters, &found, &shared);
  return found;
}

typedef int comparison(const void *left, const void *right);

void *lfind(const void *key, const char *items, const size_t *count, size_t size,
            comparison *compare) {
  for (size_t i = 0; i < *count; i++)
    if (!compare(key, items + i * size)) return (char *)items + i * size;
  return NULL;
}

void *lsearch(const void *key, char *items, size_t *count, size_t size, comparison *compare) {
  void *found = lfind(key, items, count, size, compare);
  return found ? found : memcpy(items + (*count)++ * size, key, size);
}

typedef struct link {
  struct link *next, *previous;
} link;

void insque(link *added, link *previous) {
  link *next = previous ? previous->next : NULL;
  *added = (link){next, previous};
  if (previous) previous->next = added;
  if (next) next->previous = added;
}

void remque(const link *removed) {
  if (removed->next) removed->next->previous = removed->previous;
  if (removed->previous) removed->previous->next = removed->next;
}

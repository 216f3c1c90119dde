// call: exercise(unsigned keys[4])
#include <stdlib.h>

struct node {
  unsigned key;
  struct node *next;
};
static struct node *buckets[1021];

static struct node **bucket(unsigned key) { return &buckets[key % 1021]; }

int exercise(const unsigned *keys) {
  for (int i = 0; i < 3; i++) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){keys[i], *bucket(keys[i])};
    *bucket(keys[i]) = node;
  }
  /* Unlinking forgets that the node may not be the first of its bucket. */
  struct node *first = *bucket(keys[0]);
  if (first->key == keys[0]) {
    *bucket(keys[0]) = first->next;
    free(first);
  } else if (first->next->key == keys[0]) {
    free(first->next);
  }
  for (struct node *at = *bucket(keys[3]); at; at = at->next)
    if (at->key == keys[3]) return 1; // BUG use-after-free
  return 0;
}

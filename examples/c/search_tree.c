/* Builds an unbalanced binary search tree, and looks up one key.
 *
 *   pathwise worst examples/c/search_tree.c \
 *     --call 'build_and_find(int keys[n], n, int wanted)' --size 5000
 *
 * Expect growth n^2, from keys that make the tree a chain.
 */
#include <stdlib.h>

struct node {
  int key;
  struct node *left, *right;
};

int build_and_find(const int *keys, int n, int wanted) {
  struct node *pool = calloc(n, sizeof *pool), *root = NULL;
  for (int i = 0; i < n; i++) {
    struct node **at = &root;
    while (*at) at = keys[i] < (*at)->key ? &(*at)->left : &(*at)->right;
    pool[i].key = keys[i];
    *at = &pool[i];
  }
  struct node *at = root;
  while (at && at->key != wanted) at = wanted < at->key ? at->left : at->right;
  int found = at != NULL;
  free(pool);
  return found;
}

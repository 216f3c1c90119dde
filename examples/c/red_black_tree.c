/* Insertion into the red-black tree of libbsd's sys/tree.h (Debian's libbsd-dev).
 *
 *   pathwise worst examples/c/red_black_tree.c \
 *     --call 'insert_all(int keys[n], n)' --size 10000
 *
 * Expect growth n log n, from keys that keep going down the tree's longest side.
 */
#include <bsd/sys/tree.h>
#include <stdlib.h>

struct node {
  RB_ENTRY(node) links;
  int key;
};

static int compare(const struct node *a, const struct node *b) {
  return (a->key > b->key) - (a->key < b->key);
}

RB_HEAD(tree, node);
RB_GENERATE(tree, node, links, compare)

void insert_all(const int *keys, int n) {
  struct tree tree = RB_INITIALIZER(&tree);
  struct node *nodes = calloc(n, sizeof *nodes);
  for (int i = 0; i < n; i++) {
    nodes[i].key = keys[i];
    RB_INSERT(tree, &tree, &nodes[i]);
  }
  free(nodes);
}

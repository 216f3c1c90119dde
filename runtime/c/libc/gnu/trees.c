/* tsearch and its kin, on AVL trees. glibc's are red-black, so a walk's depths may differ. */
#include "../libc.h"

typedef int comparison(const void *left, const void *right);

typedef struct node {
  const void *key; /* the program reads this */
  struct node *sides[2];
  int height;
} node;

static int height_of(const node *tree) { return tree ? tree->height : 0; }

static void measure(node *tree) {
  int left = height_of(tree->sides[0]), right = height_of(tree->sides[1]);
  tree->height = 1 + (left > right ? left : right);
}

/* Lifts the child on this side into the root's place. */
static void rotate(node **root, int side) {
  node *old = *root, *lifted = old->sides[side];
  old->sides[side] = lifted->sides[!side];
  lifted->sides[!side] = old;
  measure(old);
  measure(lifted);
  *root = lifted;
}

static void balance(node **root) {
  node *tree = *root;
  measure(tree);
  for (int side = 0; side < 2; side++) {
    node *child = tree->sides[side];
    if (height_of(child) < height_of(tree->sides[!side]) + 2) continue;
    if (height_of(child->sides[!side]) > height_of(child->sides[side]))
      rotate(&tree->sides[side], !side);
    return rotate(root, side);
  }
}

/* The side of the tree on which the key lies; or NULL if it is the root's. */
static node **side_for(const void *key, node *tree, comparison *compare) {
  int order = compare(key, tree->key);
  if (!order) return NULL;
  return order < 0 ? &tree->sides[0] : &tree->sides[1];
}

node *tfind(const void *key, node *const *root, comparison *compare) {
  for (node *const *side; root && *root; root = side)
    if (!(side = side_for(key, *root, compare))) return *root;
  return NULL;
}

node *tsearch(const void *key, node **root, comparison *compare) {
  if (!root) return NULL;
  if (!*root) {
    *root = malloc(sizeof(node));
    if (*root) **root = (node){.key = key, .height = 1};
    return *root;
  }
  node **side = side_for(key, *root, compare);
  if (!side) return *root;
  node *found = tsearch(key, side, compare);
  balance(root);
  return found;
}

static node *take_least(node **root) {
  node *least = *root;
  if (!least->sides[0]) {
    *root = least->sides[1];
    return least;
  }
  least = take_least(&least->sides[0]);
  balance(root);
  return least;
}

/* Gives the parent; or for the root, some pointer that is not NULL. */
void *tdelete(const void *key, node **root, comparison *compare) {
  if (!root || !*root) return NULL;
  node *tree = *root, **side = side_for(key, tree, compare);
  if (side) {
    void *parent = tdelete(key, side, compare);
    balance(root);
    return parent == (void *)side ? tree : parent;
  }
  *root = tree->sides[0];
  if (tree->sides[1]) {
    *root = take_least(&tree->sides[1]);
    memcpy((void *)(*root)->sides, (void *)tree->sides, sizeof tree->sides);
    balance(root);
  }
  free(tree);
  return (void *)root;
}

typedef void visitor(const node *tree, int order, intptr_t extra);

/* `extra` is the depth, or if `step` is 0, the program's pointer. */
static void walk(const node *tree, visitor *visit, intptr_t extra, int step) {
  enum { PREORDER, POSTORDER, ENDORDER, LEAF };
  if (!tree || !visit) return;
  if (tree->height == 1) return visit(tree, LEAF, extra);
  visit(tree, PREORDER, extra);
  walk(tree->sides[0], visit, extra + step, step);
  visit(tree, POSTORDER, extra);
  walk(tree->sides[1], visit, extra + step, step);
  visit(tree, ENDORDER, extra);
}

void twalk_r(const node *tree, visitor *visit, intptr_t context) { walk(tree, visit, context, 0); }
void twalk(const node *tree, visitor *visit) { walk(tree, visit, 0, 1); }

void tdestroy(node *tree, void (*release)(void *key)) {
  if (!tree) return;
  tdestroy(tree->sides[0], release);
  tdestroy(tree->sides[1], release);
  release((void *)tree->key);
  free(tree);
}

/* The red-black trees of std::map and std::set. */
#include "cxx.h"

enum { RED, BLACK };
enum { LEFT, RIGHT };

/* A tree's head is a red node too. It and the root are each other's parents, and its children are
 * the first node and the last. */
typedef struct node {
  int colour;
  struct node *parent, *children[2];
} node;

static bool is_red(const node *at) { return at && at->colour == RED; }

static node *outermost(node *at, int side) {
  while (at->children[side]) at = at->children[side];
  return at;
}

/* The neighbour on this side, in order. */
static node *step(node *at, int side) {
  if (at->children[side]) return outermost(at->children[side], !side);
  node *above = at->parent;
  for (; at == above->children[side]; above = above->parent) at = above;
  /* Going up from the last node, which was the root, passes the head and comes back. */
  return at->children[side] == above ? at : above;
}

DEFINE(node *, next_node, (node * at), "_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base") {
  return step(at, RIGHT);
}

DEFINE(node *, next_const_node, (node * at), "_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base") {
  return step(at, RIGHT);
}

DEFINE(node *, previous_node, (node * at), "_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base") {
  bool is_head = at->colour == RED && at->parent->parent == at;
  return is_head ? at->children[RIGHT] : step(at, LEFT);
}

DEFINE(node *, previous_const_node, (node * at),
       "_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base") {
  return previous_node(at);
}

/* Hangs the other node, which may be null, where the old one hangs. */
static void replace(node *head, node *old, node *other) {
  node *above = old->parent;
  if (other) other->parent = above;
  if (above == head)
    head->parent = other;
  else
    above->children[above->children[RIGHT] == old] = other;
}

static void attach(node *above, int side, node *below) {
  above->children[side] = below;
  if (below) below->parent = above;
}

/* Moves the node down to this side of its other child. */
static void rotate(node *head, node *at, int side) {
  node *risen = at->children[!side];
  replace(head, at, risen);
  attach(at, !side, risen->children[side]);
  attach(risen, side, at);
}

DEFINE(void, insert_node, (bool goes_left, node *at, node *above, node *head),
       "_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_") {
  *at = (node){.colour = RED, .parent = above};
  if (above == head) {
    head->parent = head->children[LEFT] = head->children[RIGHT] = at;
  } else {
    above->children[!goes_left] = at;
    if (head->children[!goes_left] == above) head->children[!goes_left] = at;
  }
  while (at != head->parent && at->parent->colour == RED) {
    node *parent = at->parent, *grandparent = parent->parent;
    int side = grandparent->children[RIGHT] == parent;
    node *uncle = grandparent->children[!side];
    grandparent->colour = RED;
    if (is_red(uncle)) {
      parent->colour = uncle->colour = BLACK;
      at = grandparent;
      continue;
    }
    if (at == parent->children[!side]) rotate(head, parent, side);
    grandparent->children[side]->colour = BLACK;
    rotate(head, grandparent, !side);
    break;
  }
  head->parent->colour = BLACK;
}

/* The paths through `at`, which may be null and hangs from `above`, lack one black node. */
static void restore_height(node *head, node *at, node *above) {
  for (; above != head && !is_red(at); at = above, above = above->parent) {
    int side = above->children[LEFT] != at;
    if (is_red(above->children[!side])) {
      above->children[!side]->colour = BLACK;
      above->colour = RED;
      rotate(head, above, side);
    }
    node *sibling = above->children[!side];
    if (!is_red(sibling->children[LEFT]) && !is_red(sibling->children[RIGHT])) {
      sibling->colour = RED;
      continue;
    }
    if (!is_red(sibling->children[!side])) {
      rotate(head, sibling, !side);
      sibling = sibling->parent;
    }
    sibling->colour = above->colour;
    above->colour = sibling->children[!side]->colour = BLACK;
    rotate(head, above, side);
    return;
  }
  if (at) at->colour = BLACK;
}

DEFINE(node *, erase_node, (node * old, node *head),
       "_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_") {
  for (int side = LEFT; side <= RIGHT; side++)
    if (head->children[side] == old)
      head->children[side] =
          old->children[!side] ? outermost(old->children[!side], side) : old->parent;
  /* A node with two children gives its place to the next, whose own place is the one that goes. */
  bool is_full = old->children[LEFT] && old->children[RIGHT];
  node *moved = is_full ? outermost(old->children[RIGHT], LEFT) : old;
  node *child = moved->children[!moved->children[LEFT]], *above = moved->parent;
  int colour = moved->colour;
  replace(head, moved, child);
  if (is_full) {
    if (above == old) above = moved;
    replace(head, old, moved);
    attach(moved, LEFT, old->children[LEFT]);
    attach(moved, RIGHT, old->children[RIGHT]);
    moved->colour = old->colour;
  }
  if (colour == BLACK) restore_height(head, child, above);
  return old;
}

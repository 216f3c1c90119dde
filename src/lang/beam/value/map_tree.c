/* Nodes split when full and vanish when empty, so the height, and with it the recursion here, is at
 * most the logarithm of the number of insertions. */
#include "lang/beam/value/map_tree.h"

#include <assert.h>
#include <string.h>

enum { MAX_WIDTH = 7 };

struct pw_beam_tree {
  uint32_t size; /* entries at or below */
  uint8_t width;
  bool is_leaf;
  pw_beam_value first_key;
  /* Then `width` entries or children. */
};

/* What replaces a node: none, one or two. */
typedef struct pieces {
  const pw_beam_tree *nodes[2];
  size_t count;
} pieces;

static const pw_beam_map_entry *entries_of(const pw_beam_tree *leaf) {
  return (const pw_beam_map_entry *)(leaf + 1);
}
static const pw_beam_tree *const *children_of(const pw_beam_tree *node) {
  return (const pw_beam_tree *const *)(node + 1);
}

static size_t item_size(bool is_leaf) {
  return is_leaf ? sizeof(pw_beam_map_entry) : sizeof(pw_beam_tree *);
}

static const pw_beam_tree *new_node(pw_arena *heap, bool is_leaf, const void *items, size_t width) {
  assert(width >= 1 && width <= MAX_WIDTH);
  pw_beam_tree *node = pw_beam_allocate(heap, sizeof *node + width * item_size(is_leaf));
  memcpy(node + 1, items, width * item_size(is_leaf));
  node->width = (uint8_t)width;
  node->is_leaf = is_leaf;
  node->first_key = is_leaf ? entries_of(node)->key : children_of(node)[0]->first_key;
  node->size = 0;
  for (size_t i = 0; i < width; i++) node->size += is_leaf ? 1 : children_of(node)[i]->size;
  return node;
}

const pw_beam_tree *pw_beam_tree_new(pw_arena *heap, pw_beam_columns entries) {
  if (entries.count <= MAX_WIDTH) {
    pw_beam_map_entry items[MAX_WIDTH];
    for (size_t i = 0; i < entries.count; i++)
      items[i] = (pw_beam_map_entry){entries.keys[i], entries.values[i]};
    return new_node(heap, true, items, entries.count);
  }
  const pw_beam_tree *children[MAX_WIDTH];
  size_t width = PW_MIN((entries.count + MAX_WIDTH - 1) / MAX_WIDTH, MAX_WIDTH);
  for (size_t i = 0; i < width; i++) {
    size_t from = entries.count * i / width, to = entries.count * (i + 1) / width;
    children[i] = pw_beam_tree_new(
        heap, (pw_beam_columns){entries.keys + from, entries.values + from, to - from});
  }
  return new_node(heap, false, children, width);
}

/* The child that holds a position, which becomes relative to it. The last also holds the end. */
static size_t child_at(const pw_beam_tree *node, size_t *index) {
  size_t at = 0;
  for (; at + 1 < node->width && *index >= children_of(node)[at]->size; at++)
    *index -= children_of(node)[at]->size;
  return at;
}

pw_beam_map_entry pw_beam_tree_entry(const pw_beam_tree *tree, size_t index) {
  while (!tree->is_leaf) tree = children_of(tree)[child_at(tree, &index)];
  return entries_of(tree)[index];
}

void pw_beam_tree_read(const pw_beam_tree *tree, pw_beam_value *keys, pw_beam_value *values) {
  for (size_t i = 0, done = 0; i < tree->width; i++) {
    if (tree->is_leaf) {
      keys[i] = entries_of(tree)[i].key;
      values[i] = entries_of(tree)[i].value;
    } else {
      pw_beam_tree_read(children_of(tree)[i], keys + done, values + done);
      done += children_of(tree)[i]->size;
    }
  }
}

const pw_beam_map_entry *pw_beam_tree_locate(const pw_beam_key_order *order,
                                             const pw_beam_tree *tree, pw_beam_value key,
                                             size_t *low, size_t *high) {
  while (!tree->is_leaf) {
    const pw_beam_tree *const *child = children_of(tree), *const *last = child + tree->width - 1;
    for (; child < last && *low + (*child)->size < *high; *low += (*child++)->size)
      if (pw_beam_order_keys(order, key, child[1]->first_key) < 0) break;
    tree = *child;
  }
  *high = PW_MIN(*high, *low + tree->size);
  return entries_of(tree);
}

/* The node with `removed` of its items replaced by `count` others. */
static pieces replace(pw_arena *heap, const pw_beam_tree *node, size_t at, size_t removed,
                      const void *added, size_t count) {
  size_t size = item_size(node->is_leaf), width = node->width - removed + count;
  pw_beam_map_entry buffer[MAX_WIDTH + 1];
  char *items = (char *)buffer;
  const char *old = (const char *)(node + 1);
  memcpy(items, old, at * size);
  if (count) memcpy(items + at * size, added, count * size);
  memcpy(items + (at + count) * size, old + (at + removed) * size, (width - at - count) * size);
  if (!width) return (pieces){0};
  size_t first = width > MAX_WIDTH ? width / 2 : width;
  pieces result = {{new_node(heap, node->is_leaf, items, first)}, 1};
  if (first < width)
    result.nodes[result.count++] =
        new_node(heap, node->is_leaf, items + first * size, width - first);
  return result;
}

static pieces splice(pw_arena *heap, const pw_beam_tree *node, size_t index, size_t removed,
                     const pw_beam_map_entry *added) {
  if (node->is_leaf) return replace(heap, node, index, removed, added, added != NULL);
  size_t at = child_at(node, &index);
  pieces below = splice(heap, children_of(node)[at], index, removed, added);
  return replace(heap, node, at, 1, below.nodes, below.count);
}

const pw_beam_tree *pw_beam_tree_splice(pw_arena *heap, const pw_beam_tree *tree, size_t index,
                                        size_t removed, const pw_beam_map_entry *added) {
  pieces top = splice(heap, tree, index, removed, added);
  tree = top.count == 1 ? top.nodes[0] : new_node(heap, false, top.nodes, top.count);
  while (!tree->is_leaf && tree->width == 1) tree = children_of(tree)[0];
  return tree;
}

/* Builds arrays of pointers, lists and trees from flat inputs, for a call's wrapper. None of it
 * counts as the program's cost, and each piece is a block of its own that the program may free.
 *
 * A reproducer starts with this text, so it includes nothing and defines only reserved names. */

/* A copy of the bytes, and then so many NULs. */
void *__pw_build_copy(const void *bytes, long size, long nuls) {
  char *copy = (char *)__builtin_calloc(size + nuls, 1);
  if (size) __builtin_memcpy(copy, bytes, size);
  return copy;
}

/* Pointers to a copy of each row, and then so many null pointers. */
void *__pw_build_rows(const void *bytes, long count, long size, long nuls, long nulls) {
  void **rows = (void **)__builtin_calloc(count + nulls, sizeof *rows);
  long i;
  for (i = 0; i < count; i++) rows[i] = __pw_build_copy((const char *)bytes + i * size, size, nuls);
  return rows;
}

/* The same number, which on each path no longer depends on the input. */
long __pw_build_count(long count) {
  long known = 0;
  while (known < count) known++;
  return known;
}

/* Pointers to zeroed nodes, and then a null pointer. */
void **__pw_build_nodes(long count, long size) {
  void **nodes = (void **)__builtin_calloc(count + 1, sizeof *nodes);
  long i;
  for (i = 0; i < count; i++) nodes[i] = __builtin_calloc(1, size);
  return nodes;
}

/* How many of the nodes a byte gives to a subtree: from none for 0, evenly up to all for 255. It
 * bisects, so that there is one path for each answer. */
static long __pw_build_share(unsigned char byte, long nodes) {
  long least = 0, most = nodes;
  while (least < most) {
    long middle = (least + most + 1) / 2, needed = (middle * 256 + nodes) / (nodes + 1);
    if (byte >= (needed < 255 ? needed : 255))
      least = middle;
    else
      most = middle - 1;
  }
  return least;
}

/* Where a node stands, as the node before it decides. */
struct __pw_build_place {
  long size; /* of its subtree */
  void *previous, *parent, *holder;
};

static int __pw_build_leads_on(char kind) { return kind == 'n' || kind == 'c'; }

/* What a link that leads back is set to. */
static void *__pw_build_back(char kind, const struct __pw_build_place *place) {
  return kind == 'b' ? place->previous : kind == 'p' ? place->parent : place->holder;
}

/* Links the nodes, which are in preorder. Each link has an offset in the node and a kind: 'n' for
 * the next node, 'c' for a child, 'b' for the node before, 'p' for the parent, and 'h' for the
 * pointer that holds the node. The links that lead on share out the nodes that follow, each but the
 * last by a byte of the shape. Gives the address of the null pointer that ends a list. */
void *__pw_build_links(void **nodes, long count, const char *kinds, const long *offsets,
                       const unsigned char *shape, void *holder) {
  struct __pw_build_place *places =
      (struct __pw_build_place *)__builtin_calloc(count + 1, sizeof *places);
  long i, k, last = -1;
  for (k = 0; kinds[k]; k++)
    if (__pw_build_leads_on(kinds[k])) last = k;
  places[0].size = count;
  places[0].holder = holder;
  for (i = 0; i < count; i++) {
    long rest = places[i].size - 1, next = i + 1;
    for (k = 0; kinds[k]; k++) {
      void *link = (char *)nodes[i] + offsets[k], *target = 0;
      long share = 0;
      if (__pw_build_leads_on(kinds[k]))
        share = k == last ? rest : __pw_build_share(*shape++, rest);
      else
        target = __pw_build_back(kinds[k], &places[i]);
      if (share) {
        target = nodes[next];
        places[next].size = share;
        places[next].previous = kinds[k] == 'n' ? nodes[i] : 0;
        places[next].parent = kinds[k] == 'n' ? places[i].parent : nodes[i];
        places[next].holder = link;
      }
      __builtin_memcpy(link, &target, sizeof target);
      if (k == last) holder = link;
      next += share;
      rest -= share;
    }
  }
  __builtin_free(places);
  return holder;
}

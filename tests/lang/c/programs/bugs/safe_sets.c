// call: connect(unsigned char edges[6])
#include <assert.h>

static int root(const int *parents, int node) {
  while (parents[node] != node) node = parents[node];
  return node;
}

int connect(const unsigned char *edges) {
  int parents[16];
  for (int i = 0; i < 16; i++) parents[i] = i;
  for (int i = 0; i < 6; i += 2)
    parents[root(parents, edges[i] & 15)] = root(parents, edges[i + 1] & 15);
  assert(root(parents, edges[0] & 15) == root(parents, edges[1] & 15));
  return 0;
}

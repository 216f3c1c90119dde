/* Bellman-Ford on a complete graph, stopping after a round that changes nothing.
 *
 *   pathwise worst examples/c/bellman_ford.c \
 *     --call 'bellman_ford(int w[n][n] in 1..100000, n)' --size 50
 *
 * Expect growth n^3, from shortest paths that run against the order of the scan.
 */
#include <stdlib.h>

enum { FAR = 1000000000 };

int bellman_ford(const int *w, int n) {
  int *dist = malloc(n * sizeof *dist);
  for (int v = 0; v < n; v++) dist[v] = v ? FAR : 0;
  for (int changed = 1; changed;) {
    changed = 0;
    for (int u = 0; u < n; u++)
      for (int v = 0; v < n; v++)
        if (dist[u] + w[u * n + v] < dist[v]) {
          dist[v] = dist[u] + w[u * n + v];
          changed = 1;
        }
  }
  int last = dist[n - 1];
  free(dist);
  return last;
}

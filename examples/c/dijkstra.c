/* Dijkstra's shortest paths over a matrix of weights.
 *
 *   pathwise worst examples/c/dijkstra.c \
 *     --call 'dijkstra(int w[n][n] in 1..100000, n, 0)' --size 500
 *
 * Expect growth n^2, from weights with which every edge examined shortens a path.
 */
#include <stdlib.h>

enum { FAR = 1000000000 };

int dijkstra(const int *w, int n, int source) {
  int *dist = malloc(n * sizeof *dist), *from = calloc(n, sizeof *from);
  char *done = calloc(n, 1);
  for (int v = 0; v < n; v++) dist[v] = FAR;
  dist[source] = 0;
  for (int round = 0; round < n; round++) {
    int u = -1, nearest = FAR;
    for (int v = 0; v < n; v++)
      if (!done[v] && dist[v] < nearest) nearest = dist[u = v];
    done[u] = 1;
    for (int v = 0; v < n; v++)
      if (!done[v] && dist[u] + w[u * n + v] < dist[v]) {
        dist[v] = dist[u] + w[u * n + v];
        from[v] = u;
      }
  }
  int last = dist[n - 1];
  free(dist), free(from), free(done);
  return last;
}

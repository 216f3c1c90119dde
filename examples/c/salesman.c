/* The travelling salesman, by branch and bound.
 *
 *   pathwise worst examples/c/salesman.c \
 *     --call 'shortest_tour(int d[n][n] in 1..1000, n)' --size 10
 *
 * Expect growth exponential, from distances that never let the bound cut a branch.
 */
#include <stdlib.h>

static int best;

static void extend(const int *d, int n, char *visited, int city, int count, int length) {
  if (length >= best) return;
  if (count == n) {
    if (length + d[city * n] < best) best = length + d[city * n];
    return;
  }
  visited[city] = 1;
  for (int next = 0; next < n; next++)
    if (!visited[next]) extend(d, n, visited, next, count + 1, length + d[city * n + next]);
  visited[city] = 0;
}

int shortest_tour(const int *d, int n) {
  char *visited = calloc(n, 1);
  best = 1000000000;
  extend(d, n, visited, 0, 1, 0);
  free(visited);
  return best;
}

/* Third-party code: a priority queue made with utlist.h (Debian's uthash-dev).
 *
 *   pathwise worst examples/c/utlist_inorder.c \
 *     --call 'schedule(int deadline[n], n)' --size 3000
 *
 * Expect growth n^2, from ascending deadlines.
 */
#include <stdlib.h>
#include <utlist.h>

struct job {
  int deadline;
  struct job *prev, *next;
};

static int by_deadline(const struct job *a, const struct job *b) {
  return (a->deadline > b->deadline) - (a->deadline < b->deadline);
}

void schedule(const int *deadline, int n) {
  struct job *jobs = calloc(n, sizeof *jobs), *queue = NULL;
  for (int i = 0; i < n; i++) {
    jobs[i].deadline = deadline[i];
    DL_INSERT_INORDER(queue, &jobs[i], by_deadline);
  }
  free(jobs);
}

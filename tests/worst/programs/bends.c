/* Costs whose growth changes with the size, and calls whose growth cannot be judged. */
#include <stdlib.h>

int undefined(int);

static long spin(long turns) {
  long sum = 0;
  for (long i = 0; i < turns; i++) sum += i & 3;
  return sum;
}

/* Quadratic up to the cap, and linear from there on. */
long capped(const int *a, int n, int cap) {
  long work = 0;
  for (int i = 0, depth = 0; i < n; i++)
    if (a[i] == 1 && depth < cap) work += spin(++depth);
  return work;
}

/* Linear until a buffer is full, and quadratic from there on. */
long spill(int n, int room) {
  long work = 0;
  for (int i = 0; i < n; i++) work += i < room ? 1 : spin(i - room);
  return work;
}

/* Linear on both sides of a switch to a dearer method. */
long dearer(int n, int threshold) { return spin(n < threshold ? n : 20L * n); }

/* Quadratic past one size, and refused past another. */
long refuse(int n) { return n > 1000 ? -1 : spin(n > 500 ? (long)n * n : n); }

/* A quadratic term that has hardly begun to show beside a linear one. */
long faint(int n) { return spin(20L * n + (long)n * n / 2000); }

/* Linear, in steps that fall between the halvings of a size. */
long grow(int n) {
  long work = spin(n);
  for (long room = 4; room < n; room += room / 2) work += spin(room);
  return work;
}

/* Equal neighbours cost the most, but only rising ones turn quadratic, and only after the race. */
long late(const int *a, int n) {
  long work = 0;
  for (int i = 1, run = 0; i < n; i++) {
    if (a[i] == a[i - 1]) work += spin(2);
    run = a[i] > a[i - 1] ? run + 1 : 0;
    if (run > 35000) work += spin((run - 35000) / 512);
  }
  return work;
}

/* The quadratic input overruns the stack of open brackets. */
long overrun(const int *a, int n) {
  static char open[100];
  long work = 0;
  for (int i = 0, depth = 0; i < n; i++)
    if (a[i] == -7) open[depth++] = 1, work += spin(depth);
  return work;
}

long cut(const int *a, int n) {
  long work = 0;
  for (int i = 0; i < n; i++)
    if (a[i] == 424242) work += undefined(i);
  return work;
}

int first(const int *a, int n) { return n ? a[0] : 0; }

int find(const int *a, int n, int key) {
  int low = 0;
  while (low < n) {
    int middle = (low + n) / 2;
    if (a[middle] < key)
      low = middle + 1;
    else
      n = middle;
  }
  return low;
}

static int has_pattern_at(const int *a, int reach) {
  for (int k = 1; k <= reach && k <= 100; k++)
    if ((long)a[k] - a[0] == (long)a[0] - a[-k]) return 1;
  return 0;
}

/* Quadratic only if the elements neither repeat nor count, as in no pattern. */
long scattered(const int *a, int n) {
  if (n < 8 || has_pattern_at(a + n / 4, n / 4 - 1) || has_pattern_at(a + n - n / 4, n / 4 - 1)) return 0;
  long work = 0;
  for (int i = 0; i < n; i++) work += spin(i);
  return work;
}

struct ring { struct ring *next, *prev; };

/* Given by its name alone, only the key grows. */
int keyed(const struct ring *list, const char *key) {
  int count = 0;
  for (const struct ring *at = list->next; at != list; at = at->next) count++;
  while (*key++) count++;
  return count;
}

// call: count(unsigned char text[10])
/* Keeps one tally in each kind of memory. A path that resumed with a part of another's state would
 * make them differ. */
#include <assert.h>
#include <stdlib.h>

static int small, large[5000], squares[300];
static unsigned char seen[10];

struct link {
  struct link *next;
};

static void scan(const unsigned char *text, int at, int *local, int held, struct link *list,
                 int *block) {
  for (int i = 0; i < 40; i++) assert(squares[i * 7] == 49 * i * i);
  if (at == 10) {
    int links = 0;
    for (; list; list = list->next) links++;
    assert(small == held && *local == held && links == held && block[999] == held);
    for (int i = 0; i < 10; i++) assert(seen[i] == (large[400 * i] ? text[i] : 0));
    return;
  }
  if (text[at] > 'm') {
    struct link *link = malloc(sizeof *link);
    link->next = list;
    list = link;
    block = realloc(block, (1001 + at) * sizeof *block);
    small++, held++, ++*local, block[999]++, large[400 * at]++;
    seen[at] = text[at];
  }
  scan(text, at + 1, local, held, list, block);
}

void count(const unsigned char *text) {
  int local = 0;
  for (int i = 0; i < 300; i++) squares[i] = i * i;
  scan(text, 0, &local, 0, NULL, calloc(1000, sizeof(int)));
}

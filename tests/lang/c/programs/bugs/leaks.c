// call: leaks(int mode in 0..7, unsigned char at in 0..3, unsigned char other in 0..3)
#include <stdlib.h>
#include <string.h>

struct node {
  struct node *next;
  char *name, *spare;
};

static char *slots[4];

struct node leaks(int mode, unsigned char at, unsigned char other) {
  struct node result = {0, strdup("returned"), 0};
  char *inner = (char *)malloc(8) + 4;
  if (mode == 1) {
    struct node *head = calloc(1, sizeof *head); // BUG leak
    head->next = head;
    head->name = strdup("owned by the head");
    head->spare = 0;
    (void)strdup("lost as well"); // BUG leak
  }
  if (mode == 2) {
    slots[at] = malloc(1); // BUG leak
    slots[other] = malloc(2);
  }
  if (mode == 3) exit(0);
  if (mode == 4) {
    result.spare = malloc(at + 1); // BUG leak
    result.spare = 0;
    exit(0);
  }
  result.spare = inner;
  return result;
}

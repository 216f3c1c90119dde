/* Inserts keys into a sorted linked list.
 *
 *   pathwise worst examples/c/sorted_list.c \
 *     --call 'insert_all(int keys[n], n)' --size 5000
 *
 * Expect growth n^2, from ascending keys: each walks the whole list.
 */
#include <stdlib.h>

struct node {
  int key;
  struct node *next;
};

void insert_all(const int *keys, int n) {
  struct node *head = NULL;
  for (int i = 0; i < n; i++) {
    struct node **at = &head;
    while (*at && (*at)->key < keys[i]) at = &(*at)->next;
    struct node *fresh = malloc(sizeof *fresh);
    *fresh = (struct node){keys[i], *at};
    *at = fresh;
  }
  while (head) {
    struct node *next = head->next;
    free(head);
    head = next;
  }
}

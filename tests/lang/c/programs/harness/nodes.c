/* Lists, trees and arrays of strings. The functions that end in _holds assert how theirs is built. */
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

struct node { int value; struct node *next; };
struct tree { int key; struct tree *left, *right, *parent; };

int last(const struct node *list) { while (list->next) list = list->next; return list->value; }
int twice(struct node *one) { return one->value & 1; }

void drop(struct node **head, int value) {
  for (struct node *at = *head; at; at = at->next)
    if (at != *head && at->next && at->value == value && value == 7) free(at);
}

int zigzag(const struct tree *t) {
  return t && !t->right && t->left && !t->left->left && t->left->right ? 1 / (t->left->right->key != 5) : 0;
}

int longer(struct node *a, struct node *b) { return 1 / !(a && a->next && b && !b->next); }

int find(char **words, int count) { return count == 2 && !strcmp(words[1], "hi") ? *words[2] : 0; }

struct entry { struct entry *prev; char *name; char tag[3]; struct queue *owner; struct entry *next; };
struct queue { size_t count; struct entry *tail, *head, *last; pthread_mutex_t lock; };

void queue_holds(struct queue *q) {
  pthread_mutex_lock(&q->lock);
  struct entry *before = NULL;
  size_t count = 0;
  for (struct entry *at = q->head; at; before = at, at = at->next, count++)
    assert(at->prev == before && at->owner == q && !at->name[8] && !at->tag[2]);
  assert(q->tail == before && q->last == before && q->count == count);
}

struct job { int id; TAILQ_ENTRY(job) link; };
TAILQ_HEAD(jobs, job);
struct list_head { struct list_head *next, *prev; };
struct device { int id; struct list_head users; };

void jobs_holds(struct jobs *all, struct device *device) {
  assert(device->users.next == &device->users && device->users.prev == &device->users);
  struct job extra;
  TAILQ_INSERT_TAIL(all, &extra, link);
  for (struct job *at; (at = TAILQ_FIRST(all)) != &extra; free(at)) TAILQ_REMOVE(all, at, link);
}

struct item { struct item *next, *prev, *child, *parent; };

static int walk(const struct item *at, const struct item *before, const struct item *parent) {
  if (!at) return 0;
  assert(at->prev == before && at->parent == parent);
  return 1 + walk(at->next, at, parent) + walk(at->child, NULL, at);
}

int items_holds(const struct item *root) { return walk(root, NULL, NULL); }

struct trie { struct trie *children[3]; };

int trie_holds(const struct trie *t) {
  return t ? 1 + trie_holds(t->children[0]) + trie_holds(t->children[1]) + trie_holds(t->children[2]) : 0;
}

void arguments_holds(int argc, char *argv[]) { assert(argv[0] && argv[argc - 1] && !argv[argc]); }

int size(const struct tree *t) { return t ? size(t->left) + 1 + size(t->right) : 0; }
int sizes(const struct tree *t) { return t ? size(t) + sizes(t->left) + sizes(t->right) : 0; }
int leftmost(const struct tree *t) { while (t->left) t = t->left; return t->key; }

int search(const struct tree *t, int key) {
  while (t && t->key != key) t = key < t->key ? t->left : t->right;
  return t != NULL;
}

int match(const char *text, int n, const char *pattern, int m) { return n >= m && !memcmp(text, pattern, m); }
int corner(int **rows, int n) { return n ? 1 / (rows[n - 1][n - 1] != 3) : 0; }

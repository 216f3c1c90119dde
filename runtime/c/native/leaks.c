#define _GNU_SOURCE
#include "leaks.h"

#include "driver.h"

#include <search.h>
#include <stdlib.h>
#include <unistd.h>

extern char __data_start[], _end[];

typedef struct block {
  uintptr_t start, end;
  uint64_t place_number;
  bool is_reached;
  struct block *next_pending;
} block;

/* Neither the tree nor its nodes are blocks of the program, so they keep nothing. */
static void *tree;
static block *pending;

/* A pointer just past the end of a block keeps it too. Headers lie between blocks. */
static int compare(const void *first, const void *second) {
  const block *left = first, *right = second;
  return (left->start > right->end) - (left->end < right->start);
}

static block *find(uintptr_t address) {
  block **found = tfind(&(block){.start = address, .end = address}, &tree, compare);
  return found ? *found : NULL;
}

void __pw_leaks_add(void *start, size_t size, bool can_leak) {
  block *added = malloc(sizeof *added);
  if (!added) __pw_out_of_memory();
  *added = (block){(uintptr_t)start, (uintptr_t)start + size, __pw_place, !can_leak, NULL};
  if (!tsearch(added, &tree, compare)) __pw_out_of_memory();
}

void __pw_leaks_remove(void *start) {
  block *removed = find((uintptr_t)start);
  tdelete(removed, &tree, compare);
  free(removed);
}

static void enqueue(block *reached) {
  reached->is_reached = true;
  reached->next_pending = pending;
  pending = reached;
}

static void scan(uintptr_t start, uintptr_t end) {
  for (start += -start % sizeof start; start + sizeof start <= end; start += sizeof start) {
    block *reached = find(*(const uintptr_t *)start);
    if (reached && !reached->is_reached) enqueue(reached);
  }
}

static void enqueue_root(const void *node, VISIT order, int depth) {
  (void)depth;
  block *root = *(block *const *)node;
  if ((order == leaf || order == postorder) && root->is_reached) enqueue(root);
}

static void send_leak(const void *node, VISIT order, int depth) {
  (void)depth;
  const block *leaked = *(block *const *)node;
  if ((order == leaf || order == postorder) && !leaked->is_reached &&
      write(STDOUT_FILENO, &leaked->place_number, sizeof leaked->place_number) < 0)
    _exit(1);
}

void __pw_leaks_send(void) {
  twalk(tree, enqueue_root);
  scan((uintptr_t)__data_start, (uintptr_t)_end);
  while (pending) {
    const block *next = pending;
    pending = next->next_pending;
    scan(next->start, next->end);
  }
  twalk(tree, send_leak);
}

/* The rings of std::list, in which the list itself is one of the links. */
#include "cxx.h"

typedef struct link {
  struct link *next, *previous;
} link;

#define MEMBER(name) "_ZNSt8__detail15_List_node_base" name

static void join(link *first, link *second) {
  first->next = second;
  second->previous = first;
}

DEFINE(void, hook_link, (link * self, link *before), MEMBER("7_M_hookEPS0_")) {
  join(before->previous, self);
  join(self, before);
}

DEFINE(void, unhook_link, (link * self), MEMBER("9_M_unhookEv")) {
  join(self->previous, self->next);
}

/* Moves the links from `first` up to `end` to just before this one. */
DEFINE(void, transfer_links, (link * self, link *first, link *end),
       MEMBER("11_M_transferEPS0_S1_")) {
  if (self == end) return;
  link *last = end->previous;
  join(first->previous, end);
  join(self->previous, first);
  join(last, self);
}

DEFINE(void, reverse_links, (link * self), MEMBER("10_M_reverseEv")) {
  link *at = self;
  do {
    link *next = at->next;
    at->next = at->previous;
    at = at->previous = next;
  } while (at != self);
}

/* Makes `list` the head of the ring that `old` was, whose links were `ends`. */
static void take_ring(link *list, const link *old, link ends) {
  join(list, ends.next == old ? list : ends.next);
  join(ends.previous == old ? list : ends.previous, list);
}

DEFINE(void, swap_lists, (link * left, link *right), MEMBER("4swapERS0_S1_")) {
  link ends = *left;
  take_ring(left, right, *right);
  take_ring(right, left, ends);
}

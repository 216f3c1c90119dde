#include "page/check/route.h"

void pw_check_routes_start(pw_check_routes *self, pw_markup *trace, pw_decider *decider) {
  *self = (pw_check_routes){trace, .decider = decider};
  PW_PUSH(self->links, (pw_check_link){0});
}

void pw_check_routes_free(pw_check_routes *self) {
  PW_RELEASE(self->links);
  PW_RELEASE(self->clauses);
}

uint32_t pw_check_route_extend(pw_check_routes *self, uint32_t route, pw_check_link link) {
  link.previous = route;
  link.turn = self->links.items[route].is_fact ? self->links.items[route].turn : route;
  PW_PUSH(self->links, link);
  return (uint32_t)self->links.count - 1;
}

static uint32_t add_clause(pw_decider *decider, pw_clause clause) {
  PW_PUSH(decider->clauses, clause);
  return (uint32_t)decider->clauses.count;
}

static uint32_t clause_of(pw_check_routes *self, uint32_t number) {
  pw_check_link *link = &self->links.items[number];
  if (!number || link->clause) return link->clause;
  pw_clause clause = {link->branch ? pw_markup_guard(self->trace, link->branch) : PW_ALWAYS,
                      link->branch && link->holds != link->is_fact, clause_of(self, link->inner)};
  return link->clause = add_clause(self->decider, clause);
}

/* In the order in which the walk met them. */
static void require(pw_check_routes *self, uint32_t route, bool are_facts, size_t most) {
  size_t first = self->clauses.count;
  for (; route && self->clauses.count - first < most;
       route = are_facts ? self->links.items[route].previous : self->links.items[route].turn)
    if (self->links.items[route].is_fact == are_facts) PW_PUSH(self->clauses, route);
  uint32_t *items = self->clauses.items;
  for (size_t low = first, high = self->clauses.count; low + 1 < high; low++) {
    uint32_t swapped = items[--high];
    items[high] = items[low];
    items[low] = swapped;
  }
  for (size_t i = first; i < self->clauses.count; i++) items[i] = clause_of(self, items[i]);
}

void pw_check_require_turns(pw_check_routes *self, uint32_t route) {
  require(self, route, false, SIZE_MAX);
}

void pw_check_require_facts(pw_check_routes *self, uint32_t route, size_t most) {
  require(self, route, true, most);
}

void pw_check_require(pw_check_routes *self, pw_guard guard, bool holds) {
  PW_PUSH(self->clauses, add_clause(self->decider, (pw_clause){guard, holds, 0}));
}

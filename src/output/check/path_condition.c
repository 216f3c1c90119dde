#include "output/check/path_condition.h"

#include <assert.h>

void pw_check_paths_start(pw_check_paths *self, pw_markup *markup, pw_decider *decider) {
  *self = (pw_check_paths){markup, .decider = decider};
  PW_PUSH(self->links, (pw_check_link){0});
}

void pw_check_paths_free(pw_check_paths *self) {
  PW_RELEASE(self->links);
  PW_RELEASE(self->clauses);
}

pw_check_path pw_check_path_extend(pw_check_paths *self, pw_check_path path, pw_check_link link) {
  assert(path < self->links.count && (link.is_survival || (link.branch && !link.inner)));
  link.previous = path;
  link.last_branch =
      self->links.items[path].is_survival ? self->links.items[path].last_branch : path;
  PW_PUSH(self->links, link);
  return (uint32_t)self->links.count - 1;
}

static uint32_t add_clause(pw_decider *decider, pw_decider_clause clause) {
  PW_PUSH(decider->clauses, clause);
  return (uint32_t)decider->clauses.count;
}

static uint32_t clause_of(pw_check_paths *self, pw_check_path number) {
  pw_check_link *link = &self->links.items[number];
  if (!number || link->clause) return link->clause;
  pw_decider_clause clause = {
      link->branch ? pw_markup_condition(self->markup, link->branch) : PW_BDD_TRUE,
      link->branch && link->holds != link->is_survival, clause_of(self, link->inner)};
  return link->clause = add_clause(self->decider, clause);
}

/* Adds the links of one sort, in the order in which the traversal met them. */
static void require(pw_check_paths *self, pw_check_path path, bool are_survivals, size_t most) {
  size_t first = self->clauses.count;
  for (; path && self->clauses.count - first < most;
       path = are_survivals ? self->links.items[path].previous
                            : self->links.items[path].last_branch)
    if (self->links.items[path].is_survival == are_survivals) PW_PUSH(self->clauses, path);
  uint32_t *items = self->clauses.items;
  for (size_t low = first, high = self->clauses.count; low + 1 < high; low++) {
    uint32_t swapped = items[--high];
    items[high] = items[low];
    items[low] = swapped;
  }
  for (size_t i = first; i < self->clauses.count; i++) items[i] = clause_of(self, items[i]);
}

void pw_check_require_branches(pw_check_paths *self, pw_check_path path) {
  require(self, path, false, SIZE_MAX);
}

void pw_check_require_survival(pw_check_paths *self, pw_check_path path, size_t most) {
  require(self, path, true, most);
}

void pw_check_require(pw_check_paths *self, pw_bdd condition, bool holds) {
  PW_PUSH(self->clauses, add_clause(self->decider, (pw_decider_clause){condition, holds, 0}));
}

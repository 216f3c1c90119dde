#include "explore/executor/guards.h"

#include "base/tunables.h"

enum { MOST_SLOTS_REUSED = 1 << 12 };

void pw_guards_add(pw_guards *guards, pw_term value, pw_term condition) {
  uint64_t *waiting = pw_map_at(&guards->waiting, value);
  if (*waiting != PW_NO_TERM) return;
  *waiting = condition;
  guards->unmet++;
  PW_PUSH(guards->terms, value);
  PW_PUSH(guards->terms, condition);
}

static void visit_operands(pw_guards *guards, const pw_terms *terms, pw_term term) {
  pw_term_view view = pw_term_open(terms, term);
  for (unsigned i = 0; i < pw_term_op_info(view.op)->arity; i++) {
    pw_op op = pw_term_op(terms, view.operands[i]);
    if (op != PW_OP_CONSTANT && op != PW_OP_VARIABLE) PW_PUSH(guards->stack, view.operands[i]);
  }
}

/* Booleans are walked each time: they are shallow, and a long path has millions of them. */
static bool first_visit(pw_guards *guards, const pw_terms *terms, pw_term term, size_t booleans) {
  if (pw_term_sort(terms, term) == PW_SORT_BOOL && booleans < 2) return true;
  return (*pw_map_at(&guards->visited, term))++ == 0;
}

void pw_guards_reach(pw_guards *guards, const pw_terms *terms, pw_term term) {
  PW_PUSH(guards->stack, term);
  for (size_t seen = 0; guards->stack.count; seen++) {
    pw_term next = PW_POP(guards->stack);
    if (!first_visit(guards, terms, next, seen)) continue;
    visit_operands(guards, terms, next);
    uint64_t *waiting = pw_map_find(&guards->waiting, next);
    if (!waiting || *waiting == PW_TRUE) continue;
    pw_term condition = (pw_term)*waiting;
    *waiting = PW_TRUE;
    guards->unmet--;
    PW_PUSH(guards->due, condition);
    visit_operands(guards, terms, condition);
  }
}

/* Clearing costs a map's capacity, which one long path must not pass on to many short ones. */
static void empty(pw_map *map) {
  if (map->capacity > MOST_SLOTS_REUSED)
    pw_map_free(map);
  else if (map->count)
    pw_map_clear(map);
}

void pw_guards_keep(pw_guards *guards, pw_terms *terms) {
  if (guards->unmet > PW_TUNED(guards_most_waiting)) pw_guards_clear(guards);
  empty(&guards->visited);
  for (size_t i = 0; i < guards->terms.count; i++) pw_terms_keep(terms, guards->terms.items[i]);
}

void pw_guards_clear(pw_guards *guards) {
  empty(&guards->waiting);
  empty(&guards->visited);
  guards->unmet = guards->terms.count = guards->due.count = 0;
}

void pw_guards_free(pw_guards *guards) {
  pw_map_free(&guards->waiting);
  pw_map_free(&guards->visited);
  PW_RELEASE(guards->terms);
  PW_RELEASE(guards->stack);
  PW_RELEASE(guards->due);
}

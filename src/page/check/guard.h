/* Conditions as ordered decision diagrams, in which a contradiction is always PW_NEVER.
 *
 * A diagram that would grow too large is replaced by a new, vague variable. */
#ifndef PW_PAGE_CHECK_GUARD_H
#define PW_PAGE_CHECK_GUARD_H

#include "base/map.h"
#include "base/vector.h"
#include "page/model.h"

typedef uint32_t pw_guard;
enum { PW_NEVER, PW_ALWAYS };

typedef struct pw_decision {
  uint32_t variable;
  pw_guard low, high;
  uint8_t height;
  bool is_vague; /* it tests something whose ties to other tests were lost */
} pw_decision;

typedef struct pw_selection {
  pw_guard test, then, otherwise, result;
} pw_selection;

typedef struct pw_diagram {
  PW_VECTOR(pw_decision) decisions; /* by guard */
  PW_VECTOR(const pw_page_condition *)
  atoms; /* by variable; NULL for one of our own, or a conjunction that was too large */
  PW_VECTOR(bool) is_vague; /* by variable */
  pw_map unique, replaced, converted;
  pw_selection recent[2048];
  size_t effort;
  unsigned steps, depth;
  pw_arena arena;
} pw_diagram;

void pw_diagram_start(pw_diagram *guards);
void pw_diagram_free(pw_diagram *guards);

pw_guard pw_guard_of(pw_diagram *guards, const pw_page_condition *condition);
/* The variable for the truth of this value, or 0 if no guard tests it. */
uint32_t pw_guard_truth_of(const pw_diagram *guards, const pw_page_node *value);
pw_guard pw_guard_fresh(pw_diagram *guards, bool is_vague);
pw_guard pw_guard_select(pw_diagram *guards, pw_guard test, pw_guard then, pw_guard otherwise);

static inline pw_guard pw_guard_and(pw_diagram *guards, pw_guard a, pw_guard b) {
  return pw_guard_select(guards, a, b, PW_NEVER);
}
static inline pw_guard pw_guard_or(pw_diagram *guards, pw_guard a, pw_guard b) {
  return pw_guard_select(guards, a, PW_ALWAYS, b);
}
static inline pw_guard pw_guard_without(pw_diagram *guards, pw_guard a, pw_guard b) {
  return pw_guard_select(guards, b, PW_NEVER, a);
}
static inline pw_guard pw_guard_not(pw_diagram *guards, pw_guard a) {
  return pw_guard_without(guards, PW_ALWAYS, a);
}
static inline bool pw_guard_is_vague(const pw_diagram *guards, pw_guard guard) {
  return guards->decisions.items[guard].is_vague;
}

#endif

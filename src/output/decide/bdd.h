/* Conditions as ordered decision diagrams, in which a contradiction is always PW_BDD_FALSE.
 *
 * A diagram that would grow too large is replaced by a new, vague variable. */
#ifndef PW_OUTPUT_DECIDE_BDD_H
#define PW_OUTPUT_DECIDE_BDD_H

#include "base/map.h"
#include "base/vector.h"
#include "page/model.h"

typedef uint32_t pw_bdd;
enum { PW_BDD_FALSE, PW_BDD_TRUE };

typedef struct pw_bdd_node {
  uint32_t variable;
  pw_bdd low, high;
  uint8_t height;
  bool is_inexact; /* it tests something whose ties to other tests were lost */
} pw_bdd_node;

typedef struct pw_bdd_cached_ite {
  pw_bdd test, then, otherwise, result;
} pw_bdd_cached_ite;

typedef struct pw_bdd_manager {
  PW_VECTOR(pw_bdd_node) nodes; /* by condition */
  PW_VECTOR(const pw_page_condition *)
  atoms; /* by variable; NULL for one of our own, or a conjunction that was too large */
  PW_VECTOR(bool) is_inexact; /* by variable */
  pw_map unique, replaced, converted;
  pw_bdd_cached_ite recent[2048];
  size_t effort;
  unsigned steps, depth;
  pw_arena arena;
} pw_bdd_manager;

void pw_bdd_start(pw_bdd_manager *bdds);
void pw_bdd_free(pw_bdd_manager *bdds);

pw_bdd pw_bdd_of(pw_bdd_manager *bdds, const pw_page_condition *condition);
/* The variable for the truth of this value, or 0 if no condition tests it. */
uint32_t pw_bdd_truth_of(const pw_bdd_manager *bdds, const pw_page_node *value);
pw_bdd pw_bdd_fresh(pw_bdd_manager *bdds, bool is_inexact);
pw_bdd pw_bdd_ite(pw_bdd_manager *bdds, pw_bdd test, pw_bdd then, pw_bdd otherwise);

static inline pw_bdd pw_bdd_and(pw_bdd_manager *bdds, pw_bdd a, pw_bdd b) {
  return pw_bdd_ite(bdds, a, b, PW_BDD_FALSE);
}
static inline pw_bdd pw_bdd_or(pw_bdd_manager *bdds, pw_bdd a, pw_bdd b) {
  return pw_bdd_ite(bdds, a, PW_BDD_TRUE, b);
}
static inline pw_bdd pw_bdd_without(pw_bdd_manager *bdds, pw_bdd a, pw_bdd b) {
  return pw_bdd_ite(bdds, b, PW_BDD_FALSE, a);
}
static inline pw_bdd pw_bdd_not(pw_bdd_manager *bdds, pw_bdd a) {
  return pw_bdd_without(bdds, PW_BDD_TRUE, a);
}
static inline bool pw_bdd_is_inexact(const pw_bdd_manager *bdds, pw_bdd condition) {
  return bdds->nodes.items[condition].is_inexact;
}

#endif

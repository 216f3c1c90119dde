/* Conditions as reduced ordered binary decision diagrams (BDDs), built by if-then-else with a
 * unique table and a cache. A contradiction between the same atoms is always PW_BDD_FALSE.
 *
 * A BDD that would grow too large is replaced by a fresh variable. That variable is inexact: it has
 * lost its ties to other tests. So is one for a test of a widened value. */
#ifndef PW_OUTPUT_DECIDE_BDD_H
#define PW_OUTPUT_DECIDE_BDD_H

#include "base/map.h"
#include "base/vector.h"
#include "page/model.h"

/* The number of a node. */
typedef uint32_t pw_bdd;
enum { PW_BDD_FALSE, PW_BDD_TRUE };

typedef struct pw_bdd_node {
  uint32_t variable;
  pw_bdd low, high;
  uint8_t height;
  bool is_inexact; /* it, or a node below it, tests an inexact variable */
} pw_bdd_node;

typedef struct pw_bdd_cached_ite {
  pw_bdd test, then, otherwise, result;
} pw_bdd_cached_ite;

typedef struct pw_bdd_manager {
  PW_VECTOR(pw_bdd_node) nodes;
  /* By variable, from 1. The atom is NULL for a fresh one, and an AND for one that was too large.
   */
  PW_VECTOR(const pw_page_condition *) atoms;
  PW_VECTOR(bool) is_inexact;
  pw_map unique;    /* nodes, by their variable and children */
  pw_map replaced;  /* the fresh variables of operations that were too large */
  pw_map converted; /* by the address of a condition, or of the value whose truth is tested */
  pw_bdd_cached_ite recent[2048];
  size_t effort;  /* steps of all operations */
  unsigned steps; /* of the operation at hand */
  unsigned depth; /* of the condition that is being converted */
  pw_arena arena;
} pw_bdd_manager;

void pw_bdd_start(pw_bdd_manager *bdds);
void pw_bdd_free(pw_bdd_manager *bdds);

pw_bdd pw_bdd_of(pw_bdd_manager *bdds, const pw_page_condition *condition);
/* The variable for the truth of this value, or 0 if no BDD tests it. */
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

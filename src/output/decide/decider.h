/* A small DPLL(T) solver: finds outcomes for a path's tests under which all of its conditions hold.
 *
 * It branches on the variables of BDDs. Each assignment is checked against three theories: the
 * tests of one value against constants (example.h), the order of two unknowns, and taint, since a
 * test may leave an attack harmless. Its steps are limited, so the answer may be unknown. */
#ifndef PW_OUTPUT_DECIDE_DECIDER_H
#define PW_OUTPUT_DECIDE_DECIDER_H

#include "output/decide/bdd.h"
#include "output/decide/example.h"
#include "output/taint/path.h"
#include "output/taint/sink.h"

/* A taint path whose value must stay harmful in a tokenizer state, under the chosen outcomes. */
typedef struct pw_decider_attack {
  const pw_taint_path *path;
  const pw_html_state *state;
} pw_decider_attack;

/* A disjunction as a list: `condition` comes out as `holds`, or else the clause `otherwise` is met.
 * Clauses are numbered from 1, and 0 ends the list. */
typedef struct pw_decider_clause {
  pw_bdd condition;
  bool holds;
  uint32_t otherwise;
} pw_decider_clause;

typedef struct pw_decider_assignment {
  uint32_t variable;
  pw_page_fact outcome;        /* the atom is NULL for a variable that stands for no test */
  const pw_page_node *subject; /* see pw_example_subject */
} pw_decider_assignment;

/* What is known of a variable, worked out when it is first assigned. */
typedef struct pw_decider_variable {
  uint8_t value; /* 0 if unassigned, else 1 + the outcome */
  bool is_prepared;
  bool is_possible[2]; /* by outcome, with no other test */
  bool is_present[2];  /* by outcome, whether its subject is an entry that must exist */
  const pw_page_node *constrained[2]; /* by outcome, the value whose taint it constrains */
  uint32_t group;                     /* the first variable that had the same subject */
  uint32_t latest;                    /* in a group's first: its last place in the trail, from 1 */
  uint32_t earlier;                   /* the place before this one's, likewise */
} pw_decider_variable;

/* Zeroed but for `rules` and `bdds`, it is ready. */
typedef struct pw_decider {
  const pw_taint_rules *rules;
  pw_bdd_manager *bdds;
  /* After a success: the outcomes, roughly the last first, and what they say of the attack's value.
   */
  PW_VECTOR(pw_decider_assignment) trail;
  PW_VECTOR(pw_taint_constraint) constraints;
  PW_VECTOR(pw_decider_clause) clauses; /* the caller's to add to */
  PW_VECTOR(uint32_t) core;             /* the clauses that are searched together */
  PW_VECTOR(pw_decider_variable) variables;
  PW_VECTOR(pw_page_fact) outcomes; /* scratch */
  pw_map groups;                    /* by subject: the first variable that tests it */
  const pw_decider_attack *attack;
  size_t steps;  /* left for the search at hand */
  size_t effort; /* spent so far */
} pw_decider;

typedef enum pw_decider_answer {
  PW_DECIDER_UNSAT,
  PW_DECIDER_SAT,
  PW_DECIDER_UNKNOWN
} pw_decider_answer;

/* Satisfies all of these clauses together. `attack` may be NULL. */
pw_decider_answer pw_decider_solve(pw_decider *self, const uint32_t *clauses, size_t count,
                                   const pw_decider_attack *attack);
/* A value for a subject that fits the trail. */
bool pw_decider_example(pw_decider *self, const pw_page_node *subject, pw_example *example);
void pw_decider_free(pw_decider *self);

#endif

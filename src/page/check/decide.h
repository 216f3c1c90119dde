/* Finds outcomes for a path's tests under which all of its conditions hold. */
#ifndef PW_PAGE_CHECK_DECIDE_H
#define PW_PAGE_CHECK_DECIDE_H

#include "page/check/flow.h"
#include "page/check/guard.h"
#include "page/check/sample.h"

/* A way whose value must stay harmful in a state, whatever the path tests of it. */
typedef struct pw_attack {
  const pw_way *way;
  const pw_html_state *state;
} pw_attack;

/* `guard` comes out as `holds`, or else the clause `otherwise` is met. They count from 1. */
typedef struct pw_clause {
  pw_guard guard;
  bool holds;
  uint32_t otherwise;
} pw_clause;

typedef struct pw_assigned {
  uint32_t variable;
  pw_page_fact outcome;        /* the atom is NULL for a variable that stands for no test */
  const pw_page_node *subject; /* see pw_sample_subject */
} pw_assigned;

/* What is known of a variable, worked out when it is first assigned. */
typedef struct pw_decider_variable {
  uint8_t value; /* 0 if open, else 1 + the outcome */
  bool is_studied;
  bool is_possible[2];            /* by outcome, with no other test */
  bool is_present[2];             /* by outcome, whether its subject is an entry that must exist */
  const pw_page_node *limited[2]; /* by outcome, the value that it says something about */
  uint32_t group;                 /* the first variable that had the same subject */
  uint32_t latest;                /* in a group's first: its last place in the trail, from 1 */
  uint32_t earlier;               /* the place before this one's, likewise */
} pw_decider_variable;

/* Zeroed but for `options` and `guards`, it is ready. */
typedef struct pw_decider {
  const pw_check_options *options;
  pw_diagram *guards;
  PW_VECTOR(pw_assigned) trail;     /* after a success, the outcomes, roughly the last first */
  PW_VECTOR(pw_taint_limit) limits; /* likewise, what they say of the attack's value */
  PW_VECTOR(pw_clause) clauses;     /* the caller's to add to */
  PW_VECTOR(uint32_t) core;
  PW_VECTOR(pw_decider_variable) variables;
  PW_VECTOR(pw_page_fact) outcomes;
  pw_map groups; /* by subject */
  const pw_attack *attack;
  size_t steps;  /* left for the search at hand */
  size_t effort; /* spent so far */
} pw_decider;

typedef enum pw_decided { PW_IMPOSSIBLE, PW_POSSIBLE, PW_UNDECIDED } pw_decided;

/* Meets all the clauses. `attack` may be NULL. */
pw_decided pw_decide(pw_decider *self, const uint32_t *clauses, size_t count,
                     const pw_attack *attack);
/* A value for a subject that fits the trail. */
bool pw_decide_sample(pw_decider *self, const pw_page_node *subject, pw_sample *sample);
void pw_decider_free(pw_decider *self);

#endif

/* Finds outcomes for a path's tests under which all of its conditions hold. */
#ifndef PW_PAGE_CHECK_DECIDE_H
#define PW_PAGE_CHECK_DECIDE_H

#include "page/check/flow.h"
#include "page/check/sample.h"

/* A way whose value must stay harmful in a state, whatever the path tests of it. */
typedef struct pw_attack {
  const pw_check_options *options;
  const pw_way *way;
  const pw_html_state *state;
} pw_attack;

typedef struct pw_assigned {
  uint32_t variable;
  pw_page_fact outcome;        /* the atom is NULL for a variable that stands for no test */
  const pw_page_node *subject; /* see pw_sample_subject */
} pw_assigned;

/* Zeroed but for `guards`, it is ready. */
typedef struct pw_decider {
  pw_diagram *guards;
  PW_VECTOR(pw_assigned) trail;     /* after a success, the outcomes, the last condition's first */
  PW_VECTOR(pw_taint_limit) limits; /* likewise, what they say of the attack's value */
  PW_VECTOR(pw_guard) conditions;
  PW_VECTOR(uint8_t) values; /* by variable: 0 if open, else 1 + the outcome */
  PW_VECTOR(pw_page_fact) outcomes;
  const pw_attack *attack;
  size_t steps, furthest;
} pw_decider;

typedef enum pw_decided { PW_IMPOSSIBLE, PW_POSSIBLE, PW_UNDECIDED } pw_decided;

/* `attack` may be NULL. */
pw_decided pw_decide(pw_decider *decider, const pw_guard *conditions, size_t count,
                     const pw_attack *attack);
/* A value for a subject that fits the trail. */
bool pw_decide_sample(pw_decider *decider, const pw_page_node *subject, pw_sample *sample);
void pw_decider_free(pw_decider *decider);

#endif

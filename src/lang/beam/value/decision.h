/* Counting the questions of one operation as one decision. */
#ifndef PW_LANG_BEAM_VALUE_DECISION_H
#define PW_LANG_BEAM_VALUE_DECISION_H

#include "lang/beam/vm/machine.h"

typedef struct pw_decision {
  pw_beam *beam;
  uint64_t start;
} pw_decision;

static inline pw_decision pw_decision_open(pw_beam *beam) {
  return (pw_decision){beam, beam->questions};
}

/* Joins the next question to the decision, if that has asked any yet. */
static inline void pw_decision_continue(pw_decision decision) {
  if (decision.beam->questions != decision.start) pw_beam_join(decision.beam);
}

/* Withdraws a join that no question has used, which would make some later decision free. */
static inline void pw_decision_close(pw_decision decision) {
  if (decision.beam->questions != decision.start) decision.beam->joining = false;
}

/* A branch that is part of the decision, which may go on afterwards. */
static inline bool pw_decision_branch(pw_decision decision, pw_term condition) {
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  pw_decision_continue(decision);
  return pw_beam_branch(decision.beam, condition);
}

#endif

/* Counting the questions of one operation as one decision towards the depth. Whether a step asks
 * anything is not known beforehand, so each is joined to the last only if there was one. */
#ifndef PW_LANG_BEAM_MACHINE_DECISION_H
#define PW_LANG_BEAM_MACHINE_DECISION_H

#include "lang/beam/machine/machine.h"
#include "lang/beam/machine/question.h"

typedef struct pw_beam_decision {
  pw_beam *beam;
  uint64_t start;
} pw_beam_decision;

static inline pw_beam_decision pw_beam_decision_open(pw_beam *beam) {
  return (pw_beam_decision){beam, beam->questions};
}

/* Joins the next question to the decision, if that has asked any yet. */
static inline void pw_beam_decision_continue(pw_beam_decision decision) {
  if (decision.beam->questions != decision.start) pw_beam_join(decision.beam);
}

/* Withdraws a join that no question has used, which would make some later decision free. */
static inline void pw_beam_decision_close(pw_beam_decision decision) {
  if (decision.beam->questions != decision.start) decision.beam->joining = false;
}

/* A branch that is part of the decision, which may go on afterwards. */
static inline bool pw_beam_decision_branch(pw_beam_decision decision, pw_term condition) {
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  pw_beam_decision_continue(decision);
  return pw_beam_branch(decision.beam, condition);
}

#endif

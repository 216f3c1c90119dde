/* Depth-first backtracking: between two paths, moves the decision stack on to the next one. */
#ifndef PW_EXPLORE_REPLAY_BACKTRACK_H
#define PW_EXPLORE_REPLAY_BACKTRACK_H

#include "explore/replay/replayer.h"

typedef enum pw_backtrack {
  PW_BACKTRACK_READY, /* the stack leads to another path */
  PW_BACKTRACK_EXHAUSTED,
  /* The top question is still open: the solver gave up on it, or slow queries passed the deadline.
   */
  PW_BACKTRACK_SLOW
} pw_backtrack;

/* Gives the deepest question beyond the prefix that has one its next feasible answer, and drops the
 * questions after it. */
pw_backtrack pw_replayer_backtrack(pw_replayer *replayer, double deadline);
/* What the solver makes of the question's other answer. It must hold only what came before the
 * question, and does so again afterwards. */
pw_alternatives pw_replayer_probe(pw_replayer *replayer, const pw_question *question);

/* The alternative that a choice takes after `tried` others. The first is followed by the rest in
 * rising order. */
static inline uint32_t pw_question_alternative(const pw_question *choice, uint32_t tried) {
  return tried <= choice->first ? tried - 1 : tried;
}

#endif

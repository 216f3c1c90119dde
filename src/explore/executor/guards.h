/* Guards that wait until a decision depends on the value that they guard.
 *
 * A sum that is only returned may overflow without changing the path. Constraining it anyway would
 * tie every element of an input together, and put the whole path beyond the cheap solver layers. */
#ifndef PW_EXPLORE_EXECUTOR_GUARDS_H
#define PW_EXPLORE_EXECUTOR_GUARDS_H

#include "base/map.h"
#include "solve/solver.h"

/* Zeroed is empty. */
typedef struct pw_guards {
  pw_map waiting;     /* guarded value -> its condition, or PW_TRUE once that is due */
  size_t unmet;       /* how many conditions still wait */
  pw_term_list terms; /* all that `waiting` mentions */
  pw_map visited;
  pw_term_list stack;
  pw_term_list due; /* for the caller to enforce and remove */
} pw_guards;

void pw_guards_add(pw_guards *guards, pw_term value, pw_term condition);
/* Moves to `due` the conditions of the guarded values within the term, innermost last. */
void pw_guards_reach(pw_guards *guards, const pw_terms *terms, pw_term term);
/* Prepares for a sweep. Guards that have piled up unused are forgotten. */
void pw_guards_keep(pw_guards *guards, pw_terms *terms);
void pw_guards_clear(pw_guards *guards);
void pw_guards_free(pw_guards *guards);

#endif

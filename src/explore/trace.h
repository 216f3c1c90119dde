/* The concolic strategy for declared inputs: follow one input's path, then solve for inputs that
 * leave it at a chosen decision and are otherwise as like it as the solver keeps them. */
#ifndef PW_EXPLORE_TRACE_H
#define PW_EXPLORE_TRACE_H

#include "explore/walk.h"

typedef enum pw_turn_kind { PW_TURN_BRANCH, PW_TURN_VALUE, PW_TURN_ASSUMED } pw_turn_kind;

typedef struct pw_turn {
  pw_turn_kind kind;
  pw_site site;
  pw_term term;   /* a condition, or what was concretized */
  pw_term answer; /* the constant that it was */
} pw_turn;

/* Zeroed is empty. Its terms last until the walker's next path. */
typedef struct pw_trace {
  pw_strategy strategy;
  pw_walker *walker;
  PW_VECTOR(pw_turn) turns;
  size_t added; /* how many turns the solver holds */
} pw_trace;

/* Runs the path that the values take, and records its turns. It asks the solver nothing. */
pw_outcome pw_trace_follow(pw_trace *trace, pw_walker *walker, const pw_inputs *values);
/* Solves for the path up to a turn, with `instead` in its place, and gives inputs that have no
 * values those of the solution. Turns must be left in order. */
bool pw_trace_leave(pw_trace *trace, size_t turn, pw_term instead, pw_inputs *inputs);
void pw_trace_free(pw_trace *trace);

#endif

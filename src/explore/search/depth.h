/* The limit on depth. A path's depth is the number of its questions that had another feasible
 * answer, with joined questions counted once and checks not at all. That takes solving, so it is
 * measured only after the path has ended. */
#ifndef PW_EXPLORE_SEARCH_DEPTH_H
#define PW_EXPLORE_SEARCH_DEPTH_H

#include "explore/search/explorer.h"

typedef enum pw_depth_result {
  PW_DEPTH_WITHIN,
  PW_DEPTH_PAST, /* the path had more decisions than the limit */
  /* The solver could not find its way back to the path. The stack ends there, and what was beyond
   * is its remainder, which starts from the path's own input. */
  PW_DEPTH_STUCK
} pw_depth_result;

/* Gives each of the last path's questions its depth, and drops the stack from the first that is too
 * deep. */
pw_depth_result pw_depth_measure(pw_explorer *explorer);
/* The depth before this position of the stack, and whether its last decision has been counted. */
void pw_depth_before(const pw_explorer *explorer, size_t position, uint32_t *depth,
                     bool *is_charged);

#endif

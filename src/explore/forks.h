/* What a path leaves to explore: the other answers to the questions on its trail. These are for
 * between paths, and look only beyond the route of the trail's task. */
#ifndef PW_EXPLORE_FORKS_H
#define PW_EXPLORE_FORKS_H

#include "explore/trail.h"

typedef enum pw_survey {
  PW_SURVEY_WITHIN,
  PW_SURVEY_PAST, /* the path had more decisions than the limit */
  /* The solver could not find its way back to the path. The trail ends there, and what was beyond
   * is its remainder, which starts from the path's own input. */
  PW_SURVEY_STUCK
} pw_survey;

/* Under a limit on depth, finds which of the last path's questions were decisions, and drops the
 * trail from the first one too many. */
pw_survey pw_forks_survey(pw_trail *trail);

typedef enum pw_backtrack {
  PW_BACKTRACK_READY, /* the trail leads to another path */
  PW_BACKTRACK_EXHAUSTED,
  PW_BACKTRACK_SLOW /* it stopped at a hard query or the deadline; publish what is left */
} pw_backtrack;

/* Gives the deepest question that has one its next feasible answer. */
pw_backtrack pw_forks_backtrack(pw_trail *trail, double deadline);
/* Appends a task for each answer that is left, with the model that the trail last saved. The trail
 * must begin anew after this. */
void pw_forks_publish(pw_trail *trail, pw_tasks *tasks);
/* Seeds that begin alike publish the same forks, and forks into each other's paths. A seed claims
 * its path, and a task is run only if it is the first to claim its own beginning. */
void pw_forks_claim_path(pw_trail *trail);
bool pw_forks_claim_task(pw_commons *commons, pw_task *task);
/* The task of going on from the end of the trail, with the model that the trail last saved. */
pw_task pw_forks_remainder(pw_trail *trail);

/* Adds the origins of the subtrees that fork from the task's route. */
void pw_forks_approach(const pw_trail *trail, pw_map *origins);

#endif

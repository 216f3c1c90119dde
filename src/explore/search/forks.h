/* Turns the open questions of a worker's decision stack into tasks for the frontier. These are for
 * between paths, and look only beyond the prefix of the explorer's task. */
#ifndef PW_EXPLORE_SEARCH_FORKS_H
#define PW_EXPLORE_SEARCH_FORKS_H

#include "explore/search/explorer.h"

/* Appends a task for each answer that is left, with the model that was last saved. The explorer
 * must begin anew after this. */
void pw_forks_publish(pw_explorer *explorer, pw_tasks *tasks);
/* Seeds that begin alike publish the same forks, and forks into each other's paths. A seed claims
 * its path, and a task is run only if it is the first to claim its own prefix. */
void pw_forks_claim_path(pw_explorer *explorer);
bool pw_forks_claim_task(pw_shared_state *shared, pw_task *task);
/* The task of going on from the top of the stack, with the model that was last saved. */
pw_task pw_forks_remainder(pw_explorer *explorer);

/* Adds the origins of the subtrees that fork from the task's prefix. */
void pw_forks_approach(const pw_explorer *explorer, pw_map *origins);

#endif

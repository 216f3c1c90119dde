/* Loop acceleration. A loop that counts up to an input would take a path for each further
 * iteration. Once it has run for a while, the model is moved so that one path runs it on to twice
 * as many, and so on to its limit. Its earlier exits remain other paths, so only the order of a
 * search changes. */
#ifndef PW_EXPLORE_REPLAY_ACCELERATION_H
#define PW_EXPLORE_REPLAY_ACCELERATION_H

#include "explore/replay/replayer.h"

/* The question comes next on the replayer, with the model's answer. If that leaves such a loop and
 * need not, changes both the model and the answer. */
void pw_accelerate_loop(pw_replayer *replayer, pw_question *question);

#endif

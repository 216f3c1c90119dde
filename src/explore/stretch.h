/* A loop that counts up to an input would take a path for each further turn. Once it has run for a
 * while, the model is moved so that one path runs it to its limit. Its exits remain other paths. */
#ifndef PW_EXPLORE_STRETCH_H
#define PW_EXPLORE_STRETCH_H

#include "explore/trail.h"

/* The question comes next on the trail, with the model's answer. If that leaves such a loop and
 * need not, changes both the model and the answer. */
void pw_stretch_loop(pw_trail *trail, pw_question *question);

#endif

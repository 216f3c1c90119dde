/* The input that arrives as a marker at the end of a way: encoded for each decoder on it, and with
 * the start that the path's tests ask for. */
#ifndef PW_OUTPUT_CHECK_MARKER_H
#define PW_OUTPUT_CHECK_MARKER_H

#include "output/decide/decider.h"

/* After an attack was found possible, takes `text` from what the step `at` of its way should be to
 * what the next one should be. */
void pw_marker_trace_back(const pw_decider *decider, uint32_t at, pw_text *text);
/* Puts in front what the tests of the step's value want it to start with. */
void pw_marker_add_start(pw_decider *decider, uint32_t at, pw_text *text);

#endif

/* The input that arrives as a marker at the end of a taint path. It is computed backwards: encoded
 * for each decoder on the path, and given the start that the path's tests ask for.
 *
 * Both functions are for use after the decider has found an attack feasible. */
#ifndef PW_OUTPUT_CHECK_MARKER_H
#define PW_OUTPUT_CHECK_MARKER_H

#include "output/decide/decider.h"

/* Takes `text` from what step `at` of the attack's path should be to what the next one should be.
 */
void pw_check_invert_step(const pw_decider *decider, uint32_t at, pw_text *text);
/* Puts in front of `text` what the tests of that step's value want it to start with. */
void pw_check_add_wanted_start(pw_decider *decider, uint32_t at, pw_text *text);

#endif

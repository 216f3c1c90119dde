/* Whether a path that was found may make a value safe after all, by a test that is not understood.
 */
#ifndef PW_OUTPUT_DECIDE_CONFIDENCE_H
#define PW_OUTPUT_DECIDE_CONFIDENCE_H

#include "output/decide/decider.h"

/* After an attack was found possible: the name of an undefined function that tests the value, ""
 * if the model lost a test that may matter, or NULL. */
pw_taint_confidence pw_decider_confidence(const pw_decider *decider);

#endif

/* The confidence in a feasible attack: whether a test on its path that is not understood may make
 * the value safe after all. */
#ifndef PW_OUTPUT_DECIDE_CONFIDENCE_H
#define PW_OUTPUT_DECIDE_CONFIDENCE_H

#include "output/decide/decider.h"
#include "page/sources.h"

/* Only after the decider has found an attack feasible. */
pw_taint_confidence pw_decider_confidence(const pw_decider *decider, const pw_page_sources *sources,
                                          uint32_t printing_file);

#endif

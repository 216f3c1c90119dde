/* From the outcomes of a path's tests to a request that takes the path. */
#ifndef PW_OUTPUT_CHECK_REQUEST_H
#define PW_OUTPUT_CHECK_REQUEST_H

#include "output/check/findings.h"
#include "output/decide/decider.h"

/* Sets the parameters of the finding's request from the decider's last success. The attack's
 * source, if there is one, gets the marker. */
void pw_check_make_request(pw_decider *decider, const char *marker, pw_arena *arena,
                           pw_check_finding *finding);

#endif
